"""Why each hand wins or loses. Each script holds exactly the cards that its game needs."""

from dataclasses import asdict
from typing import get_args

import pytest

from blackjack_schemas.games import REASONS
from blackjack_service.rules.payout import Reason
from tests.deals import played, rules_of

LAB, CASINO = rules_of("lab"), rules_of("casino")
NO_PEEK = rules_of("casino", peek=False, surrender="late")
FIVE, LAB_FIVE = rules_of("casino", charlie=5), rules_of("lab", charlie=5)
UNLESS_TIED = rules_of("sutton-barto", naturals="unless_tied")
HIT_3, HIT_4 = "hit hit hit", "hit hit hit hit"

# Rules, cards, moves, and each hand's outcome and reason.
GAMES = {
    "a bust": (LAB, "7 8 9", "hit hit", "bust bust"),
    "the dealer's bust": (LAB, "7 10 4 10", "stand", "win dealer_bust"),
    "a higher total": (CASINO, "10 10 9 8", "stand", "win higher_total"),
    "a lower total": (CASINO, "10 10 7 8", "stand", "lose lower_total"),
    "a tie": (CASINO, "10 10 8 8", "stand", "push equal_totals"),
    "a lost tie": (rules_of(ties="dealer"), "9 9 9 9", "hit stand", "lose equal_totals"),
    "a natural": (CASINO, "A 7 K 4", "", "blackjack natural"),
    "two naturals": (CASINO, "A K K A", "", "push both_naturals"),
    "a natural that loses a tie": (
        rules_of("casino", ties="dealer"),
        "A K K A",
        "",
        "lose both_naturals",
    ),
    "a natural that is drawn against": (UNLESS_TIED, "A 6 K 5 9", "stand", "blackjack natural"),
    "and tied by a drawn 21": (UNLESS_TIED, "A 6 K 5 10", "stand", "push equal_totals"),
    "or by a dealt one": (UNLESS_TIED, "A K K A", "stand", "push equal_totals"),
    "21 against a natural": (NO_PEEK, "7 K 4 A 10", "hit", "lose dealer_natural"),
    "a surrender": (NO_PEEK, "10 K 6 9", "surrender", "surrender surrender"),
    "a late one against a natural": (NO_PEEK, "10 K 6 A", "surrender", "lose surrender_too_late"),
    "an early one against a natural": (
        rules_of("european", surrender="early"),
        "10 K 6 A",
        "surrender",
        "surrender surrender",
    ),
    "a Charlie beats a higher total": (FIVE, "2 10 3 10 2 3 4", HIT_3, "win charlie"),
    "the dealer does not draw for a Charlie": (FIVE, "2 6 3 5 2 3 4", HIT_3, "win charlie"),
    "a Charlie of 21": (FIVE, "2 10 3 10 2 4 10", HIT_3, "win charlie"),
    "a fifth card can bust": (FIVE, "2 10 3 10 4 5 10", HIT_3, "bust bust"),
    "four cards are no Charlie": (FIVE, "2 10 3 10 2 3", "hit hit stand", "lose lower_total"),
    "five are none under charlie 6": (
        rules_of("casino", charlie=6),
        "2 10 3 10 2 3 4",
        f"{HIT_3} stand",
        "lose lower_total",
    ),
    "a seven-card Charlie": (
        rules_of("casino", charlie=7),
        "2 10 2 10 2 2 3 3 3",
        f"{HIT_4} hit",
        "win charlie",
    ),
    "a natural beats a Charlie": (
        rules_of("european", charlie=5),
        "2 K 3 A 2 3 4",
        HIT_3,
        "lose dealer_natural",
    ),
    "but not where only the player's natural counts": (
        rules_of("sutton-barto", charlie=5),
        "2 K 3 A 2 3 4",
        HIT_3,
        "win charlie",
    ),
    "a Charlie after a split, with the dealer drawing for the other hand": (
        FIVE,
        "2 6 2 5 3 2 3 4 10 10",
        f"split {HIT_3} stand",
        "win charlie, lose lower_total",
    ),
    "a Charlie in the one-card deal": (LAB_FIVE, "2 3 2 3 4", HIT_4, "win charlie"),
    "a fifth card that is an ace": (LAB_FIVE, "2 3 4 5 A", f"{HIT_4} ace-1", "win charlie"),
    "is chosen first, and can bust": (LAB_FIVE, "2 3 4 5 A", f"{HIT_4} ace-11", "bust bust"),
}


@pytest.mark.parametrize(("rules", "cards", "moves", "expected"), GAMES.values(), ids=list(GAMES))
def test_outcome_and_reason(client, rules, cards, moves, expected):
    core = played(rules, cards, moves)
    assert (core.finished, len(core.shoe.dealt)) == (True, len(cards.split()))

    game = client.create_game(rules=asdict(rules), cards=cards.split())
    for move in moves.split():
        assert game.hand.reason is None
        game = client.move(game, move)
    assert ", ".join(f"{hand.outcome} {hand.reason}" for hand in game.hands) == expected
    assert all(hand.net == 1 for hand in game.hands if hand.reason == "charlie")


def test_every_reason_is_documented_and_has_a_game_here():
    tested = {hand.split()[1] for *_, hands in GAMES.values() for hand in hands.split(", ")}
    assert set(get_args(Reason)) == set(REASONS) == tested
