"""`blackjack advise`: the best move for a hand given on the command line."""

from typing import Annotated

import typer
from typer import Argument, Option

from blackjack_schemas import HandAdvice
from blackjack_service.cli.connection import connect
from blackjack_service.cli.inputs import read_cards, read_removed, read_rules
from blackjack_service.cli.options import Json, Preset, Removed, Rule, Url
from blackjack_service.errors import InputError

app = typer.Typer()


@app.command()
def advise(
    hand: Annotated[str, Argument(metavar="HAND", help="Your cards, as in 10,6 or A,7.")],
    dealer: Annotated[
        str | None, Argument(metavar="DEALER", help="The up card; none in a one-card deal.")
    ] = None,
    preset: Preset = "lab",
    rule: Rule = None,
    removed: Removed = None,
    hands: Annotated[
        int | None,
        Option(metavar="N", help="How many hands a split has made. Put the split card first."),
    ] = None,
    ace_values: Annotated[
        str | None, Option(metavar="VALUES", help="What your aces were chosen to count: 11,1.")
    ] = None,
    as_json: Json = False,
    url: Url = None,
) -> None:
    """Give the best move for a hand, and what each move is worth."""

    with connect(url, solves_once=True) as client:
        advice = client.advise(
            read_cards(hand) or [],
            dealer,
            preset,
            rules=read_rules(rule),
            removed=read_removed(removed),
            hands=hands,
            ace_values=_read_ace_values(ace_values),
        )
    if as_json:
        print(advice.model_dump_json())
    else:
        _show(advice)


def _read_ace_values(written: str | None) -> list[int] | None:
    values = read_cards(written) or []
    if not set(values) <= {"1", "11"}:
        raise InputError(f"--ace-values {written!r} is not like 11,1")
    return [int(value) for value in values] or None


def _show(advice: HandAdvice) -> None:
    if advice.insurance_ev is not None:
        verdict = "take it" if advice.insurance_ev > 0 else "decline it"
        print(f"Insurance: {verdict} (it adds {advice.insurance_ev:+.6f})")
    if advice.best is None:
        print("The hand has no move to make.")
        return
    print(f"Best move: {advice.best}{'' if advice.exact else ' (approximated)'}\n")
    for move, ev in sorted(advice.ev.items(), key=lambda item: -item[1]):
        busts = f"  busts {advice.bust_if_hit:.1%}" if move == "hit" and advice.bust_if_hit else ""
        print(f"{move:<10} {ev:+.6f}{busts}")
