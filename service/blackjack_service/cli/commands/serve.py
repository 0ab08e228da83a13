"""`blackjack serve`."""

from typing import Annotated, Literal

import typer
from typer import Option

from blackjack_service.server.port import FALLBACKS, chosen_port
from blackjack_service.server.run import run_server

app = typer.Typer()


@app.command()
def serve(
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[
        int | None,
        Option(min=0, max=65535, help=f"The port; 0 picks a free one. By default {FALLBACKS}."),
    ] = None,
    workers: Annotated[int, Option(min=1, help="Processes. More than one needs Redis.")] = 1,
    http: Annotated[
        Literal["h11", "httptools"],
        Option(
            case_sensitive=False,
            help="The HTTP parser. h11 works with every client. httptools is faster, but needs a "
            "proxy in front that drops the Upgrade header and limits headers.",
        ),
    ] = "h11",
) -> None:
    """Run the service. Settings come from BLACKJACK_* variables."""
    run_server(host, chosen_port(port), workers, http)
