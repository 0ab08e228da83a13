"""`blackjack effects`: what removing each card does to the edge."""

import typer

app = typer.Typer()
