"""Reading what the user gives on the command line."""

import re
import sys
from pathlib import Path

from blackjack_service.errors import InputError

MAX_FILE_BYTES = 4 << 20
_VALUE_AND_COUNT = re.compile(r"""(.+?)["']?[:=]["']?(\d{1,3})""")
_FLAG_WORDS = {"yes": True, "on": True, "no": False, "off": False}
_NULL_WORDS = {  # besides `null` itself
    "decks": ("none", "endless", "infinite"),
    "charlie": ("none", "off", "no", "false"),
}


def read_rules(settings: list[str] | None) -> dict[str, object]:
    """The service checks the values; it reads `2` and `true` as text too."""
    rules: dict[str, object] = {}
    for setting in (one for group in settings or () for one in group.split(",")):
        option, equals, value = (part.strip().lower() for part in _text(setting).partition("="))
        if not equals:
            raise InputError(f"--rule {setting!r} is not like decks=2")
        is_null = value == "null" or value in _NULL_WORDS.get(option, ())
        rules[option.replace("-", "_")] = None if is_null else _FLAG_WORDS.get(value, value)
    return rules


def read_cards(cards: str | None) -> list[str] | None:
    if cards is None:
        return None
    listed = _text(cards).strip(" []")
    written = re.split("[,;]", listed) if re.search("[,;]| of ", listed) else listed.split()
    return [card.strip(" \"'") for card in written if card.strip()]


def read_removed(options: list[str] | None) -> list[str] | None:
    """The service checks the cards."""
    cards: list[str] = []
    for option in options or ():
        for entry in read_cards(re.sub(r"\s*([:=])\s*", r"\1", option.strip(" {}"))) or ():
            if given := _VALUE_AND_COUNT.fullmatch(entry):
                cards += ["A" if given[1] == "11" else given[1]] * int(given[2])
            elif re.search("[:=]", entry):
                raise InputError(f"--removed {entry!r} is not a value and a count, as in 5=2")
            else:
                cards.append(entry)
    return cards or None


def _text(argument: str) -> str:
    return argument.encode(errors="replace").decode()


def read_file(name: str) -> bytes:
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from None
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"{name} is over {MAX_FILE_BYTES >> 20} MiB, far more than is needed")
    return content
