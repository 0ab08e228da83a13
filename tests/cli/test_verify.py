import copy
import json
from functools import reduce
from operator import getitem

import pytest


def finish(client, game):
    while not game.finished:
        wanted = ("insure", "split", "hit" if game.hand.total < 12 else "stand", "stand")
        game = client.move(game, next((m for m in wanted if m in game.actions), "ace-1"))
    return game.model_dump(mode="json")


@pytest.fixture
def verify(blackjack):
    return lambda state, *more: blackjack("verify", "-", *more, typed=json.dumps(state).encode())


@pytest.fixture(scope="module")
def state(client):
    """Insured, split, and ended by a dealer's soft 17."""
    return finish(client, client.create_game("casino", seed="é♥", cards=[8, "A", 8, 6, 10, "9h"]))


@pytest.mark.parametrize("preset", ["lab", "sutton-barto", "casino"])
def test_the_servers_games_hold(client, verify, preset):
    for _ in range(15):
        dealt = client.create_game(preset)
        run = verify(finish(client, dealt), "--commitment", dealt.fairness.commitment.upper())
        assert (run.code, "player's own" in run.out) == (0, False)


@pytest.mark.parametrize(
    ("own", "says"), [({"seed": 1}, "seed was"), ({"cards": [9]}, "cards were")]
)
def test_it_says_when_the_player_chose(client, verify, own, says):
    run = verify(finish(client, client.create_game(**own)))
    assert (run.code, f"{says} the player's own" in run.out) == (0, True)


@pytest.mark.parametrize(
    ("path", "value", "names"),
    [
        (("hands", 1, "cards", 1, "rank"), "K", "`hands[1].cards[1].rank`"),
        (("dealer", "cards", 1, "suit"), "clubs", "`dealer.cards[1].suit`"),
        (("dealer", "cards"), [], "`dealer.cards` has 0 entries"),
        (("fairness", "seed"), "other", "`fairness.seed`"),
        (("fairness", "seed"), None, "`fairness.seed`"),
        (("fairness", "commitment"), "0" * 64, "`fairness.commitment`"),
        (("fairness", "cards", 4), "9", "`hands[0].cards[1].rank`"),
        (("fairness", "source"), "server", "`fairness.source`"),
        (("history", 0), "decline-insurance", "`insurance`"),
        (("history", 1), "stand", "`history[2]`"),
        (("history", 3), {}, "`history[3]`"),
        (("history",), ["insure"], "awaits a move"),
        (("result", "net"), 2, "`result.net` is 2, but the replay gives 0.5"),
        (("hands", 0, "net"), True, "`hands[0].net`"),
        (("rules", "dealer_hits_soft_17"), True, "`"),
        (("rules", "ties"), "dealer", "`hands[1].outcome`"),
        (("rules", "max_hands"), 1, "`history[1]`"),
        (("rules", "deal"), "one_card", "no such game can be dealt"),
    ],
)
def test_the_first_difference_is_named(verify, state, path, value, names):
    changed = copy.deepcopy(state)
    reduce(getitem, path[:-1], changed)[path[-1]] = value
    run = verify(changed)
    assert (run.code, run.out[:6]) == (1, "FAILED")
    assert names in run.out


def test_a_seed_swapped_with_its_commitment_is_caught_by_the_one_seen(client, verify, state):
    run = verify(
        finish(client, client.create_game()), "--commitment", state["fairness"]["commitment"]
    )
    assert (run.code, "seen at the deal" in run.out) == (1, True)


def test_a_players_seed_cannot_pass_for_the_servers(client, verify):
    state = finish(client, client.create_game(seed="mine"))
    state["fairness"]["source"] = "server"
    assert verify(state).code == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("head", ["", 'HTTP/1.1 200 OK\r\netag: "4"\r\n\r\n'])
def test_files_as_curl_jq_and_powershell_save_them(blackjack, state, tmp_path, encoding, head):
    text = json.dumps(state | {"later": 1}, indent=4, sort_keys=True, ensure_ascii=False)
    file = tmp_path / "game.json"
    file.write_bytes((head + text.replace("\n", "\r\n") + "\r\n").encode(encoding))
    assert blackjack("verify", file).code == 0


def test_what_cannot_be_checked_is_not_called_a_cheat(client, blackjack, verify, state):
    flattened = state | {"dealer": state["dealer"] | {"cards": ["@{rank=A; suit=diamonds}"]}}
    runs = {
        "not finished": verify(client.create_game(cards=[5]).model_dump()),
        "not a game": verify({"code": "game_not_found"}),
        "not JSON": blackjack("verify", "-"),
        "scheme 2": verify(state | {"fairness": state["fairness"] | {"scheme": 2}}),
        "-Depth": verify(flattened),
    }
    assert {says: (run.code, says in run.err) for says, run in runs.items()} == dict.fromkeys(
        runs, (2, True)
    )
