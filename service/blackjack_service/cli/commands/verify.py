"""`blackjack verify`: replay a finished game, or a table's shoe, from its secret and compare."""

import json
import re
from typing import Annotated, Any

import typer
from pydantic_core import from_json
from typer import Argument, Option

from blackjack_service.cli.inputs import read_file
from blackjack_service.errors import InputError
from blackjack_service.verify import games, shoes

_HTTP_HEADERS = re.compile(r"\A(?:HTTP/.*?\r?\n\r?\n)+", re.DOTALL)  # as `curl -i` saves them

app = typer.Typer()


@app.command()
def verify(
    file: Annotated[
        str,
        Argument(
            metavar="FILE",
            help="The JSON of a finished game, or of a replaced shoe; - is standard input.",
        ),
    ],
    commitment: Annotated[
        str | None, Option(metavar="HEX", help="The commitment that you saw before you played.")
    ] = None,
) -> None:
    """Check a finished game, or a table's shoe, against its secret, with no server.

    Exits 0 if everything matches, 1 if something differs, and 2 if it cannot be checked.
    """
    stated = _read_object(file)
    kind = shoes if "rounds" in stated else games
    for field, expected_type in kind.FIELDS.items():
        if not isinstance(stated.get(field), expected_type):
            raise InputError(
                f"{file} is not a game's state or a shoe's record: it has no `{field}`"
            )
    if difference := next(kind.differences(stated, commitment), None):
        print(f"FAILED: {difference}")
        raise typer.Exit(1)
    print(*kind.findings(stated, commitment), sep="\n")


def _read_object(file: str) -> dict[str, Any]:
    content = read_file(file)
    try:
        text = content.decode(json.detect_encoding(content)).strip()
        stated = from_json(_HTTP_HEADERS.sub("", text))
    except ValueError as error:
        raise InputError(f"{file} is not JSON: {error}") from None
    return stated if isinstance(stated, dict) else {}
