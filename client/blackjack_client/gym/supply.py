"""A long match, as a supply of numbered games for the vector environment.

A game waits until a sub-environment is ready for it. A game that ends at the deal is also kept
until the agent has seen it. So every game counts, and the mean reward is unbiased.
"""

import os
from collections.abc import Mapping
from contextlib import suppress
from functools import cache, partial
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
import orjson
from numpy.typing import NDArray

from blackjack_client.calls import Call
from blackjack_client.errors import BlackjackError
from blackjack_client.gym.observations import see
from blackjack_client.gym.setup import ACTIONS, Setup

Array = NDArray[Any]

_MOVES_OR_WAIT = np.array([*ACTIONS, None], object)
_POSITION = itemgetter("total", "dealer", "soft", "pair")
# Each game is kept as a row: its number, net and count, then its observation, then its mask.
_NUMBER, _NET, _COUNT, _SEEN = range(4)


class Games(NamedTuple):
    net: Array  # NaN while the game is open
    shoe_count: Array
    seen: Array
    mask: Array


class Supply:
    def __init__(self, setup: Setup, deal: Mapping[str, Any]) -> None:
        self._setup, self._row = setup, cache(partial(_new_row, setup))
        self._pid = os.getpid()
        self._mask_start = _SEEN + len(setup.observation_space)
        self._known = np.empty((0, self._mask_start + setup.action_count))
        self._post("/matches", {"preset": setup.preset, "rules": setup.rules, **deal})

    def look_up(self, numbers: Array) -> Games:
        rows = self._known.take(self._places(numbers), axis=0)
        seen, mask = rows[:, _SEEN : self._mask_start], rows[:, self._mask_start :]
        return Games(rows[:, _NET], rows[:, _COUNT], seen, mask)

    def play(self, numbers: Array, actions: Array) -> None:
        """Move in these games, while the rest wait. Each free seat is dealt a game."""
        moves = np.full(len(self._open), len(ACTIONS))
        moves[self._open.searchsorted(numbers)] = actions
        if self._match["status"] != "finished":
            step = {"moves": _MOVES_OR_WAIT[moves].tolist()}
            self._post(f"/matches/{self._match['id']}/moves", step, self._match["version"])

    def play_out(self, numbers: Array) -> None:
        """End games that were cut short, to free their seats."""
        while len(numbers := numbers[np.isnan(self.look_up(numbers).net)]):
            self.play(numbers, self.look_up(numbers).mask.argmax(axis=1))

    def forget(self, numbers: Array) -> None:
        self._known = np.delete(self._known, self._places(numbers), axis=0)

    @property
    def short_of_shoes(self) -> bool:
        """Whether the match would run out of shoes if every seat needed one at the next step."""
        shoes, seats = self._match.get("shoes"), self._match["seats"]
        return bool(shoes and self._match["score"]["shoes"] + 2 * seats > shoes)

    @property
    def inherited(self) -> bool:
        """True in a forked child: the match belongs to the parent."""
        return self._pid != os.getpid()

    def close(self) -> None:
        if not self.inherited:
            with suppress(BlackjackError):
                self._setup.client.delete_match(self._match["id"])

    def _places(self, numbers: Array) -> Array:
        places: Array = self._known[:, _NUMBER].searchsorted(numbers)
        return places

    def _post(self, path: str, body: dict[str, Any], version: int | None = None) -> None:
        self._setup.client.send(Call("POST", path, self._read_reply, body, version))

    def _read_reply(self, reply: bytes) -> None:
        """Keep a row for each game that is open or has just ended."""
        # Plain JSON: making a model of every situation would be a third of a step's time.
        match = orjson.loads(reply)
        open_, settled = match["open"], match["settled"]
        rows = [
            self._row(*_POSITION(s), s.get("cards_to_charlie"), *s["moves"])
            for s in match["situations"]
        ]
        situations = np.frombuffer(b"".join(rows), np.int8).reshape(len(rows), -1)

        updates = np.full((len(open_["game"]) + len(settled["game"]), self._known.shape[1]), np.nan)
        self._match, self._open = match, np.array(open_["game"], int)
        updates[:, _NUMBER] = np.append(self._open, settled["game"])
        updates[len(self._open) :, _NET] = settled["net"]
        updates[:, _COUNT] = open_["count"] + settled["count"] if match.get("shoes") else 0
        updates[:, _SEEN:] = situations.take(open_["situation"] + settled["situation"], axis=0)
        known = np.concatenate([self._known[~np.isnan(self._known[:, _NET])], updates])
        self._known = known.take(known[:, _NUMBER].argsort(kind="stable"), axis=0)


def _new_row(
    setup: Setup,
    total: int,
    dealer: int | None,
    soft: bool,
    pair: int | None,
    cards_to_charlie: int | None,
    *moves: str,
) -> bytes:
    seen = setup.observation(see(total, dealer, soft, pair, moves), cards_to_charlie)
    return bytes([*seen, *setup.mask(moves).tolist()])
