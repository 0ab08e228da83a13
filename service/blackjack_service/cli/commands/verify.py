"""`blackjack verify`: replay a finished game from its seed, and compare."""

import json
import re
from collections.abc import Iterator
from typing import Annotated, Any

import typer
from pydantic import ValidationError
from pydantic_core import from_json
from typer import Argument, Option

from blackjack_schemas import NewGame, RuleOverrides
from blackjack_schemas.base import quote
from blackjack_service.cli.inputs import InputError, read_file
from blackjack_service.play.game_views import game_state
from blackjack_service.play.refusals import invalid_fields
from blackjack_service.play.setups import game_setup
from blackjack_service.rules import draws
from blackjack_service.rules.game import deal, play
from blackjack_service.rules.moves import Move

_CARDS_FIRST = ("hands", "dealer", "insurance", "result")
_HTTP_HEADERS = re.compile(r"\A(?:HTTP/.*?\r?\n\r?\n)+", re.DOTALL)  # as `curl -i` saves them
_OWN_CHOICE = {
    "seed": "The seed was the player's own, so the player could know every card in advance.",
    "script": "The first cards were the player's own script, which the commitment does not cover.",
}


app = typer.Typer()


@app.command()
def verify(
    file: Annotated[
        str, Argument(metavar="FILE", help="A finished game's JSON; - is standard input.")
    ],
    commitment: Annotated[
        str | None, Option(metavar="HEX", help="The commitment that you saw at the deal.")
    ] = None,
) -> None:
    """Check a finished game against its seed, with no server.

    Exits 0 if it holds, 1 if something differs, and 2 if it cannot be checked.
    """

    raise typer.Exit(0 if verify_file(file, commitment) else 1)


def verify_file(file: str, commitment_seen: str | None) -> bool:
    state = _read_game(file)
    if difference := next(_differences(state, commitment_seen), None):
        print(f"FAILED: {difference}")
        return False
    print("OK: the seed matches the commitment, and replays these cards and this result.")
    if note := _OWN_CHOICE.get(state["fairness"]["source"]):
        print(note)
    if commitment_seen is None:
        print("To show that the seed was fixed at the deal, pass the --commitment seen then.")
    else:
        print("The commitment is the one seen at the deal.")
    return True


def _read_game(file: str) -> dict[str, Any]:
    content = read_file(file)
    try:
        text = content.decode(json.detect_encoding(content)).strip()
        state = from_json(_HTTP_HEADERS.sub("", text))
    except ValueError as error:
        raise InputError(f"{file} is not JSON: {error}") from None
    for field, kind in (("fairness", dict), ("rules", dict), ("history", list)):
        if not isinstance(state, dict) or not isinstance(state.get(field), kind):
            raise InputError(f"{file} is not a game's state: it has no `{field}`")
    if state["fairness"].get("seed") is None and state.get("status") != "finished":
        raise InputError("this game is not finished, so its seed is still secret")
    if (scheme := state["fairness"].get("scheme")) != draws.SCHEME:
        raise InputError(f"scheme {quote(scheme)} is not known to this release")
    return dict(state)


def _differences(state: dict[str, Any], commitment_seen: str | None) -> Iterator[str]:
    fairness = state["fairness"]
    seed, commitment = fairness.get("seed"), fairness.get("commitment")
    if commitment_seen is not None and commitment_seen.strip(" \r\n\"'").lower() != commitment:
        yield "`fairness.commitment` is not the commitment seen at the deal."
    if not isinstance(seed, str) or draws.commitment(seed) != commitment:
        yield "`fairness.seed` does not hash to `fairness.commitment`."

    options = {
        name: value for name, value in state["rules"].items() if name in RuleOverrides.model_fields
    }
    try:
        request = NewGame.model_validate(
            {"rules": options, "seed": seed, "cards": fairness.get("cards")}
        )
        by_server = fairness.get("source") == "server" and re.fullmatch("[0-9a-f]{64}", seed)
        game = deal(game_setup(request)._replace(own_seed=not by_server))
    except ValueError as error:
        cause = invalid_fields(error.errors()) if isinstance(error, ValidationError) else error
        yield f"no such game can be dealt. {cause}"
        return
    for number, move in enumerate(state["history"]):
        if move not in game.round.moves:
            why = "the game is over by then" if game.finished else "it is not open then"
            yield f"`history[{number}]` is {quote(move)}, but in the replay {why}."
            return
        game = play(game, Move(move))
    if not game.finished:
        yield "`history` ends, but the replay still awaits a move."

    replayed = game_state("", game).model_dump(mode="json")
    del replayed["id"], replayed["rules"]
    for field in dict.fromkeys((*_CARDS_FIRST, *replayed)):
        yield from _compare(field, state.get(field), replayed[field])


def _compare(path: str, stated: Any, replayed: Any) -> Iterator[str]:
    """Fields that only the file has are passed over: a later release may add some."""
    if isinstance(stated, dict) and isinstance(replayed, dict):
        for field, value in replayed.items():
            yield from _compare(f"{path}.{field}", stated.get(field), value)
    elif isinstance(stated, list) and isinstance(replayed, list):
        for index, pair in enumerate(zip(stated, replayed, strict=False)):
            yield from _compare(f"{path}[{index}]", *pair)
        if len(stated) != len(replayed):
            yield f"`{path}` has {len(stated)} entries, but the replay has {len(replayed)}."
    elif isinstance(stated, str) and stated.startswith(("@{", "System.")):
        raise InputError(f"PowerShell flattened `{path}`: save it with ConvertTo-Json -Depth 9")
    elif stated != replayed or isinstance(stated, bool) != isinstance(replayed, bool):
        yield f"`{path}` is {quote(stated)}, but the replay gives {quote(replayed)}."
