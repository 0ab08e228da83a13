"""The two comment lines that say which rules and count a plays file is for."""

import dataclasses
import re
from collections.abc import Iterator

from blackjack_schemas import Rules
from blackjack_schemas.counting import COUNTS, Tags, read_count
from blackjack_service.formats.text import tidy
from blackjack_service.rules.options import PRESETS

_HEADER_LINE = re.compile(r"""^["' \t]*#[ \t]*(rules|count)[ \t]*:(.*)""", re.I | re.M)
_BETWEEN_ITEMS = re.compile(r'[,;\t"]')  # a spreadsheet may have split or quoted the line


def write_header(rules: Rules, count: Tags | str) -> list[str]:
    """The rules are written as the nearest preset, and the options that differ from it."""
    changes = {
        preset: [
            f"{option}={_spell(getattr(rules, option))}"
            for option, value in dataclasses.asdict(options).items()
            if getattr(rules, option) != value
        ]
        for preset, options in PRESETS.items()
    }
    nearest = min(changes, key=lambda preset: len(changes[preset]))
    return [
        f"# Rules: {', '.join([nearest, *changes[nearest]])}",
        f"# Count: {_count_name(read_count(count))}",
    ]


def header_notes(text: str, rules: Rules, count: Tags | None) -> Iterator[str]:
    """Where the header differs from what is being played. Free text there is just a comment."""
    for subject, rest in _HEADER_LINE.findall(text):
        items = [item for item in map(tidy, _BETWEEN_ITEMS.split(rest)) if item]
        if not items:
            continue
        if subject.lower() == "rules":
            yield from _rules_notes(items, rules)
        elif count and (stated := _read_stated_count(items)) and stated != count:
            yield (
                f"these plays are for the count {_count_name(stated)}, not {_count_name(count)}. "
                "`blackjack indices` writes plays for any count"
            )


def _rules_notes(items: list[str], rules: Rules) -> Iterator[str]:
    preset, *changes = items
    if preset not in PRESETS:
        return
    stated = {name: _spell(value) for name, value in dataclasses.asdict(PRESETS[preset]).items()}
    for change in changes:
        name, equals, value = change.partition("=")
        option = "_".join(name.replace("-", " ").split())
        if equals and option in stated and value.isprintable():
            # `tidy` has turned the underscores of a value such as `dealer_unless_21` into spaces.
            stated[option] = " or ".join("_".join(one.split()) for one in value.split(" or "))
    played = {option: _spell(getattr(rules, option)) for option in stated}
    differing = [option for option in stated if played[option] not in stated[option].split(" or ")]
    if differing:
        theirs = ", ".join(f"{option}={stated[option]}" for option in differing)
        ours = ", ".join(f"{option}={played[option]}" for option in differing)
        yield (
            f"these plays are for the rules {theirs}, not {ours}. "
            "`blackjack indices` writes plays for any rules"
        )


def _read_stated_count(items: list[str]) -> Tags | None:
    tags = {card.strip(): tag for card, _, tag in (item.partition("=") for item in items)}
    try:
        return read_count(tags if "=" in items[0] else items[0])
    except ValueError:
        return None


def _count_name(count: Tags) -> str:
    names = [name for name, tags in COUNTS.items() if tags == count]
    return names[0] if names else ",".join(f"{card}={tag}" for card, tag in count.items())


def _spell(value: object) -> str:
    """An option's value as `--rule` takes it."""
    return "null" if value is None else str(value).lower()
