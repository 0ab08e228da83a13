"""Comparing what a file states with what a replay gives."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import to_jsonable_python

from blackjack_schemas.base import quote
from blackjack_service.errors import InputError
from blackjack_service.play.refusals import invalid_fields
from blackjack_service.rules import draws
from blackjack_service.rules.options import OPTIONS


def require_known(scheme: object, known_scheme: int, options: dict[str, Any]) -> None:
    """Refuse a file with an unknown scheme or rule, rather than report it as false.

    It may be an honest file from a later release.
    """
    unknown = [f"scheme {quote(scheme)}"] if scheme != known_scheme else []
    unknown += [
        f"the rule {quote(name)}: {quote(value)}"
        for name, value in options.items()
        if value not in OPTIONS.get(name, ())
    ]
    if unknown:
        raise InputError(f"it cannot be checked: this release does not know {unknown[0]}")


def broken_commitment(
    fields: dict[str, Any], path: str, secret: str, seen: str | None
) -> Iterator[str]:
    text, commitment = fields.get(secret), fields.get("commitment")
    if seen is not None and seen.strip(" \r\n\"'").lower() != commitment:
        yield f"`{path}commitment` is not the commitment seen at the deal."
    if not isinstance(text, str) or draws.commitment(text) != commitment:
        yield f"`{path}{secret}` does not hash to `{path}commitment`."


def cause_of(error: ValueError) -> str:
    if not isinstance(error, ValidationError):
        return str(error)
    for fault in error.errors():
        _refuse_flattened(".".join(map(str, fault["loc"])), fault["input"])
    return str(invalid_fields(error.errors()))


def compare(path: str, stated: Any, replayed: Any) -> Iterator[str]:
    """Ignores fields that only the file has, since a later release may add some."""
    if isinstance(replayed, BaseModel):
        replayed = fields_to_compare(stated, replayed)
    if isinstance(stated, dict) and isinstance(replayed, dict):
        for field, value in replayed.items():
            yield from compare(f"{path}.{field}", stated.get(field), value)
    elif isinstance(stated, list) and isinstance(replayed, list):
        for index, pair in enumerate(zip(stated, replayed, strict=False)):
            yield from compare(f"{path}[{index}]", *pair)
        if len(stated) != len(replayed):
            yield f"`{path}` has {len(stated)} entries, but the replay has {len(replayed)}."
    elif stated != replayed or isinstance(stated, bool) != isinstance(replayed, bool):
        _refuse_flattened(path, stated)
        expected = quote(to_jsonable_python(replayed))
        yield f"`{path}` is {quote(stated)}, but the replay gives {expected}."


def fields_to_compare(stated: Any, replayed: BaseModel) -> dict[str, Any]:
    """A file may lack a field that has a default: an earlier release did not write it."""
    return {
        name: getattr(replayed, name)
        for name, field in type(replayed).model_fields.items()
        if field.is_required() or (isinstance(stated, dict) and name in stated)
    }


def _refuse_flattened(path: str, stated: object) -> None:
    if isinstance(stated, str) and stated.startswith(("@{", "System.")):
        raise InputError(f"PowerShell flattened `{path}`: save it with ConvertTo-Json -Depth 9")
