"""The single environment's game, played on the rules core with no request."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache, reduce
from itertools import cycle
from typing import Any

from pydantic import ValidationError

import blackjack_schemas as wire
from blackjack_client.errors import invalid_request
from blackjack_client.gym.card_lists import CardValues
from blackjack_client.gym.hands import Hand, Position
from blackjack_service.play.refusals import invalid_fields
from blackjack_service.play.setups import rules_of, script_of
from blackjack_service.play.views.games import game_state, rules_view
from blackjack_service.rules.arranged import arrange
from blackjack_service.rules.cards import Card, ScriptedCard
from blackjack_service.rules.game import Game, Setup, deal, deal_what_is_due, play, replay
from blackjack_service.rules.moves import Move
from blackjack_service.rules.options import Rules, RulesClashError
from blackjack_service.rules.payout import BET, cards_to_charlie
from blackjack_service.rules.round import Round, begin, receive
from blackjack_service.rules.shoe import ScriptError, Shoe


class LocalGame:
    _game: Game

    def __init__(self, preset: str, rules: Mapping[str, Any]) -> None:
        with _refusing_as_a_server_would():
            self._rules = rules_of(
                wire.RulesChoice.model_validate({"preset": preset, "rules": rules})
            )
        start = begin(self._rules)
        self._opening_cards = start.hands[0].owed + start.dealer.owed
        self._arranged = False

    @property
    def rules(self) -> wire.Rules:
        return rules_view(self._rules)

    @property
    def state(self) -> wire.GameState:
        """A dealt game is replayed, since `_deal_unscripted` forgets suits and court cards."""
        game = self._game
        return game_state("local", game if self._arranged else replay(game.setup, game.history))

    def deal(self, seed: str, cards: Any) -> Position:
        if cards is None:
            game = self._deal_unscripted(seed)
        else:
            with _refusing_as_a_server_would():
                script = script_of(wire.NewGame.model_validate({"cards": cards}).cards)
                game = deal(Setup(self._rules, seed, script=script))
        self._arranged = False
        return self._keep(game)

    def play(self, move: str) -> Position:
        return self._keep(play(self._game, Move(move)))

    def card_values(self) -> CardValues:
        round_ = self._game.round
        hand = round_.hands[round_.active if round_.moves else -1]
        return CardValues(*([card.value for card in held.cards] for held in (hand, round_.dealer)))

    def arrange(self, values: CardValues, seed: str) -> Position:
        """Start again from these hands. A new seed keeps cards that were seen from coming again."""
        setup, _, round_, shoe = self._game
        if round_.moves and (len(round_.hands) > 1 or round_.insured):
            raise ValueError("The hands cannot be changed after a split or with insurance taken")
        cards = _cards_of([*values.player, *values.dealer])
        player, dealer = cards[: len(values.player)], cards[len(values.player) :]
        still_scripted = tuple(ScriptedCard(card.rank) for card in shoe.stacked[len(shoe.dealt) :])
        setup = setup._replace(seed=seed, script=still_scripted)
        try:
            game = arrange(setup, player, dealer, round_.insured if round_.moves else None)
        except ValueError as error:
            raise ValueError(f"No game has {values}: {error}") from None
        self._arranged = True
        return self._keep(game)

    def _deal_unscripted(self, seed: str) -> Game:
        """Plays the same as `deal`, in half the time, by reusing the round for the same values."""
        rules = self._rules
        shoe = Shoe(seed, rules.decks)
        for _ in range(self._opening_cards):
            _, shoe = shoe.draw()
        round_ = _opening_round(rules, *[card.value for card in shoe.dealt])
        return deal_what_is_due(Setup(rules, seed), (), round_, shoe)

    def _keep(self, game: Game) -> Position:
        self._game, rules, round_ = game, self._rules, game.round
        hands, moves = round_.hands, round_.moves
        held = hands[round_.active if moves else -1]
        standard = rules.deal == "standard"
        pair, to_charlie = held.pair if standard else None, cards_to_charlie(rules, held) or 0
        return Position(
            Hand(held.total, held.soft, pair, moves, to_charlie),
            round_.dealer.cards[0].value if standard else None,
            len(hands) > 1,
            None if moves else round_.net_tenths / BET,
        )


@lru_cache(maxsize=20_000)  # a set of rules has at most 10,000
def _opening_round(rules: Rules, *values: int) -> Round:
    return reduce(receive, (Card(value, "spades") for value in values), begin(rules))


def _cards_of(values: Sequence[int]) -> list[ScriptedCard]:
    tens = cycle((10, 11, 12, 13))  # so that one deck has sixteen
    return [ScriptedCard(next(tens) if value == 10 else int(value)) for value in values]


@contextmanager
def _refusing_as_a_server_would() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise invalid_request(invalid_fields(error.errors()).detail) from None
    except (RulesClashError, ScriptError) as error:
        raise invalid_request(str(error)) from None
