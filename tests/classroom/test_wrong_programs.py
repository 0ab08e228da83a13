"""The example program, with each rule of the handout broken in turn."""

import pytest

from blackjack_service.classroom.lab.handout import Rule
from tests.classroom.programs import NO_BONUS, changed

DEALER_LOOP = "while total < 17:"
DEALER_DRAW = 'rank = random.randint(1, 13)\n        print("Dealer'
DEALER_ACE = "11 if rank == 1 and total + 11 <= 21 else"
PLAYER_LOOP = "while total <= 21 and wants_card():"
PLAYER_WINS = "if dealer > 21 or player > dealer:"
FIRST_CARD = "total = player_value(rank)\n"
NEXT_CARD = "total += player_value(rank)\n"
BUST = 'print("Sorry. You lose!")\n'
TIE = """print("It's a tie.")"""

WRONG = {
    "ranks to 10": (Rule.RANGE, {"randint(1, 13)": "randint(1, 10)"}),
    "dealer's ranks to 14": (Rule.RANGE, {DEALER_DRAW: DEALER_DRAW.replace("13", "14")}),
    "no randint": (Rule.RANGE, {"randint(1, 13)": "choice(range(1, 14))"}),
    "faces count their rank": (Rule.FACES, {"min(rank, 10)": "rank"}),
    "a jack counts 11": (Rule.FACES, {"min(rank, 10)": "10 if rank > 11 else rank"}),
    "first face counts its rank": (
        Rule.FACES,
        {FIRST_CARD: "total = player_value(rank) if rank < 11 else rank\n"},
    ),
    "dealer's faces count their rank": (Rule.FACES, {"else card_value(rank)": "else rank"}),
    "prints the card as the total": (Rule.SUM, {'value is:", total': 'value is:", rank'}),
    "prints no total": (Rule.SUM, {'print("Your combined value is:", total)': "pass"}),
    "swaps the totals": (Rule.SUM, {"{total}, you have {player}": "{player}, you have {total}"}),
    "two cards to start": (
        Rule.ASKS,
        {FIRST_CARD: "total = player_value(rank) + player_value(random.randint(1, 13))\n"},
    ),
    "asks before the first card": (
        Rule.ONE_CARD,
        {"player = player_turn()": "wants_card(); player = player_turn()"},
    ),
    "asks once": (Rule.ASKS, {PLAYER_LOOP: "if wants_card():"}),
    "stands the player on 17": (Rule.ASKS, {"while total <= 21 and": "while total < 17 and"}),
    "wants the word yes": (Rule.ASKS, {'== "y"': '== "yes"'}),
    "asks after a bust": (Rule.BUST, {PLAYER_LOOP: "while wants_card():"}),
    "dealer draws after a bust": (Rule.BUST, {f"{BUST}        return": BUST}),
    "22 is no bust": (Rule.BUST, {"total <= 21 and": "total <= 22 and", "r > 21:": "r > 22:"}),
    "a bust wins": (Rule.BUST, {"Sorry. You lose!": "You win!"}),
    "21 busts": (Rule.NOT_BUST, {"if player > 21:": "if player >= 21:"}),
    "21 wins at once": (
        Rule.NOT_BUST,
        {"    dealer = d": '    if player == 21: return print("You win!")\n    dealer = d'},
    ),
    "dealer stands on 16": (Rule.DEALER_DRAWS, {DEALER_LOOP: "while total < 16:"}),
    "dealer stops ahead": (Rule.DEALER_AHEAD, {DEALER_LOOP: "while total < min(17, player + 1):"}),
    "dealer stops level": (
        Rule.DEALER_AHEAD,
        {DEALER_LOOP: "while total < 17 and total != player:"},
    ),
    "follows the later list": (
        (Rule.DEALER_STANDS, Rule.DEALER_AHEAD),
        {DEALER_LOOP: "while total < player:"},
    ),
    "dealer hits 17": (Rule.DEALER_STANDS, {DEALER_LOOP: "while total <= 17:"}),
    "dealer chases": (Rule.DEALER_STANDS, {DEALER_LOOP: "while total < max(17, player):"}),
    "dealer hits soft 17": (
        Rule.DEALER_STANDS,
        {
            DEALER_LOOP: "soft = False\n    while total < 17 + soft:",
            "        total += 11": "        soft |= rank == 1 and total < 11\n        total += 11",
        },
    ),
    "dealer's ace is 1": (Rule.DEALER_ACE, {DEALER_ACE: "1 if rank == 1 else"}),
    "dealer's ace is 11": (Rule.DEALER_ACE, {" and total + 11 <= 21": ""}),
    "dealer's ace avoids 21": (Rule.DEALER_ACE, {"+ 11 <= 21": "+ 11 < 21"}),
    "player chooses the dealer's ace": (
        Rule.DEALER_ACE,
        {DEALER_ACE: "player_value(1) if rank == 1 else"},
    ),
    "dealer's bust wins": (Rule.DEALER_BUST, {PLAYER_WINS: "if player > dealer:"}),
    "dealer's 22 wins": (Rule.DEALER_BUST, {"if dealer > 21": "if dealer > 22"}),
    "dealer's 21 busts": (Rule.HIGHER_WINS, {"if dealer > 21": "if dealer >= 21"}),
    "lower total wins": (
        Rule.HIGHER_WINS,
        {
            "or player > dealer": "or player < dealer",
            "elif dealer > player": "elif dealer < player",
        },
    ),
    "only a bust beats the dealer": (
        Rule.HIGHER_WINS,
        {PLAYER_WINS: "if dealer > 21:", "elif dealer > player": "elif dealer != player"},
    ),
    "silent when the dealer wins": (Rule.HIGHER_WINS, {'print("Dealer wins. You lose!")': "pass"}),
    "silent on a tie": (Rule.TIES, {TIE: "pass"}),
    "player wins ties": (Rule.TIES, {"or player > dealer": "or player >= dealer"}),
    "dealer wins a tie at 21": (Rule.TIES, {"elif dealer > player": "elif dealer >= player"}),
    "adds a loss to every result": (
        (Rule.DEALER_BUST, Rule.HIGHER_WINS),
        {TIE: f"{TIE}\n    {BUST}"},
    ),
    "player's ace is 11 unasked": (
        Rule.PLAYER_ACE,
        NO_BONUS | {"return card_value(rank)": "return 11 if rank == 1 else card_value(rank)"},
    ),
    "a chosen 1 counts 11": (Rule.PLAYER_ACE, {"return int(answer)": "return 11"}),
    "asks about the ace again": (
        Rule.BONUS,
        {
            FIRST_CARD: f"{FIRST_CARD}    first = rank\n",
            NEXT_CARD: f"{NEXT_CARD}        if first == 1: player_value(1)\n",
        },
    ),
}

