"""What the service and its clients share.

These are the API's requests and replies, as Pydantic models, and the arithmetic that both sides do
on them: adding up runs, pricing a bet ramp and choosing the best one.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from blackjack_schemas.exports import *  # noqa: F403
else:
    # The names load on first use. The solver's processes need only `charts` and `count_limits`,
    # and building the models would more than double their time to start.
    def __getattr__(name: str) -> object:
        exports = import_module("blackjack_schemas.exports")
        globals().update({each: getattr(exports, each) for each in ("__all__", *exports.__all__)})
        if name not in globals():
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return list(__getattr__("__all__"))
