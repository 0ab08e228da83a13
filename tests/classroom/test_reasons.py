"""A failure names the first thing that really went wrong, and nothing that follows from it."""

import pytest

from blackjack_service.classroom.lab.handout import Rule
from tests.classroom.programs import NO_BONUS, changed

ANSWER = '.strip().lower() == "y"'
DEALER_DRAW = """random.randint(1, 13)\n        print("Dealer's"""
DEALER_ADDS = "total += 11 if"
DEALER_SHOWS = """        print(f"Dealer's value is {total}, you have {player}")\n"""
SOFT = {
    "    total = 0\n": "    total = soft = 0\n",
    DEALER_ADDS: f"soft += rank == 1 and total < 11\n        {DEALER_ADDS}",
}

REASONS = {
    "It uses random.choice,": {"randint(1, 13)": "choice(range(1, 14))"},
    "It uses random.randrange,": {DEALER_DRAW: DEALER_DRAW.replace("int(1, 13", "range(1, 14")},
    "It uses random.randint(1, 21),": {"randint(1, 13)": "randint(1, 21)"},
    "It should not draw with randint(0, 12)": {"randint(1, 13)": "randint(0, 12) + 1"},
    "It went on after the answer n": {ANSWER: f'{ANSWER} or "Y"'},
    "It does not take the answer y, and does the same": {ANSWER: ' == "Y"'},
    "It does not take the answer y, and asks again": {ANSWER: ' == "Y" or wants_card()'},
    "It does not take the answer y, but goes on after n": {ANSWER: ' == "n"'},
    "It ends without printing anything": {"    main()": "    pass"},
    "After the answer y it should draw a new card": {
        'rank = random.randint(1, 13)\n        print("Your next': 'print("Your next'
    },
    "It does not take the answer n": {ANSWER: ' in ("y", "no") or wants_card()'},
    "The dealer's total is wrong or missing, and should be 7": {DEALER_ADDS: "total = 11 if"},
    "The dealer's total is wrong or missing, and should be 19": {
        DEALER_ADDS: "total = 11 if",
        DEALER_SHOWS: "        print(total)\n",
    },
    "The dealer's total is wrong, since it counts": {
        DEALER_ADDS: f"rank = random.randint(1, 13)\n        {DEALER_ADDS}"
    },
    "The player's total is wrong, since it counts": {
        'next card is:", rank': 'next card is:", random.randint(1, 13)'
    },
    "It counts the player's 4, but does not show": {'print("Your first card is:", rank)': "pass"},
    "It counts the player's 6, but does not show": {'next card is:", rank': 'next card is:", 0'},
    "It counts the dealer's 5, but does not show": {
        """card is:", rank)\n        total += 11""": """card is dealt")\n        total += 11"""
    },
}

FALLING_ACES = {
    "It crashed with NameError": {
        DEALER_SHOWS: f"        if soft and total > 21: totl\n{DEALER_SHOWS}"
    },
    "should be 23": {DEALER_SHOWS: f"        if soft and total > 21: total -= 10\n{DEALER_SHOWS}"},
    "The dealer has 14 against 12 and should draw again": {
        DEALER_SHOWS: "        over = soft and total > 21\n        total -= 10 * over\n"
        f"{DEALER_SHOWS}        if over: break\n"
    },
    "should be 12": {
        DEALER_SHOWS: f"        if soft and total > 22: total, soft = total - 10, 0\n{DEALER_SHOWS}"
    },
}


@pytest.mark.parametrize("reason", REASONS)
def test_one_slip_gets_one_reason(reason, check):
    [(fault, excerpt)] = check(changed(REASONS[reason])).failures
    assert fault.sentence.startswith(reason)
    assert excerpt.text.count("another card?") <= 4


@pytest.mark.parametrize("reason", FALLING_ACES)
def test_the_dealers_ace_must_follow_one_reading_throughout(reason, check):
    report = check(changed(SOFT | FALLING_ACES[reason]))
    [(fault, _)] = report.failures
    assert (report.status, fault.rule or Rule.DEALER_ACE_LATER) == ("fail", Rule.DEALER_ACE_LATER)
    assert reason in fault.sentence


def test_an_ace_may_fall_after_the_total_is_printed(check):
    falls = "        if soft and total > 21: total, soft = total - 10, 0; print('Now', total)\n"
    report = check(changed(SOFT | {DEALER_SHOWS: DEALER_SHOWS + falls}))
    assert (report.failures, report.readings["dealer's 11"]) == ([], "falls to 1")


def test_a_call_that_may_only_choose_a_greeting_is_no_failure(check):
    greets = "    print(['Hi', 'Hello'][random.randint(1, 10) % 2])\n    player = p"
    assert check(changed({"    player = p": greets})).status == "unclear"


def test_a_wrong_range_hides_neither_another_fault_nor_the_bonus(check):
    report = check(changed({"randint(1, 13)": "randint(1, 11)", "total < 17": "total < 16"}))
    assert [fault.rule for fault, _ in report.failures] == [Rule.RANGE, Rule.DEALER_DRAWS]
    assert report.bonus
    assert report.unchecked == [Rule.FACES, Rule.NOT_BUST, Rule.DEALER_AHEAD, Rule.DEALER_ACE_LATER]


def test_after_a_basic_fault_the_rest_is_not_checked(check):
    rules = check(changed({ANSWER: ' == "Y"'})).rules
    assert rules.pop(Rule.ASKS) == "broken"
    assert set(rules.values()) == {"not checked"}


def test_a_right_program_keeps_every_rule_that_it_tries(check):
    assert set(check(changed({})).rules.values()) == {"ok"}
    report = check(changed(NO_BONUS))
    assert (report.rules[Rule.BONUS], report.unchecked) == ("not checked", [])


def test_a_transcript_leaves_out_the_guesses_that_were_refused(check):
    start = '    while input("Shall we? ") != "start": pass\n    player = p'
    [(_, excerpt)] = check(changed({"    player = p": start, ANSWER: ' == "Y"'})).failures
    assert excerpt.text.count("Shall we?") == 1


def test_a_program_that_cannot_be_started_is_unclear(check):
    report = check("while input('Password: ') != 'swordfish': pass")
    assert (report.status, report.failures[0].excerpt) == ("unclear", ([], "Password: "))
