"""A game's body: the JSON of its setup and moves."""

import orjson

from blackjack_service.rules.cards import ScriptedCard
from blackjack_service.rules.game import Game, Setup, replay
from blackjack_service.rules.moves import Move
from blackjack_service.storage.records.rules import read_rules, write_rules


def write_game(game: Game) -> bytes:
    rules, seed, own_seed, script = game.setup
    return orjson.dumps(
        {
            "rules": write_rules(rules),
            "seed": seed,
            "own_seed": own_seed,
            "script": [tuple(card) for card in script],
            "moves": game.history,
        }
    )


def read_game(body: bytes) -> Game:
    fields = orjson.loads(body)
    script = tuple(ScriptedCard(*card) for card in fields["script"])
    setup = Setup(read_rules(**fields["rules"]), fields["seed"], fields["own_seed"], script)
    return replay(setup, map(Move, fields["moves"]))
