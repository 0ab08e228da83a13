"""Reading a program's questions.

Where a question stands in the game mostly decides its answer. Wording is read only to recognise
the extras that students add, such as a pause or a name.
"""

import re
from functools import lru_cache

PLAYER_NAME = "Sam"

# A program prints the same few texts in every deal.
_cached = lru_cache(maxsize=256)

_PAUSE = re.compile(
    r"\b(press|hit|push|tap|click)\W+(the\W+)?(enter|return)\b|any (key|button)"
    r"|\b(enter|return)\W+to (continue|go on|proceed|see|reveal|start|begin|exit|quit|deal|draw)"
    r"|[\[(<](enter|return)[\])>]|^\W*(continue|next|enter)\W*\.\.\.\W*$"
)
_OFFERS_CHOICE = re.compile(r"\b(y|n|yes|no|11|answer|choice|and press|then press)\b")
_NEW_GAME = re.compile(
    r"\b(play|try|go) again|\breplay|\brematch|\brestart"
    r"|\b(another|new|next|one more) (game|round|hand)|^\W*again\b"
)
_ANOTHER_CARD = re.compile(
    r"\b(another|more|extra|next|new|a) cards?\b[^.!:]*(\?|\by\b)|\banother (card|one)\W*$"
    r"|\b(hit|twist|draw|another|card)( me| again)?\W*(\?|\by\b|or st)"
)
_ACE_VALUE = re.compile(
    r"\b(1|one)\W+or\W+(an? |as |for )*(11|eleven)\b|\b(11|eleven)\W+or\W+(an? |as )*(1|one)\b"
    r"|\b1 ?/ ?11\b|\bace\b.*(\b(11|eleven|high|low|worth|value)\b.*\?|\b(value|worth)\W*$)"
)
_ONE_OR_11 = re.compile(r"\b1 ?(or|/) ?(an )?11\b|\b11 ?(or|/) ?(a )?1\b")
_OTHER_KEYS = re.compile(r"(?<![\w'’])[b-z2](?![\w'’])|\b(yes|one|eleven|high|low|for|0)\b")
_SAYS_NO = re.compile(r"\b(y|yes)\b.*\b(n|no)\b")
_OPENING_ANSWERS = (
    (r"\bname\b|who are you|call you", PLAYER_NAME),
    (r"\by\b", "y"),
    (r"\byes\b", "yes"),
    (r"\b(bet|wager|chips|money|stake|how much)\b", "10"),
    (r"\bage\b|how old", "30"),
    (r"how many|\b1\b", "1"),
)
_USUAL_ANSWERS = ("y", "1", "yes", "10", "100", "", "play", "start", "p", "s", "n")
_WORDS_FOR_ACES = ("y", "n", "yes", "no", "one", "eleven", "high", "low", "h", "l")


@_cached
def _last_lines(text: str, count: int) -> str:
    lines = [line.strip()[-300:] for line in text.lower().splitlines() if re.search(r"\w", line)]
    return " ".join(lines[-count:])


def last_line(text: str) -> str:
    return text.strip().rpartition("\n")[2]


def is_pause(text: str) -> bool:
    prompt = _last_lines(text, 1)
    return bool(_PAUSE.search(prompt)) and not _OFFERS_CHOICE.search(prompt)


@_cached
def offers_new_game(text: str) -> bool:
    return bool(_NEW_GAME.search(_question(text)))


@_cached
def offers_card(text: str) -> bool:
    is_offer = bool(_ANOTHER_CARD.search(_question(text)))
    return is_offer and not offers_new_game(text) and not asks_ace_value(text)


@_cached
def asks_ace_value(text: str) -> bool:
    question = _question(text)
    return bool(_ACE_VALUE.search(question)) and not re.search(r"\b(another|hit)\b", question)


def _question(text: str) -> str:
    """The last line, with the one before it if the last only says what to type."""
    last = _last_lines(text, 1)
    only_instructs = "?" not in last and (_SAYS_NO.search(last) or len(last.split()) <= 3)
    return _last_lines(text, 2) if only_instructs else last


def same_question(text: str, other: str) -> bool:
    return re.sub(r"\d+", "", _question(text)) == re.sub(r"\d+", "", _question(other))


@_cached
def answer_to_extra(text: str, *, has_stood: bool) -> str | None:
    """The answer to a question outside the game, or None if the question may be part of it."""
    if is_pause(text):
        return ""
    prompt = re.split(r"[.!] ", _last_lines(text, 1))[-1]
    if offers_new_game(text) or asks_ace_value(text) or (offers_card(text) and not has_stood):
        return None
    if re.search(r"\b(ready|reveal|see (the|who))\b", prompt):
        return "y"
    if _OFFERS_CHOICE.search(prompt):
        return None
    if re.search(r"\bname\b", prompt):
        return PLAYER_NAME
    return "10" if re.search(r"\b(bet|wager|how much|how many chips)\b", prompt) else None


def opening_answers(text: str) -> list[str]:
    """Answers to a question before the first card, likeliest first."""
    if is_pause(text):
        return ["", *_USUAL_ANSWERS]
    prompts = (_last_lines(text, 1), _last_lines(text, 4))
    likely = [answer for p in prompts for words, answer in _OPENING_ANSWERS if re.search(words, p)]
    quoted = re.findall(r"""\b(?:type|enter) ['"](\w+)['"]""", prompts[0])
    return list(dict.fromkeys([*quoted, *likely, *_USUAL_ANSWERS]))


def ace_answers(text: str, value: int) -> list[str]:
    """Answers that may choose this value, likeliest first. The handout leaves the wording open."""
    prompt = _last_lines(text, 4)
    if _ONE_OR_11.search(_question(text)) and not _OTHER_KEYS.search(_question(text)):
        return [str(value)]  # any other answer that worked would hide a fault
    offered = re.findall(r"(?<![\w'’])\w(?![\w'’])", prompt)  # a menu's letters or digits
    spelled = [word for word in _WORDS_FOR_ACES if re.search(rf"\b{word}\b", prompt)]
    candidates = [*spelled, *offered, *(word.upper() for word in offered), *_WORDS_FOR_ACES]
    numbers = ["1"] if value == 1 else ["11", "1"]
    return list(dict.fromkeys([*numbers, *candidates]))
