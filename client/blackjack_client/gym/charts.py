"""An agent's policy as a chart, which the service can grade exactly."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from blackjack_client.gym.hands import Hand
from blackjack_client.gym.observations import see
from blackjack_client.gym.setup import ACTIONS, Setup
from blackjack_client.gym.single import BlackjackEnv
from blackjack_client.gym.vector import BlackjackVectorEnv
from blackjack_client.gym.wrapped import AnyEnv, as_wrapped
from blackjack_schemas import Chart
from blackjack_schemas.charts import INSURANCE_ROW, rows_for, value_name

_HIT_OR_STAND = ("hit", "stand")


def chart_from_policy(policy: Callable[[Any], ArrayLike], env: AnyEnv, *, count: int = 0) -> Chart:
    """The chart that plays as `policy` does in `env`, at this count if its observations have one.

    Given one observation, as the wrappers of `env` show it, `policy` returns an action or a score
    for each action. Several hands can share one cell of a chart. If the policy plays them
    differently, the cell follows the hand with the most open moves, and then the fewest cards.
    """
    game = env.unwrapped
    if not isinstance(game, BlackjackEnv | BlackjackVectorEnv):
        raise TypeError("chart_from_policy needs a BlackjackService-v1 environment")
    setup = game.setup
    count_part = (count,) if isinstance(game, BlackjackVectorEnv) and game.counts else ()
    up_cards = range(1, 11) if setup.dealt_by.deal == "standard" else [None]
    chart: Chart = defaultdict(lambda: defaultdict(list))

    def ask(row: str, hand: Hand, from_split: bool = False) -> None:
        for up_card in [1] if row == INSURANCE_ROW else up_cards:
            cell = chart[row][value_name(up_card)]
            if not set(cell) & set(hand.moves):
                seen = see(hand.total, up_card, hand.soft, hand.pair, hand.moves, from_split)
                observation = setup.observation(seen, hand.cards_to_charlie) + count_part
                cell.append(_open_move(policy(as_wrapped(observation, env)), hand.moves, setup))

    hands = sorted(
        setup.hands, key=lambda hand: (-len(hand.moves), -hand.cards_to_charlie, str(hand))
    )
    for hand in hands:
        ask(_row(hand, by_total="split" not in hand.moves), hand)
    # Add a fallback move to each cell, since a split hand may not have the cell's first move open.
    if setup.dealt_by.max_hands > 1:
        for hand in (hand for hand in hands if "hit" in hand.moves):
            ask(_row(hand, by_total=True), hand._replace(moves=_HIT_OR_STAND), from_split=True)
        split_aces = Hand(12, True, 1, ("stand",), (setup.charlie or 2) - 2)
        ask("soft 12", split_aces, from_split=True)
    return {row: dict(cells) for row, cells in chart.items()}


def _row(hand: Hand, *, by_total: bool) -> str:
    return rows_for(hand.total, hand.soft, hand.pair, hand.moves)[-1 if by_total else 0]


def _open_move(answer: ArrayLike, moves: tuple[str, ...], setup: Setup) -> str:
    """The policy's best open move. A closed action becomes the first open one, as in `step`."""
    scores, actions = np.squeeze(answer), np.arange(setup.action_count)
    if scores.ndim == 0 and scores in actions:
        scores = actions == scores
    if scores.shape != actions.shape:
        raise ValueError(f"{answer!r} is not one of {len(actions)} actions, or a score for each")
    open_actions = np.flatnonzero(setup.mask(moves))
    return ACTIONS[int(open_actions[scores[open_actions].argmax()])]
