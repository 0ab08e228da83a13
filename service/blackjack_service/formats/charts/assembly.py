"""Stage 4: build the chart, and add what printed charts leave out because every player knows it."""

from blackjack_schemas import Chart, Rules
from blackjack_schemas.odds import UP_CARDS
from blackjack_service.formats.charts.entries import Entry
from blackjack_service.formats.charts.notes import Notes
from blackjack_service.formats.text import FormatError

# For each kind of hand, (low, high). If a chart's first row is at most `low`, the totals below that
# row hit. If its last row is at least `high`, the totals above that row stand.
_USUAL_ENDS = {"hard": (12, 17), "soft": (13, 18)}


def assemble(entries: list[Entry], rules: Rules, notes: Notes) -> Chart:
    writes_ds = any(entry.moves[-2:] == ["double", "stand"] for entry in entries)
    with_own_move = {(entry.row, entry.column) for entry in entries if not entry.yes_or_no}
    entries = [
        entry  # a "yes" needs no fallback if the hand has a cell of its own
        if entry.moves == [entry.yes_or_no] and (entry.row, entry.column) in with_own_move
        else entry._replace(moves=entry.moves + _fallback(entry, notes, writes_ds=writes_ds))
        for entry in entries
    ]
    _refuse_contradictions(entries)

    chart: Chart = {}
    for entry in entries:
        if not entry.yes_or_no:
            chart.setdefault(entry.row, {})[entry.column] = list(entry.moves)
    _add_end_rows(chart, rules, notes)
    for move in ("double", "split", "surrender"):  # a later move here takes priority
        for entry in entries:
            if entry.yes_or_no == move and entry.moves:
                _put_first(chart, entry, move)
            elif entry.yes_or_no == move == "split":  # an empty cell plays by the total
                chart.setdefault(entry.row, {}).setdefault(entry.column, [])
    _note_missing_pairs(chart, rules, notes)
    return chart


def _fallback(entry: Entry, notes: Notes, *, writes_ds: bool) -> list[str]:
    """The move to add to a cell whose last move is not always open."""
    kind, _, number = entry.row.rpartition(" ")
    match entry.moves[-1:]:
        case ["double"] if kind == "soft" and int(number) >= 18 and not writes_ds:
            notes.assume("a double on soft 18 or more stands when it cannot double")
            return ["stand"]
        case ["surrender"] if kind == "hard" and int(number) >= 17:
            notes.assume("a surrender on hard 17 or more stands when it cannot surrender")
            return ["stand"]
        case ["surrender"] if entry.row == "pair 8":
            notes.assume("a surrender on 8,8 splits when it cannot surrender")
            return ["split"]
        case ["double"] | ["surrender"]:
            return ["hit"]
        case ["split"] if entry.row in ("hard 4", "soft 12"):  # totals that only a pair makes
            return ["hit"]
    return []


def _refuse_contradictions(entries: list[Entry]) -> None:
    first: dict[tuple[str | None, str, str], Entry] = {}
    for entry in entries:
        earlier, cell = (
            first.setdefault((entry.yes_or_no, entry.row, entry.column), entry),
            entry.cell,
        )
        if earlier.moves == entry.moves:
            continue
        if earlier.cell.dealer != cell.dealer and earlier.cell.hand == cell.hand:
            card = str(earlier.cell.dealer).upper()
            raise cell.error(f"the move differs from that against {card}, which is worth the same.")
        cause = f"line {earlier.cell.line} gives `{entry.row}` another move."
        if cell.hand.isdigit():
            cause += " Put a heading such as Soft above other kinds of hand."
        raise cell.error(cause)


def _add_end_rows(chart: Chart, rules: Rules, notes: Notes) -> None:
    one_card = rules.deal == "one_card"
    columns = ["none"] if one_card else UP_CARDS
    lowest = {"hard": 1 if one_card else 4, "soft": 11 if one_card else 12}
    highest = 20 if rules.auto_stand_21 else 21
    added: dict[str, list[str]] = {"hit": [], "stand": []}
    for kind in ("hard", "soft") if rules.aces == "flexible" else ("hard",):
        totals = [total for total in range(22) if f"{kind} {total}" in chart]
        if not totals:
            example = "16" if kind == "hard" else "A,7 or soft 18"
            raise FormatError(f"the chart has no rows for {kind} hands, such as {example}.")
        first, last = _USUAL_ENDS[kind]
        below = range(lowest[kind], totals[0]) if totals[0] <= first else range(0)
        above = range(totals[-1] + 1, highest + 1) if totals[-1] >= last else range(0)
        for move, span in (("hit", below), ("stand", above)):
            chart |= {f"{kind} {total}": {c: [move] for c in columns} for total in span}
            if len(span) > 1:
                added[move].append(f"{kind} {span[0]}-{span[-1]}")
            elif span:
                added[move].append(f"{kind} {span[0]}")
    for move, spans in added.items():
        if spans:
            notes.assume(f"with no row for {' or '.join(spans)}, the move there is {move}")


def _put_first(chart: Chart, entry: Entry, move: str) -> None:
    """Apply a "yes": put its move first in the hand's cell, creating the cell if there is none."""
    own = chart.setdefault(entry.row, {}).setdefault(entry.column, entry.moves)
    if entry.moves[0] == move and move not in own:
        chart[entry.row][entry.column] = [move, *own]


def _note_missing_pairs(chart: Chart, rules: Rules, notes: Notes) -> None:
    missing = [f"{card},{card}" for card in UP_CARDS if f"pair {card}" not in chart]
    if missing and rules.max_hands > 1:
        pairs = "pairs" if len(missing) == len(UP_CARDS) else " or ".join(missing)
        notes.assume(f"with no row for {pairs}, the move there is that of the total")
