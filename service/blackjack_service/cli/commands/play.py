"""`blackjack play`: one game at the terminal."""

from typing import Annotated, Protocol

import typer
from typer import Option

from blackjack_client import Client
from blackjack_schemas import Advice, GameState, Review
from blackjack_schemas.base import fold
from blackjack_service.cli.connection import connect
from blackjack_service.cli.dialogues import CasinoDialogue, LabDialogue, Question
from blackjack_service.cli.inputs import read_cards, read_rules
from blackjack_service.cli.options import Preset, Rule, Seed, Url
from blackjack_service.cli.prompts import ask, goodbye_on_leaving

app = typer.Typer()


@app.command()
def play(
    preset: Preset = "lab",
    rule: Rule = None,
    seed: Seed = None,
    cards: Annotated[str | None, Option(metavar="7,8,9", help="The first cards to deal.")] = None,
    hints: Annotated[bool, Option("--hints", help="Show what each move is worth.")] = False,
    review: Annotated[
        bool, Option("--review", help="Show afterwards what each move cost.")
    ] = False,
    url: Url = None,
) -> None:
    """Play a game in the terminal. Answer ? for a hint."""

    with connect(url) as client:
        game = client.create_game(
            preset, rules=read_rules(rule), seed=seed, cards=read_cards(cards)
        )
        play_game(client, game, hints=hints, review=review)


class Dialogue(Protocol):
    def tell(self, game: GameState) -> list[str]:
        """What has happened since the last state."""

    def ask(self, game: GameState) -> Question: ...


def play_game(client: Client, game: GameState, *, hints: bool, review: bool) -> None:
    dialogue: Dialogue = LabDialogue() if game.rules.deal == "one_card" else CasinoDialogue()
    with goodbye_on_leaving():
        while True:
            for line in dialogue.tell(game):
                print(line)
            if game.finished:
                break
            if hints:
                print(_hint(client.advice(game)))
            game = client.move(game, _answer(client, game, dialogue.ask(game)))
    if review:
        print(_review(client.review(game)))


def _answer(client: Client, game: GameState, question: Question) -> str:
    print(question.text)
    while True:
        word = fold(ask(question.prompt))
        if word in question.moves:
            return question.moves[word]
        print(_hint(client.advice(game)) if word in ("?", "hint") else "Sorry, I did not get that.")


def _hint(advice: Advice) -> str:
    evs = ", ".join(f"{move} {ev:+.4f}" for move, ev in advice.ev.items())
    bust = f"; a hit busts {advice.bust_if_hit:.1%} of the time" if advice.bust_if_hit else ""
    return f"Hint: {advice.best} ({evs}{bust})"


def _review(review: Review) -> str:
    lines = ["", "Review"]
    for made in review.decisions:
        verdict = f"{made.best} was better, by {made.cost:.4f}" if made.cost else "the best move"
        lines.append(f"  On {'soft ' * made.soft}{made.total}, {made.move}: {verdict}")
    return "\n".join([*lines, f"  Regret: {review.regret:.4f} of a bet"])
