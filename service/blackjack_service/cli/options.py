"""The options that several commands share."""

from typing import Annotated

from typer import Option

Preset = Annotated[str, Option(metavar="NAME", help="lab, sutton-barto, casino or european.")]
Rule = Annotated[
    list[str] | None,
    Option(metavar="OPTION=VALUE", help="Change one option, as in decks=2. Repeatable."),
]
Seed = Annotated[str | None, Option(metavar="TEXT", help="Deal the same cards every time.")]
Url = Annotated[
    str | None,
    Option("--url", metavar="URL", help="Use this server. Without it, none needs to be running."),
]
Json = Annotated[bool, Option("--json", help="Print JSON, for scripts.")]
