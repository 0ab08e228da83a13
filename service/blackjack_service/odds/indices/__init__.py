"""Index plays for any count and rules, from the exact solver. docs/indices.md explains the method.

1. `skewed_shoes` solves a few shoes that are rich or poor in the cards that the count tracks.
2. `by_count` averages their evs over the shoes and hands that are met at each count.
3. `steps` finds the counts at which the best moves for a cell change.
4. `selection` lists those changes as plays, with the most valuable first.
5. `near` says what is right on either side of each index, for a drill.
"""
