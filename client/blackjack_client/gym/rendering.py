"""Showing a game, as text or as a picture."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from blackjack_schemas import Card, GameState

RENDER_MODES = ["ansi", "human", "rgb_array"]

# Every frame has the same size, as a video needs: room for the dealer, four hands and the result.
_WIDTH, _HEIGHT = 480, 400
_MARGIN, _ROW_HEIGHT, _CARDS_LEFT, _CARD_WIDTH, _CARD_HEIGHT = 12, 66, 140, 42, 58
_FELT, _CARD_BACK, _RED = "#14603c", "#27408b", "#c01020"


class Row(NamedTuple):
    label: str
    number: str
    cards: Sequence[Card | None] | None = None  # a face-down card is None

    def __str__(self) -> str:
        if self.cards is None:
            return f"{self.label}: {self.number}"
        ranks = " ".join(card.rank if card else "?" for card in self.cards)
        return f"{self.label}: {ranks} ({self.number})"


def rows_of(game: GameState) -> list[Row]:
    dealer = game.dealer
    rows = [Row("Dealer", str(dealer.total), [*dealer.cards, *[None] * dealer.hidden])]
    rows += [Row("Player", str(hand.total), hand.cards) for hand in game.hands]
    return [*rows, Row("Net", f"{game.result.net:+g}")] if game.result else rows


def rendered(text: str, rows: Sequence[Row], render_mode: str | None) -> Any:
    if render_mode == "rgb_array":
        return _picture(rows)
    if render_mode == "human":
        print(text)
    return text if render_mode == "ansi" else None


def _picture(rows: Sequence[Row]) -> NDArray[np.uint8]:
    from PIL import Image, ImageDraw, ImageFont  # late, since training never draws

    image = Image.new("RGB", (_WIDTH, _HEIGHT), _FELT)
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(size=20)
    for number, row in enumerate(rows):
        top, cards = _MARGIN + number * _ROW_HEIGHT, row.cards or ()
        pen.text(
            (_MARGIN, top + _CARD_HEIGHT // 2), f"{row.label} {row.number}", "white", font, "lm"
        )
        room = _WIDTH - _MARGIN - _CARDS_LEFT - _CARD_WIDTH
        step = min(_CARD_WIDTH + 4, room // max(len(cards) - 1, 1))  # a long hand overlaps
        for place, card in enumerate(cards):
            left = _CARDS_LEFT + place * step
            outline = left, top, left + _CARD_WIDTH, top + _CARD_HEIGHT
            pen.rounded_rectangle(outline, 5, "white" if card else _CARD_BACK, "black")
            if card:
                ink = _RED if card.suit in ("diamonds", "hearts") else "black"
                pen.text((left + 4, top + 3), card.rank, ink, font)
    return np.array(image)
