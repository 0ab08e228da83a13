"""Counts, ramps and amounts, as they are typed in flags. The service checks the values."""

import math
import re
from collections.abc import Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from blackjack_schemas.counting import read_number
from blackjack_service.errors import InputError

_TAG = r"""["']?([^\s,;:="']+)["']?\s*[:=]\s*["']?([^\s,;:="']+)["']?[\s,;]*"""
_THOUSANDS = re.compile(r"\d{1,3}(,\d{3})+(\.\d*)?")
_RAMP_FILLER = re.compile(r"""["'{}]|\b(?:true count|count|tc|rc|at|units?)(?![a-z])""")
_COUNT = r"[+-]?\d+(?:\.0+)?"
# Only after a currency sign, and not before a colon, is a comma surely part of the bet.
_BET_IN_THOUSANDS = r"[$£€]\s*\d{1,3}(?:,\d{3})+(?![\d.]|\s*[:=])"
_RAMP_STEP = re.compile(
    rf"""\s*(?:
        (?:<=|≤|up\ to)\s*(?P<at_most>{_COUNT})
      | (?P<or_less>{_COUNT})\s*(?:-|(?:or|and)\ (?:less|lower|below|under))
      | (?:<|below|under)\s*(?P<below>{_COUNT})
      | (?:>|above|over)\s*(?P<above>{_COUNT})
      | (?P<first>{_COUNT})\s*(?:-|\.\.|to)\s*(?P<last>{_COUNT})
      | (?:>=|≥|from)?\s*(?P<start>{_COUNT})\s*(?:\+|(?:or|and)\ (?:more|higher|above|over|up))?
    )\s*[:=]\s*(?P<bet>{_BET_IN_THOUSANDS}|[$£€]?\s*[^\s,;:=]+)[\s,;]*""",
    re.VERBOSE,
)


class _Step(NamedTuple):
    """A ramp's entry. An end that was not written is None."""

    first: int | None
    last: int | None
    bet: float


def read_count(text: str) -> str | dict[str, Any]:
    """A system's name, or tags such as `5=1,A=-1`."""
    if not re.search("[:=]", text):
        return text
    listed = text.strip(" {}")
    tags = re.findall(_TAG, listed)
    if not tags or re.sub(_TAG, "", listed):
        raise InputError(f"--count {text!r} is not like hi-lo, or 5=1,A=-1")
    if len(dict(tags)) < len(tags):
        raise InputError(f"--count {text!r} gives one card twice")
    return {card: tag.replace("½", ".5") for card, tag in tags}


def read_ramp(text: str | None) -> dict[str, float] | None:
    """Reads `0:10,2:40` and `TC 0-1: $10, TC 2+: $40`, as the bet from each count up."""
    if text is None:
        return None
    listed = _RAMP_FILLER.sub("", _plain_dashes(text.lower())).strip()
    if not listed or _RAMP_STEP.sub("", listed):
        raise InputError(f"--ramp {text!r} is not like 0:10,2:40,4:100")
    steps = sorted(
        map(_read_step, _RAMP_STEP.finditer(listed)),
        key=lambda step: -math.inf if step.first is None else step.first,
    )
    for step, following in pairwise(steps):
        end = step.first if step.last is None else step.last
        if following.first is None or (end is not None and following.first <= end):
            raise InputError(f"--ramp {text!r} gives the bet for one count twice")
        if step.last is not None and following.first > step.last + 1:
            raise InputError(f"--ramp {text!r} gives no bet for a count of {step.last + 1}")
    # The lowest entry covers all the counts below it, so `<=1` can stand at 1.
    return {str(step.last if step.first is None else step.first): step.bet for step in steps}


def write_ramp(ramp: Mapping[int, float]) -> str:
    return ",".join(f"{count}:{bet:.12g}" for count, bet in ramp.items())


def _read_step(found: re.Match[str]) -> _Step:
    bet = read_amount(found["bet"], "--ramp", "40")
    written = found.groupdict()
    counts = {form: int(float(n)) for form, n in written.items() if n and form != "bet"}
    match counts:
        case {"at_most": last} | {"or_less": last}:
            return _Step(None, last, bet)
        case {"below": count}:
            return _Step(None, count - 1, bet)
        case {"above": count}:
            return _Step(count + 1, None, bet)
        case {"first": first, "last": last}:
            return _Step(min(first, last), max(first, last), bet)
    return _Step(counts["start"], None, bet)


def read_spread(text: str) -> dict[str, float]:
    """Reads 10-120, $10 to $120 and 10:120."""
    ends = re.split(r"-|:|\.\.|to", _plain_dashes(text.lower()))
    if len(ends) != 2 or not all(end.strip() for end in ends):
        raise InputError(f"--spread {text!r} is not the least and the most to bet, like 10-120")
    least, most = (read_amount(end.strip(), "--spread", "10") for end in ends)
    return {"min": least, "max": most}


def read_amount(text: str, option: str, example: str) -> float:
    """Reads 10000, 1e4, 10,000 and $10,000."""
    digits = text.strip(" $£€")
    amount = read_number(digits.replace(",", "") if _THOUSANDS.fullmatch(digits) else digits)
    if not math.isfinite(amount):
        raise InputError(f"{option} {text!r} is not a number like {example}")
    return amount


def read_leave_below(text: str) -> int:
    count = read_number(_plain_dashes(text))
    if not count.is_integer():
        raise InputError(f"--leave-below {text!r} is not a whole count like -1")
    return int(count)


def read_risk(text: str) -> float:
    risk = _read_share(text, "--risk", "5% or 0.05")
    if not 0 < risk < 1:
        raise InputError(f"--risk {text!r} is not above 0 and below 100%. Write it like 5% or 0.05")
    return risk


def read_penetration(text: str, decks: int | None) -> float:
    """Reads 0.75, 75%, 3/4, and 4.5/6: the decks dealt, out of those in the shoe."""
    fraction = re.fullmatch(r"(.+?)(?:/| out of | of )(.+?)(?: ?decks?)?", text.strip().lower())
    if not fraction:
        return _read_share(text, "--penetration", "0.75, 75% or 4.5/6")
    dealt, whole = (read_amount(part, "--penetration", "4.5/6") for part in fraction.groups())
    if not 0 <= dealt < whole:
        raise InputError(f"--penetration {text!r} is not a part of the shoe, like 4.5/6")
    counts_decks = not dealt.is_integer() or "deck" in text.lower()
    if counts_decks and decks and whole != decks:
        raise InputError(
            f"--penetration {text!r} is for {whole:g} decks, but these rules have {decks}. "
            f"Add --rule decks={whole:g}, or write a share such as 75%"
        )
    return round(dealt / whole, 12)


def _read_share(text: str, option: str, example: str) -> float:
    """Reads 0.75 and 75%."""
    number, percent, rest = text.strip().partition("%")
    share = read_amount(number + rest, option, example)
    return round(share / 100, 12) if percent else share


def _plain_dashes(text: str) -> str:
    return re.sub("[‐-―−]", "-", text)