WRONG_BONUS = {
    "ignores the choice": {"return int(answer)": "return 1"},
    "asks only about a first card": {NEXT_CARD: "total += card_value(rank)\n"},
    "never asks about a first card": {FIRST_CARD: "total = card_value(rank)\n"},
    "chooses 11 for the player when it just fits": {
        NEXT_CARD: "total += 11 if (rank, total) == (1, 10) else player_value(rank)\n",
        PLAYER_LOOP: "while total < 21 and wants_card():",
    },
    "lets a chosen 11 fall": {
        FIRST_CARD: f"{FIRST_CARD}    soft = total == 11\n",
        NEXT_CARD: f"{NEXT_CARD}        if soft and total > 21: total, soft = total - 10, False\n",
    },
}


@pytest.mark.parametrize("name", WRONG)
def test_a_broken_rule_is_named_and_no_other(name, check):
    rules, changes = WRONG[name]
    rules = rules if isinstance(rules, tuple) else (rules,)
    report = check(changed(changes))
    assert report.status == "fail"
    assert [failure.fault.rule for failure in report.failures] == list(rules), report.failures
    assert rules[0] in report.failures[0].fault.sentence


@pytest.mark.parametrize("name", WRONG_BONUS)
def test_a_wrong_bonus_is_reported_apart(name, check):
    report = check(changed(WRONG_BONUS[name]))
    assert (report.passed, report.bonus) == (True, False), report.failures
    assert [failure.fault.rule for failure in report.bonus_failures] == [Rule.BONUS]


def test_a_crash_on_one_card_gives_its_line_and_that_deal(check):
    report = check(changed({"min(rank, 10)": "[*range(11), 10, 10][rank]"}))
    [failure] = report.failures
    assert failure.fault.sentence == "Line 7: It crashed with IndexError: list index out of range"
    assert failure.excerpt.text.endswith("Your first card is: 13\n")
