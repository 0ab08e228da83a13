import random

import pytest

from blackjack_service.rules.options import OPTIONS, OptionError, Rules, RulesClashError
from tests.deals import random_rules


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("decks", 0),
        ("decks", 9),
        ("decks", True),
        ("decks", 6.0),
        ("decks", "6"),
        ("ties", "nonsense"),
        ("ties", None),
        ("ties", ["push"]),
        ("max_hands", 5),
        ("auto_stand_21", 1),
        ("auto_stand_21", "true"),
    ],
)
def test_rules_refuse_a_value_that_an_option_does_not_have(option, value):
    with pytest.raises(OptionError, match=f"`{option}` is"):
        Rules(**{option: value})


def test_a_clash_names_every_need_that_is_not_met():
    with pytest.raises(RulesClashError, match="`peek: true` needs `naturals: both`, but") as error:
        Rules(max_hands=3, peek=True)
    assert error.value.clashes == [
        ("max_hands", 3, "deal", "standard"),
        ("peek", True, "naturals", "both"),
    ]


def test_random_rules_reach_every_value_of_every_option():
    chance = random.Random(0)
    drawn = [random_rules(chance) for _ in range(300)]
    for option, values in OPTIONS.items():
        assert {getattr(rules, option) for rules in drawn} == set(values)
