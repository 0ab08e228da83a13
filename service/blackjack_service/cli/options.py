"""The options that several commands share."""

from typing import Annotated

from typer import Option

Preset = Annotated[str, Option(metavar="NAME", help="lab, sutton-barto, casino or european.")]
Rule = Annotated[
    list[str] | None,
    Option(metavar="OPTION=VALUE", help="Change one option, as in decks=2. Repeatable."),
]
Removed = Annotated[
    list[str] | None,
    Option(metavar="CARDS", help="Cards gone from the shoe, as in 5,5,K or 5=2,10=1. Repeatable."),
]
Seed = Annotated[str | None, Option(metavar="TEXT", help="Deal the same cards every time.")]
Url = Annotated[
    str | None,
    Option("--url", metavar="URL", help="Use this server. Without it, none needs to be running."),
]
Json = Annotated[bool, Option("--json", help="Print JSON, for scripts.")]

CountSystem = Annotated[
    str, Option(metavar="SYSTEM", help="A system such as hi-lo, ko or zen, or tags: 5=1,A=-1.")
]
Penetration = Annotated[
    str, Option(metavar="SHARE", help="How much of a shoe is dealt before the shuffle.")
]
DeckStep = Annotated[
    int, Option(metavar="CARDS", help="Estimate the unseen cards to the nearest 1, 13, 26 or 52.")
]
Ramp = Annotated[
    str | None, Option(metavar="BETS", help="The bet from each count up: 0:10,2:40,4:100.")
]
LeaveBelow = Annotated[
    str | None, Option(metavar="COUNT", help="Leave a shoe when its count is below this.")
]
Rounding = Annotated[
    str, Option(metavar="WAY", help="How a true count becomes whole: floor, truncate or nearest.")
]
