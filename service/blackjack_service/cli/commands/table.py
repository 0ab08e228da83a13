"""`blackjack table`: round after round, with chips."""

import typer

app = typer.Typer()
