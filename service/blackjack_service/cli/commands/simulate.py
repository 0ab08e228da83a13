"""`blackjack simulate`: what a way of counting and betting wins."""

import typer

app = typer.Typer()
