"""Checking a lab program.

For each of the `deals`, the rules core gives the expected steps (`course`). The program plays the
same deal (`trials`): `runs` records it, with answers from the `player`. `tracing` finds which calls
of `randint` became cards, which gives a `transcript`, and `extras` removes what students add to the
game. `conduct` and `totals` compare the transcript with the course up to the last card,
and `results` compares who won. `basics` explains a first deal that goes wrong. `questions`,
`numbers` and `winners` read the program's wording. `checker` puts these together in a `report`,
with its `findings` and the program's `readings` of the handout.
"""
