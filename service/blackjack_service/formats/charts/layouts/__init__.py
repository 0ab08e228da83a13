"""Stage 2: find each move, with the hand and the dealer's card that it is written for.

A file is either a `grid`, with one hand in each row, or a `listing`, with one move in each line. A
`transposed` grid has its rows and columns swapped first.
"""

from statistics import median

from blackjack_service.formats.charts.key import Key
from blackjack_service.formats.charts.layouts.cell import Cell
from blackjack_service.formats.charts.layouts.grid import FEWEST_LABELS, dealer_columns, read_grids
from blackjack_service.formats.charts.layouts.listing import find_fields, lacks_moves, read_listing
from blackjack_service.formats.charts.layouts.transposed import is_transposed, transpose
from blackjack_service.formats.charts.notes import Notes
from blackjack_service.formats.grammar.moves import NO, YES
from blackjack_service.formats.lines import Line
from blackjack_service.formats.text import FormatError

NEEDS_AN_UP_CARD = (
    "this chart goes by the dealer's card, but these rules show none. "
    "Add --preset casino or --preset sutton-barto."
)
_NO_HEADER = "no row lists the dealer's cards, as in: hand,2,3,4,5,6,7,8,9,10,A"
_NO_MOVES = "the table has no column of moves, as in: hard 16,10,H"
_NO_HANDS = "no line has a hand and a move, as in: hard 16,H"


def find_cells(lines: list[Line], key: Key, notes: Notes, *, one_card: bool) -> list[Cell]:
    if is_transposed(lines, key):
        lines = transpose(lines, key, notes)
    width = _usual_moves_a_line(lines, key)
    if width > 1 and any(map(dealer_columns, lines)):
        if one_card:
            raise FormatError(NEEDS_AN_UP_CARD)
        cells = list(read_grids(lines, key, notes))
    elif width >= FEWEST_LABELS and not one_card:
        raise FormatError(_NO_MOVES if lacks_moves(lines, key) else _NO_HEADER)
    else:
        cells = _listed_cells(lines, key, notes, one_card=one_card)
    if not cells:
        raise FormatError(_NO_HANDS)
    return cells


def _usual_moves_a_line(lines: list[Line], key: Key) -> float:
    """The median number of moves in a line. It is weighted by moves, so titles count for little."""
    # A listing may have several columns of yes and no beside its one move.
    counts = [sum(key.is_move(c) and c not in YES + NO for c in line.cells) for line in lines]
    return median([count for count in counts for _ in range(count)] or [FEWEST_LABELS])


def _listed_cells(lines: list[Line], key: Key, notes: Notes, *, one_card: bool) -> list[Cell]:
    with_dealer = find_fields(lines, key, with_dealer=True)
    fields = find_fields(lines, key, with_dealer=False) if one_card else with_dealer
    if not fields:
        raise FormatError(_NO_HANDS if one_card else _NO_HEADER)
    if with_dealer and with_dealer.cells_read > 2 * fields.cells_read:
        raise FormatError(NEEDS_AN_UP_CARD)
    return list(read_listing(lines, fields, key, notes))
