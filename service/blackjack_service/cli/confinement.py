"""The option that `check` and `rank` share for running students' code."""

from os.path import expanduser
from pathlib import Path
from typing import Annotated

from typer import Option

from blackjack_service.classroom.child import landlock
from blackjack_service.errors import InputError

Unconfined = Annotated[
    bool,
    Option("--unconfined", help="Run their code with all your rights. Only for code you trust."),
]

_CONTAINER_COMMAND = (
    'docker run --rm --network none --memory 3g --pids-limit 256 --user "$(id -u):$(id -g)" '
    '--volume "$PWD:/class" --workdir /class blackjack blackjack'
)


def private_paths(command: str, paths: list[Path], *, unconfined: bool) -> list[Path] | None:
    """What students' code must not read, even if Python's packages are there too."""
    if unconfined:
        return None
    if not landlock.is_available():
        raise InputError(
            "cannot confine students' code here: that needs Linux 6.2 or later, with Landlock. "
            f"Use a container: `{_CONTAINER_COMMAND} {command} ...` (see docs/checking.md). "
            "For code that you trust, add --unconfined"
        )
    return [*paths, Path.cwd(), Path(expanduser("~"))]  # noqa: PTH111  a container may have no home
