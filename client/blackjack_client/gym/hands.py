"""Which hands a set of rules has, and their open moves, as the service deals them."""

from collections.abc import Iterator
from itertools import combinations_with_replacement, product
from typing import NamedTuple

from blackjack_client.clients import Client
from blackjack_schemas import GameState, Rules
from blackjack_schemas.moves import ACE_VALUES

# A chart has one cell for insurance, so only this hand is dealt against an ace.
_INSURED_HAND = (5, 5)
# Any two that make no natural. They differ so that a single deck has enough of each.
_UP_CARD, _HOLE_CARD = 6, 7


class Hand(NamedTuple):
    total: int
    soft: bool
    pair: int | None
    moves: tuple[str, ...]
    cards_to_charlie: int = 0


class Position(NamedTuple):
    """All that an observation and a reward are made from."""

    hand: Hand  # the one in play, or the last one
    up_card: int | None
    from_split: bool
    net: float | None  # None until the game has ended


class _Kind(NamedTuple):
    cards: int
    pips: int
    has_ace: bool
    is_pair: bool


def position_of(game: GameState) -> Position:
    up_card = game.dealer.cards[0].pips if game.rules.deal == "standard" else None
    net = float(game.result.net) if game.result else None
    return Position(hand_in_play(game), up_card, len(game.hands) > 1, net)


def hand_in_play(game: GameState) -> Hand:
    values = [card.pips for card in game.hand.cards]
    is_pair = game.rules.deal == "standard" and values == values[:1] * 2
    to_charlie = game.rules.charlie - len(values) if game.rules.charlie else 0
    pair = values[0] if is_pair else None
    return Hand(game.hand.total, game.hand.soft, pair, game.moves, to_charlie)


def unsplit_hands(client: Client, rules: Rules) -> set[Hand]:
    """The hands of up to three cards that have a move. More cards make no new total."""
    ace_moves = list(ACE_VALUES) if rules.aces == "chosen" else [""]
    return {
        hand
        for cards in _scripts()
        for choices in product(ace_moves, repeat=cards.count(1))
        for hand in _hands_on_the_way(client, rules, cards, iter(choices))
    }


def _scripts() -> Iterator[tuple[int, ...]]:
    """A few lists of three cards, which between them deal every kind of hand."""
    covered: set[_Kind] = set()
    # Scripts that cover more new kinds go first, so that fewer are needed.
    for least_new in 2, 1:
        for cards in combinations_with_replacement(range(10, 0, -1), 3):
            kinds = {_kind(cards[:held]) for held in (1, 2, 3)}
            if len(kinds - covered) >= least_new:
                covered |= kinds
                yield cards


def _kind(cards: tuple[int, ...]) -> _Kind:
    return _Kind(len(cards), sum(cards), 1 in cards, cards == cards[:1] * 2)


def _hands_on_the_way(
    client: Client, rules: Rules, cards: tuple[int, ...], ace_choices: Iterator[str]
) -> Iterator[Hand]:
    """Deal these cards in a scripted game, and hit until they are all held."""
    first, second, third = cards
    up_card = 1 if (first, second) == _INSURED_HAND else _UP_CARD
    script = (first, up_card, second, _HOLE_CARD, third) if rules.deal == "standard" else cards
    game = client.create_game(rules=rules.model_dump(), cards=script)
    while not game.finished:
        yield (hand := hand_in_play(game))
        if "insure" in hand.moves:
            game = client.decline_insurance(game)
        elif "ace-1" in hand.moves:
            game = client.move(game, next(ace_choices))
        elif len(game.hand.cards) < len(cards):
            game = client.hit(game)
        else:
            break
    client.delete_game(game)
