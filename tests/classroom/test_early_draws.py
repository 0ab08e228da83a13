"""A program may call `randint` early, or for a card that it never uses."""

import pytest

from blackjack_service.classroom.lab.handout import Rule
from tests.classroom.programs import changed

DRAW = "rank = random.randint(1, 13)\n"
FIRST_DRAW = f'{DRAW}    print("Your first'
NEXT_DRAW = f'{DRAW}        print("Your next'
DEALER_DRAW = f"""{DRAW}        print("Dealer's"""
DEALER_ADDS = "        total += 11 if"
START = "def card_value"
STANDS_ON_21 = {"while total <= 21 and": "while total < 21 and"}


def at_the_start(statement):
    return {START: f"{statement}\n\n\n{START}"}


def drawn_from(expression, *draws):
    return {draw: draw.replace("random.randint(1, 13)", expression) for draw in draws}


HOLE_CARD = at_the_start("HOLE = [random.randint(1, 13)]") | drawn_from(
    "HOLE.pop() if HOLE else random.randint(1, 13)", DEALER_DRAW
)
BEFORE_ASKING = drawn_from("waiting", NEXT_DRAW) | {
    "and wants_card()": "and (waiting := random.randint(1, 13)) and wants_card()"
}
A_LIST = at_the_start("DECK = [random.randint(1, 13) for _ in range(30)]")
EARLY = {
    "the dealer's first card": HOLE_CARD,
    "that card, before a menu": HOLE_CARD
    | {"    player = p": '    while input("1. Play 4. Quit: ") != "1": pass\n    player = p'},
    "each card, before asking": BEFORE_ASKING,
    "each card, before asking, and it stands on 21": BEFORE_ASKING | STANDS_ON_21,
    "a list, dealt from its end": A_LIST
    | drawn_from("DECK.pop()", FIRST_DRAW, NEXT_DRAW, DEALER_DRAW)
    | STANDS_ON_21,
    "always one card ahead": at_the_start("NEXT = [random.randint(1, 13)]")
    | drawn_from(
        "NEXT.append(random.randint(1, 13)) or NEXT.pop(0)", FIRST_DRAW, NEXT_DRAW, DEALER_DRAW
    ),
    "an unused card with each": drawn_from(
        "random.randint(1, 10) and random.randint(1, 13)", FIRST_DRAW, NEXT_DRAW, DEALER_DRAW
    ),
}


@pytest.mark.parametrize("name", EARLY)
def test_a_card_that_is_kept_hidden_makes_no_difference(name, check):
    report = check(changed(EARLY[name]))
    assert (report.failures, report.bonus_failures, report.bonus) == ([], [], True)


@pytest.mark.parametrize("early", [HOLE_CARD, BEFORE_ASKING], ids=["hole card", "before asking"])
def test_a_fault_is_still_found_and_shown_with_the_cards_in_their_order(early, check):
    [(fault, excerpt)] = check(changed(early | {"total < 17": "total < 16"})).failures
    assert (fault.rule, excerpt.ranks) == (Rule.DEALER_DRAWS, [10, 10, 10, 6])


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        (
            {"    total = 0\n": "    total = card_value(HOLE.pop())\n"},
            "It counts the dealer's 5, but does not show that card",
        ),
        ({"    player = p": '    print("Dealer:", HOLE)\n    player = p'}, "a second card before"),
    ],
    ids=["counted but never shown", "shown at the start"],
)
def test_the_dealers_early_card_must_be_dealt_in_its_turn(changes, says, check):
    report = check(changed(HOLE_CARD | changes))
    assert report.status == "fail"
    assert says in report.failures[0].fault.sentence


@pytest.mark.parametrize(
    ("changes", "calls"),
    [
        (
            HOLE_CARD
            | {"    player = p": "    print(__import__('time').time_ns())\n    player = p"},
            7,
        ),
        (
            at_the_start("DECK = [random.randint(1, 13) for _ in range(312)]")
            | drawn_from("DECK.pop()", FIRST_DRAW, NEXT_DRAW, DEALER_DRAW),
            120,
        ),
    ],
    ids=["no two runs print the same", "too many calls"],
)
def test_cards_that_cannot_be_followed_are_unclear(changes, calls, check):
    report = check(changed(changes))
    assert (report.status, set(report.rules.values())) == ("unclear", {"not checked"})
    assert f"called randint {calls} times" in report.failures[0].fault.sentence


@pytest.mark.parametrize(
    ("seed", "notes"), [("7", 1), ("", 0), ("int(__import__('time').time())", 0)]
)
def test_a_fixed_seed_passes_with_a_note(seed, notes, check):
    report = check(changed(at_the_start(f"random.seed({seed})")))
    assert (report.passed, len(report.notes)) == (True, notes)
    assert all("random.seed(7)" in note for note in report.notes)
