"""Charts for tests."""

from blackjack_schemas.odds import COLUMNS, ROWS, UP_CARDS


def _row(moves):
    return {column: list(moves) for column in COLUMNS}


def _chart(moves_of_row):
    return {row: _row(moves) for row in ROWS if (moves := moves_of_row(row))}


def stand_from(total):
    """An ace counts 11 where it fits."""

    def moves(row):
        kind, _, number = row.rpartition(" ")
        if kind == "ace on":
            return ["ace-11" if int(number) <= 10 else "ace-1"]
        return kind in ("hard", "soft") and ["stand" if int(number) >= total else "hit"]

    return _chart(moves)


def reckless():
    """Takes every option somewhere, and mostly where it should not."""
    chart = stand_from(15) | {f"pair {c}": _row(["split", "stand"]) for c in UP_CARDS}
    for row in ("hard 9", "hard 11", "hard 12", "soft 17", "soft 21"):
        chart[row] = _row(["double", "hit" if "hard" in row else "stand"])
    chart["hard 14"] = _row(["surrender", "hit"])
    return chart | {"insurance": {"A": ["insure"]}}
