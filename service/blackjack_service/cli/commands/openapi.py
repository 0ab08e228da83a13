"""`blackjack openapi`: the document, for generating clients."""

import json

import typer

from blackjack_service.app import create_app
from blackjack_service.settings import Settings

app = typer.Typer()


@app.command()
def openapi() -> None:
    """Print the OpenAPI document."""
    print(json.dumps(create_app(Settings.model_construct()).openapi(), indent=2))
