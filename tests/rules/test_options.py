import random
from contextlib import suppress
from dataclasses import asdict, replace

import pytest

import blackjack_schemas as wire
from blackjack_service.rules.options import OPTIONS, OptionError, Rules, RulesClashError
from blackjack_service.states.space import state_space
from tests.deals import random_rules, rules_of

DOCUMENTED = wire.Rules.model_json_schema()["properties"]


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
        ("charlie", 4),
        ("charlie", False),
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


def test_advice_to_drop_the_peek_says_what_else_that_costs():
    with pytest.raises(RulesClashError, match=r"`peek: false`.*doubles and splits"):
        rules_of("casino", surrender="early")


def test_the_reply_model_has_the_cores_defaults():
    assert dict(wire.Rules()) == asdict(Rules())


def test_a_reply_states_every_option_even_if_it_is_off(http):
    for path in ("/games", "/tables", "/matches"):
        assert http.post(path, json={}).json()["rules"] == asdict(Rules())
    assert wire.Rules.model_json_schema()["required"] == list(OPTIONS)


def test_a_form_has_a_label_for_every_value_of_every_option():
    for option, values in OPTIONS.items():
        choices = DOCUMENTED[option]["x-choices"]
        assert tuple(choice["value"] for choice in choices) == values
        assert len({choice["label"] for choice in choices}) == len(values)


@pytest.mark.parametrize(
    ("option", "idle"),
    [(name, idle) for name, option in DOCUMENTED.items() for idle in option.get("x-idle", ())],
    ids=str,
)
def test_an_option_that_a_form_calls_idle_changes_no_game(option, idle):
    def distinct_games(other_value):
        games = set()
        for value in OPTIONS[option]:
            with suppress(RulesClashError):
                space = state_space(replace(base, **{idle["option"]: other_value, option: value}))
                ends = space.dealer.ends_at_peek.tobytes()
                games.add((*space.points, space.player.tenths.tobytes(), ends))
        return len(games)

    base = rules_of("casino", peek=False, insurance=False)
    assert distinct_games(idle["value"]) == 1
    assert distinct_games(idle["cure"]) > 1
