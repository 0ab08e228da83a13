"""Hands, the dealer's cards, moves and headings, as people write them."""

import pytest

from blackjack_service.formats.grammar.dealer_cards import read_dealer_cards
from blackjack_service.formats.grammar.hands import read_hands
from blackjack_service.formats.grammar.moves import read_moves
from blackjack_service.formats.grammar.sections import Section, read_heading
from blackjack_service.formats.text import tidy


def each(written):
    return [tidy(text) for text in written.split("  ")]


@pytest.mark.parametrize(
    ("labels", "rows"),
    [
        ("hard 16  16  H16  16.0  16 hard  hard16  16H  Hard_16  **16**  16 (10+)", "hard 16"),
        (
            "soft 18  A7  A,7  A:7  a-7  7,A  Ace 7  S18  18S  A, 7  Ace-Seven  A+7  soft 7",
            "soft 18",
        ),
        ("A,7 (18)  18 (A,7)  18 (soft)  soft 18 (A7)  [A, 7]  (A,7)", "soft 18"),
        ("A10  A,T  A,K  soft 21", "soft 21"),
        (
            "8,8  88  8:8  8-8  8/8  8|8  8 8  pair 8  8s  8's  pair of 8s  Eights  P8  P8,8",
            "pair 8",
        ),
        ("split8  8 pair  16D  16 (8,8)", "pair 8"),
        ("sixes  six-six", "pair 6"),
        ("10,10  TT  T,T  K,Q  1010  10-10  tens  10s  PT", "pair 10"),
        ("A,A  AA  1111  11,11  1-1  aces  splitA  PA  pair 11  pair 1  12DS", "pair A"),
        ("11  hard 11", "hard 11"),
        ("19+  19-21  19 or more  >=19  >18  ≥ 19  19 to 21  hard 19+  21-19", "hard 19,20,21"),
        ("2 or less  ≤2  <3  under 3  2-", "hard 1,2"),
        ("5-8  5‒8  hard 5 - 8  5,6,7,8  5-8 hard", "hard 5,6,7,8"),
        ("13,14  13 or 14  13/14", "hard 13,14"),
        ("A8-10  A,8-10  A8+  A8-AT  A,8-A,10  soft 19-21  ≥ soft 19  19S-21S", "soft 19,20,21"),
        ("A2/A3  A,2 or A,3  A,2-3  A2,A3  A,2,3  soft 13 & 14  13-14 soft", "soft 13,14"),
        ("3,3-4,4  33-44  3,3 or 4,4  3-3,4-4  3,3/4,4  3,3,4,4  pairs 3-4", "pair 3,4"),
    ],
)
def test_hands(labels, rows):
    kind, numbers = rows.split()
    for label in each(labels):
        assert read_hands(label.replace("‒", "-")) == [f"{kind} {n}" for n in numbers.split(",")], (
            label
        )


@pytest.mark.parametrize(
    "label",
    each("5,6  10,6  10:6  8-May  23  hard 22  A  charlie  16 (3+ cards)  A7 or 8,8")
    + each("pair 13  16 v 10"),
)
def test_an_unknown_or_ambiguous_hand_is_refused(label):
    assert read_hands(label) == []


@pytest.mark.parametrize(
    ("labels", "columns"),
    [
        ("6  6.0  Six  vs 6  dealer_6  D6  Dealer shows 6", "6"),
        ("10  T  Ten  J  King  10/J/Q/K  10,J,Q,K  10-K  X", "10"),
        ("A  Ace  1  11  1/11  A (11)", "A"),
        ("2-4  2 to 4  2,3,4  2, 3 or 4", "2 3 4"),
        ("9-A  9+  9,10,A  9-11", "9 10 A"),
        ("A-3", "A 2 3"),
        ("12  0  6-2  hand  dealer", ""),
    ],
)
def test_dealer_cards(labels, columns):
    for label in each(labels):
        assert read_dealer_cards(label) == columns.split(), label


@pytest.mark.parametrize(
    ("cells", "moves", "without_das"),
    [
        ("H  hit  Hit.  always hit", "hit", None),
        ("S  stand  stick  S*", "stand", None),
        ("D  double  double down  Dbl", "double", None),
        ("Dh  D/H  double/hit  Double or hit  double down/hit  DoubleHit", "double hit", None),
        ("Ds  D(S)  double_stand  Double if allowed, otherwise stand", "double stand", None),
        ("P  SP  split  Y", "split", None),
        ("Ph  P/H  split if DAS, else hit", "split hit", "hit"),
        ("split/hit", "split hit", None),
        ("R  SUR  Sr  surrender", "surrender", None),
        ("Rh  Uh  Su/H  R/H  U-H  U/H  U(H)", "surrender hit", None),
        ("Rs  Us  surrender (else stand)", "surrender stand", None),
        ("Rp  Usp  U-P  U-SP", "surrender split", None),
        ("Rds", "surrender double stand", None),
        ("Y/N  YN", "split", ""),
        ("N", "", None),
    ],
)
def test_moves(cells, moves, without_das):
    for cell in each(cells):
        assert read_moves(cell, "pair 8", double_after_split=True) == moves.split(), cell
        expected = moves if without_das is None else without_das
        assert read_moves(cell, "pair 8", double_after_split=False) == expected.split(), cell


@pytest.mark.parametrize(
    "cell", each("X  Y  U  H-U  H/R  S/D  0  S(4+)  don't hit  H,  hit if soft")
)
def test_an_unknown_or_ambiguous_move_is_refused(cell):
    assert read_moves(cell, "hard 16", double_after_split=True) is None


@pytest.mark.parametrize(
    ("headings", "section"),
    [
        ("Hard  ## Hard totals  No usable ace  1. Hard hands:", ("hard", None)),
        ("SOFT TOTALS  Usable ace  Soft hands (ace counts 11)  1.2 Soft totals", ("soft", None)),
        ("Pairs  Pair splitting  Splits  Player's pairs", ("pair", None)),
        ("Surrender  Late surrender", ("hard", "surrender")),
        ("Soft doubling", ("soft", "double")),
        ("Dealer hits soft 17  Double after split  Soft hands are hard  Hand  Hard/soft", None),
    ],
)
def test_headings(headings, section):
    for heading in each(headings):
        assert read_heading(heading) == (section and Section(*section)), heading
