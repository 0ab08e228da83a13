"""What the model is told: a short text, and the same facts as structured content."""

from pydantic import BaseModel, Field

from blackjack_schemas import GameState, Rules
from blackjack_schemas.rules import in_plain_words
from blackjack_service.cli.mcp.games import Progress
from blackjack_service.cli.terminal.dialogues import CasinoDialogue, amount_text

_BASICS = (
    "Get closer to 21 than the dealer, without going over.",
    "Number cards count their number. Jacks, queens and kings count 10.",
    "Hit to take another card, or stand to keep what you have.",
    "Each game is for one bet, and starts from a new shuffle.",
)


class Settled(BaseModel):
    game: int
    net: float


class Reply(BaseModel):
    game: int = Field(description="The number of the game in play, from 1.")
    cards: list[str] = Field(description="The ranks of the hand in play.")
    total: int
    dealer: list[str] = Field(description="The ranks of the dealer's face-up cards.")
    moves: list[str] = Field(description="The open moves. Empty once all games are played.")
    settled: list[Settled] = Field(description="The games that ended since the last reply.")
    net: float = Field(description="Won or lost so far, in bets.")


def structured(progress: Progress) -> Reply:
    game = progress.game
    return Reply(
        game=progress.number,
        cards=[card.rank for card in game.hand.cards] if game else [],
        total=game.hand.total if game else 0,
        dealer=[card.rank for card in game.dealer.cards] if game else [],
        moves=list(game.moves) if game else [],
        settled=[
            Settled(game=number, net=ended.result.net)
            for number, ended in progress.settled.items()
            if ended.result
        ],
        net=progress.net,
    )


def progress_text(progress: Progress) -> str:
    parts = [f"Game {n} has ended.\n{_table(game)}" for n, game in progress.settled.items()]
    net = amount_text(progress.net, sign="+")
    if game := progress.game:
        of_all = f" of {progress.games}" if progress.games else ""
        heading = f"Game {progress.number}{of_all}. Your net so far is {net}."
        parts.append(f"{heading}\n{_table(game)}\nOpen moves: {', '.join(game.moves)}")
    else:
        parts.append(f"All the games have been played. Your net is {net}.")
    return "\n\n".join(parts)


def rules_text(rules: Rules) -> str:
    return " ".join(["The rules:", *_BASICS, *in_plain_words(rules)])


def _table(game: GameState) -> str:
    return "\n".join(CasinoDialogue().tell(game)).strip()
