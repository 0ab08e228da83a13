"""The rules, as every kind of record stores them."""

import dataclasses
from functools import lru_cache
from typing import Any

from blackjack_service.rules.options import Rules
from blackjack_service.storage.repository import NewerRecordError


@lru_cache(maxsize=256)
def write_rules(rules: Rules) -> dict[str, Any]:
    """Omits options that have their default. Changing a default would change stored games."""
    values = ((option, getattr(rules, option.name)) for option in dataclasses.fields(rules))
    return {option.name: value for option, value in values if value != option.default}


_cached_rules = lru_cache(maxsize=256, typed=True)(Rules)


def read_rules(**options: Any) -> Rules:
    """The checksum has passed, so an unknown option or value comes from a later release."""
    try:
        return _cached_rules(**options)
    except (TypeError, ValueError) as error:
        raise NewerRecordError from error
