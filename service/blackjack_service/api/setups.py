"""From requests to the core's values."""

import dataclasses
import secrets
from functools import lru_cache
from typing import Any

from blackjack_schemas import NewGame, NewMatch, Table
from blackjack_schemas.cards import read_card
from blackjack_schemas.matches import MAX_SEATS
from blackjack_service.matches.match import MatchSetup
from blackjack_service.rules.cards import ScriptedCard
from blackjack_service.rules.game import Setup
from blackjack_service.rules.options import PRESETS, Rules


def rules_of(table: Table) -> Rules:
    if table.rules is None:
        return PRESETS[table.preset]
    return _changed(table.preset, **table.rules.model_dump(exclude_unset=True))


@lru_cache(maxsize=256)  # so that games at one table share one value
def _changed(preset: str, **options: Any) -> Rules:
    return dataclasses.replace(PRESETS[preset], **options)


def game_setup(request: NewGame) -> Setup:
    script = tuple([_scripted(card) for card in request.cards]) if request.cards else ()
    return Setup(rules_of(request), request.seed or _new_seed(), bool(request.seed), script)


@lru_cache(maxsize=128)  # there are 65 of them
def _scripted(spelled: str) -> ScriptedCard:
    return ScriptedCard(*read_card(spelled))


def match_setup(request: NewMatch) -> MatchSetup:
    seed, seats = request.seed or _new_seed(), min(request.seats or MAX_SEATS, request.games)
    return MatchSetup(rules_of(request), seed, bool(request.seed), request.games, seats)


def _new_seed() -> str:
    return secrets.token_hex(32)
