"""Each game of a match is the game that the core deals from its seed."""

import dataclasses
import random

import pytest
from hypothesis import given, settings

from blackjack_service.rules.draws import game_seed
from blackjack_service.rules.game import Setup, deal, play
from blackjack_service.rules.moves import Move
from tests.bulk.direct_matches import after_moves, new_match, situation_of, situations_in
from tests.deals import chances, keen_move, random_rules, rules_of


def play_in_step(rules, chance, games, seats, choose):
    """Play a match and the core side by side. Returns the core's finished games."""
    seed, finished = str(chance.random()), {}
    cores = [deal(Setup(rules, game_seed(seed, number))) for number in range(games)]
    match = new_match(rules, seed, games, seats)
    while True:
        open_, settled = match.games[match.open].tolist(), match.settled.game.tolist()
        assert len(open_) <= seats
        for numbers, situations in zip((open_, settled), situations_in(match), strict=True):
            assert numbers == sorted(numbers)
            assert situations == [situation_of(cores[number].round) for number in numbers]
        for number, tenths in zip(settled, match.settled.tenths.tolist(), strict=True):
            assert number not in finished
            assert tenths == cores[number].round.net_tenths
            finished[number] = cores[number]
        if match.finished:
            assert sorted(finished) == list(range(games))
            return finished
        moves = [choose(cores[number].round) for number in open_]
        for number, move in zip(open_, moves, strict=True):
            cores[number] = play(cores[number], Move(move)) if move else cores[number]
        match = after_moves(match, moves)


@settings(max_examples=24)
@given(chances)
def test_random_rules_and_moves(client, chance):
    def choose(round_):
        return keen_move(chance, round_.moves) if chance.random() < 0.9 else None

    rules = random_rules(chance)
    finished = play_in_step(rules, chance, 400, chance.randint(150, 400), choose)

    for core in chance.sample(list(finished.values()), 3):
        alone = client.create_game(rules=dataclasses.asdict(rules), seed=core.setup.seed)
        for move in core.history:
            alone = client.move(alone, move)
        assert alone.result.net == core.round.net_tenths / 10
        assert [hand.total for hand in alone.hands] == [hand.total for hand in core.round.hands]


@pytest.mark.parametrize(
    ("preset", "options"), [("lab", {}), ("casino", {"charlie": 5, "surrender": "late"})]
)
def test_the_route_shows_the_engines_games(client, preset, options):
    chance, match = random.Random(1), new_match(rules_of(preset, **options), "s", 300, 200)
    sent = client.create_match(300, preset, rules=options, seed="s", seats=200)
    while True:
        open_, settled = situations_in(match)
        for part, situations in ((sent.open, open_), (sent.settled, settled)):
            shown = [vars(sent.situations[at]) for at in part.situation]
            assert shown == [situation._asdict() for situation in situations]
        assert sent.open.game == match.games[match.open].tolist()
        assert sent.settled.game == match.settled.game.tolist()
        assert sent.settled.net == (match.settled.tenths / 10).tolist()
        assert sent.finished == match.finished
        if match.finished:
            return
        moves = [keen_move(chance, s.moves) if chance.random() < 0.9 else None for s in open_]
        sent, match = client.step_match(sent, moves), after_moves(match, moves)


@pytest.mark.parametrize("decks", [None, 1, 7])
def test_long_games_draw_past_their_first_page(decks):
    def choose(round_):
        wanted = ["insure", "split", "hit" if round_.hands[round_.active].total < 19 else "stand"]
        return next(move for move in wanted if move in round_.moves)

    rules = rules_of("casino", decks=decks, resplit_aces=True, hit_split_aces=True)
    finished = play_in_step(rules, random.Random(1), 3000, 2000, choose)
    assert max(len(game.shoe.dealt) for game in finished.values()) > 17
    assert max(len(game.round.hands) for game in finished.values()) == 4
