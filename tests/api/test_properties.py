"""What holds over HTTP for any legal rules, seed and moves."""

import dataclasses
import hashlib

import pytest
from hypothesis import assume, given, settings

from blackjack_schemas import GameState, MatchState
from blackjack_schemas.moves import ACE_VALUES, MOVES, action_of
from tests.deals import chances, keen_move, random_rules


def send(http, game, move):
    body = {"value": ACE_VALUES[move]} if move in ACE_VALUES else None
    return http.post(f"/games/{game['id']}/{action_of(move)}", json=body)


def open_moves(game):
    return [move for move in MOVES if action_of(move) in game["actions"]]


def new_game(chance):
    pair = chance.randint(1, 13)
    cards = chance.choice([None, [pair, chance.choice([1, 6, 10]), pair]])
    return {"rules": dataclasses.asdict(random_rules(chance)), "cards": cards}


@settings(max_examples=80)
@given(chances)
def test_actions_are_exactly_what_is_accepted_and_a_refusal_changes_nothing(http, chance):
    body = new_game(chance) | {"seed": str(chance.random())}
    game = http.post("/games", json=body).json()
    while True:
        assert GameState.model_validate(game).model_dump(mode="json") == game
        for closed in set(MOVES) - set(open_moves(game)):
            refusal = send(http, game, closed)
            assert (refusal.status_code, refusal.json()["actions"]) == (409, game["actions"])
        assert http.get(f"/games/{game['id']}").json() == game
        if not game["actions"]:
            break
        game = send(http, game, keen_move(chance, open_moves(game))).raise_for_status().json()

    parts = [hand["net"] for hand in game["hands"]] + [(game["insurance"] or {"net": 0})["net"]]
    assert game["result"]["net"] == pytest.approx(sum(parts))
    sign = (game["result"]["net"] > 0) - (game["result"]["net"] < 0)
    assert game["result"]["outcome"] == ["push", "win", "lose"][sign]


@settings(max_examples=60)
@given(chances)
def test_a_revealed_seed_replays_the_game_whatever_else_is_played(http, chance):
    games = [http.post("/games", json=new_game(chance)).json() for _ in range(3)]
    commitments = [game["fairness"]["commitment"] for game in games]
    while live := [n for n, game in enumerate(games) if game["actions"]]:
        n = chance.choice(live)
        games[n] = send(http, games[n], keen_move(chance, open_moves(games[n]))).json()

    for game, commitment in zip(games, commitments, strict=True):
        seed, cards = game["fairness"]["seed"], game["fairness"]["cards"]
        assert hashlib.sha256(seed.encode()).hexdigest() == commitment
        again = http.post(
            "/games", json={"rules": game["rules"], "seed": seed, "cards": cards}
        ).json()
        for move in game["history"]:
            again = send(http, again, move).json()
        assert again | {"id": 0, "fairness": 0} == game | {"id": 0, "fairness": 0}


def visible(reply):
    state = reply.json()
    hidden = state.pop("id", None), state.get("fairness", {}).pop("commitment", None)
    assert all(hidden) or reply.is_error
    return reply.status_code, state, {k: v for k, v in reply.headers.items() if k != "location"}


@settings(max_examples=200)
@given(chances)
def test_live_games_that_differ_only_in_unseen_cards_look_the_same(http, chance):
    """The second game has the cards that the first has shown, and others everywhere else."""
    rules = random_rules(chance)
    cards = chance.sample([1, 1, 1, 8, 8, 8, 10, 10, 10, 13, 13, *range(2, 8), *range(2, 8), 9], 24)
    cards[2] = chance.choice([cards[2], cards[0]]) if cards.count(cards[0]) < 3 else cards[2]
    deal = {"rules": dataclasses.asdict(rules), "cards": cards}
    replies, moves = [http.post("/games", json=deal)], []
    game = replies[0].json()
    assume(game["actions"])
    for _ in range(chance.randint(0, 6)):
        move = chance.choice([*MOVES, *open_moves(game) * 6])
        reply = send(http, game, move)
        if reply.json()["status"] == "finished":
            break
        game = reply.json() if reply.is_success else game
        replies.append(reply)
        moves.append(move)

    hole = game["dealer"]["hidden"]
    drawn = sum(len(hand["cards"]) for hand in (*game["hands"], game["dealer"])) + hole
    other = [*cards[:drawn], 12]  # the first script has no queen
    if hole:
        other[3] = chance.choice([n for n in range(1, 14) if cards.count(n) < 4 and n != cards[3]])
        assume(not (rules.peek and {min(other[1], 10), min(other[3], 10)} == {1, 10}))

    reply = http.post("/games", json=deal | {"cards": other})
    again = [reply, *(send(http, reply.json(), move) for move in moves)]
    assert list(map(visible, again)) == list(map(visible, replies))


@settings(max_examples=15)
@given(chances)
def test_a_matchs_reply_is_exactly_its_model(http, chance):
    rules = random_rules(chance)
    size = {"shoes": 5} if rules.decks and chance.random() < 0.5 else {"games": 50}
    reply = http.post("/matches", json={"rules": dataclasses.asdict(rules), "seed": 1, **size})
    match = MatchState.model_validate_json(reply.content, strict=True, extra="forbid")
    assert match.model_dump(mode="json", exclude_unset=True) == reply.json()
