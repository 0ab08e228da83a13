"""Converting requests into the rules core's `Rules` and `Setup`."""

import dataclasses
import secrets
from functools import lru_cache
from typing import Any

from blackjack_schemas import NewGame, RulesChoice
from blackjack_schemas.cards import read_card
from blackjack_service.rules.cards import ScriptedCard
from blackjack_service.rules.game import Setup
from blackjack_service.rules.options import PRESETS, Rules


def rules_of(choice: RulesChoice) -> Rules:
    if choice.rules is None:
        return PRESETS[choice.preset]
    return _changed(choice.preset, **choice.rules.model_dump(exclude_unset=True))


@lru_cache(maxsize=256)  # so that games under the same rules share one value
def _changed(preset: str, **options: Any) -> Rules:
    return dataclasses.replace(PRESETS[preset], **options)


def game_setup(request: NewGame) -> Setup:
    script = script_of(request.cards)
    return Setup(rules_of(request), request.seed or new_seed(), bool(request.seed), script)


def script_of(cards: list[str] | None) -> tuple[ScriptedCard, ...]:
    return tuple(map(_scripted, cards or ()))


@lru_cache(maxsize=128)  # a card has 65 spellings at most
def _scripted(spelled: str) -> ScriptedCard:
    return ScriptedCard(*read_card(spelled))


def new_seed() -> str:
    return secrets.token_hex(32)
