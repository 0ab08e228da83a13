"""The rules, as every kind of record holds them."""

import dataclasses
from functools import lru_cache
from typing import Any

from blackjack_service.rules.options import Rules


@lru_cache(maxsize=256)
def write_rules(rules: Rules) -> dict[str, Any]:
    """Only those that differ from the defaults, which never change."""
    values = ((option, getattr(rules, option.name)) for option in dataclasses.fields(rules))
    return {option.name: value for option, value in values if value != option.default}


read_rules = lru_cache(maxsize=256)(Rules)
