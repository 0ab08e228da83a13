"""Exact expected values, best play and grading. docs/odds.md explains the method.

`states` and `points` turn the rules into tables. `chances`, `lattice`, `splits` and `analysis`
compute on them. `solution`, `grading` and `advice` give the answers, and `solver` serves those.
"""
