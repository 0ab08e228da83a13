"""A game's body: the JSON of its setup and moves."""

from typing import Any

import orjson

from blackjack_service.rules.cards import ScriptedCard
from blackjack_service.rules.game import Game, Setup, replay
from blackjack_service.rules.moves import Move
from blackjack_service.storage.records.rules import read_rules, write_rules


def write_game(game: Game) -> bytes:
    return orjson.dumps(write_setup(game.setup) | {"moves": game.history})


def read_game(body: bytes) -> Game:
    fields = orjson.loads(body)
    return replay(read_setup(fields), map(Move, fields["moves"]))


def write_setup(setup: Setup) -> dict[str, Any]:
    rules, seed, own_seed, script = setup
    cards = [tuple(card) for card in script]
    return {"rules": write_rules(rules), "seed": seed, "own_seed": own_seed, "script": cards}


def read_setup(fields: dict[str, Any]) -> Setup:
    script = tuple(ScriptedCard(*card) for card in fields["script"])
    return Setup(read_rules(**fields["rules"]), fields["seed"], fields["own_seed"], script)
