"""Exact odds, for a full shoe or for one with cards `removed`."""

from collections.abc import Mapping, Sequence
from typing import Any

from blackjack_client.calls.call import Call, CountSystem, Options, WrittenChart, given
from blackjack_schemas import Cells, Effects, Grade, HandAdvice, Odds

Removed = Sequence[str | int] | Mapping[Any, int] | None  # cards, or counts by value


def odds(
    preset: str | None = None, *, rules: Options = None, removed: Removed = None
) -> Call[Odds]:
    """The ev of best play, and the best chart."""
    body = given(preset=preset, rules=rules, removed=removed)
    return Call("POST", "/odds", Odds.model_validate_json, body)


def cells(preset: str | None = None, *, rules: Options = None) -> Call[Cells]:
    """How often each cell of the best chart is met, what each move in it loses, and its hands."""
    return Call("POST", "/cells", Cells.model_validate_json, given(preset=preset, rules=rules))


def grade(
    chart: WrittenChart,
    preset: str | None = None,
    *,
    rules: Options = None,
    removed: Removed = None,
) -> Call[Grade]:
    """The ev of a chart, and its mistakes."""
    body = given(chart=chart, preset=preset, rules=rules, removed=removed)
    return Call("POST", "/grades", Grade.model_validate_json, body)


def advise(
    hand: Sequence[str | int],
    dealer: str | int | None = None,
    preset: str | None = None,
    *,
    rules: Options = None,
    removed: Removed = None,
    hands: int | None = None,
    ace_values: Sequence[int] | None = None,
) -> Call[HandAdvice]:
    """Advice for these cards against this up card, with no game."""
    body = given(hand=hand, dealer=dealer, preset=preset, rules=rules, removed=removed)
    body |= given(hands=hands, ace_values=ace_values)
    return Call("POST", "/advice", HandAdvice.model_validate_json, body)


def effects(
    preset: str | None = None,
    *,
    rules: Options = None,
    removed: Removed = None,
    count: CountSystem = None,
    values: Sequence[str | int] | None = None,
) -> Call[Effects]:
    """How the ev moves when a card of each value is removed, and how well a count tracks that."""
    body = given(preset=preset, rules=rules, removed=removed, count=count, values=values)
    return Call("POST", "/effects", Effects.model_validate_json, body)
