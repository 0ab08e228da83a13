"""Exact expected values, best play and grading. docs/method.md explains the method.

From the rules alone: `lattice` (the player's hands) and `dealer_hands`.
For one shoe: `shoes`, `chances`, `hand_odds`, `splits`, `openings`, and `analysis` of a whole game.
The answers: `solution`, `best_chart` with its `chart_cells`, `effects`, `grading` and `regret` for
a game, and `advice` for one hand, at one of the `positions` of a round or as `described` by a user.
"""
