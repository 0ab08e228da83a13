"""`blackjack advise`: the best move for a hand described."""

import typer

app = typer.Typer()
