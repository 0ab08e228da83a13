"""Which hands a set of rules has, and their open moves, as the service deals them."""

from collections.abc import Iterator
from itertools import combinations_with_replacement, product
from typing import NamedTuple

from blackjack_client.clients import Client
from blackjack_schemas import Card, GameState, Rules
from blackjack_schemas.moves import ACE_VALUES, MOVES, action_of

# An ace up, so that insurance is offered, and a hole card that makes no natural.
_UP_CARD, _HOLE_CARD = 1, 5


class Hand(NamedTuple):
    total: int
    soft: bool
    pair: int | None
    moves: tuple[str, ...]
    cards_to_charlie: int = 0


def hand_in_play(game: GameState) -> Hand:
    values = [value_of(card) for card in game.hand.cards]
    is_pair = game.rules.deal == "standard" and values == values[:1] * 2
    moves = tuple(move for move in MOVES if action_of(move) in game.actions)
    to_charlie = game.rules.charlie - len(values) if game.rules.charlie else 0
    return Hand(game.hand.total, game.hand.soft, values[0] if is_pair else None, moves, to_charlie)


def value_of(card: Card) -> int | None:
    return 1 if card.rank == "A" else card.value


def unsplit_hands(client: Client, rules: Rules) -> set[Hand]:
    """Every hand of up to three cards that has a move. More cards make no new total."""
    ace_moves = list(ACE_VALUES) if rules.aces == "chosen" else [""]
    return {
        hand
        for cards in _scripts()
        for choices in product(ace_moves, repeat=cards.count(1))
        for hand in _hands_on_the_way(client, rules, cards, iter(choices))
    }


def _scripts() -> Iterator[tuple[int, ...]]:
    """Lists of three cards, whose first one, two or three cards make every kind of hand.

    A kind is a number of cards, their sum, how many are aces, and whether they are a pair.
    """
    covered: set[tuple[int, int, int, bool]] = set()
    for cards in combinations_with_replacement(range(10, 0, -1), 3):
        kinds = {
            (len(held), sum(held), held.count(1), held == held[:1] * 2)
            for held in (cards[:1], cards[:2], cards)
        }
        if not kinds <= covered:
            covered |= kinds
            yield cards


def _hands_on_the_way(
    client: Client, rules: Rules, cards: tuple[int, ...], ace_choices: Iterator[str]
) -> Iterator[Hand]:
    """Deal these cards in a scripted game, and hit until they are all held."""
    first, second, third = cards
    script = (first, _UP_CARD, second, _HOLE_CARD, third) if rules.deal == "standard" else cards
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
