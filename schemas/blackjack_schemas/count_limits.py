"""The sizes of results by count. The service's arrays share them, so this imports nothing."""

MAX_COUNT = 40
ALL_COUNTS = range(-MAX_COUNT, MAX_COUNT + 1)  # true counts, or running counts for unbalanced tags

# Luck-adjusted nets are summed by group of shoes, in millionths of a bet.
GROUPS = 100  # enough that an error is itself known to about 7%
UNITS_PER_BET = 10**6
