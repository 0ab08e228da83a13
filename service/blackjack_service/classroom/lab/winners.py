"""Reading who a program says has won.

Each clause is read alone. The most direct kind of statement decides: "You win" outweighs "It's a
tie", which outweighs "Dealer busts", which outweighs "Congratulations".
"""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from blackjack_service.classroom.lab.course import Winner
from blackjack_service.classroom.lab.questions import PLAYER_NAME


class Strength(IntEnum):
    MOOD = 1
    REASON = 2  # a bust, or a higher total
    UNNAMED = 3  # a win or a loss that names nobody
    TIE = 4
    NAMED = 5


class Claim(NamedTuple):
    strength: Strength
    winner: Winner
    sentence: str


class Verdict(NamedTuple):
    claims: list[Claim]  # only those with the greatest strength

    @property
    def winner(self) -> Winner | None:
        """None if there is no claim, or if the claims disagree."""
        winners = {claim.winner for claim in self.claims}
        return winners.pop() if len(winners) == 1 else None

    @property
    def is_outright(self) -> bool:
        return any(claim.strength > Strength.REASON for claim in self.claims)


_OTHER: dict[Winner, Winner] = {"player": "dealer", "dealer": "player", "tie": "tie"}
_PLAYER = rf"you|your|yours|youre|youve|u|ya|players?|users?|human|{PLAYER_NAME.lower()}s?"
_DEALER = (
    r"dealers?|delaer|dealor|houses?|computers?|cpu|comp|pc|bank|banker|casino|croupier|opponents?"
    r"|bot|ai|machine|he|she|i|me"
)
_PARTY = rf"\b(?:(?P<player>{_PLAYER})|(?P<dealer>{_DEALER}))\b"
_WINS = (
    r"wins?|won|winner|victory|victorious|prevails?|triumphs?|champion|on top|winning hand"
    r"|(?:takes?|took) (?:it|this|your|the (?:pot|round|hand|game|money))"
)
_LOSES = r"loo?ses?|lost|loo?ser|loss|defeat(?:ed)?|beaten"
_BEATS = r"beats?|beaten|defeat(?:s|ed)?|outscore[sd]?|bested|tops|got(?= you\b)"
_BUSTS = r"bust(?:s|ed)?|(?:over|above|exceed(?:s|ed)?) 21|(?:went|gone|goes) over|too high"
_HIGHER = r"higher|closer|greater|bigger|better(?! luck)|more than|more points"
_LOWER = r"lower|less than|smaller|fewer"

_TIE = re.compile(
    r"\b(?:tie[ds]?|push(?:e[ds])?|stand ?off|stalemate|deadlock|dead heat|equal(?! to \d)"
    r"|(?:a|is|its) drawn?|drawn game|dr[ae]w with|and the \w+ drew$|"
    r"(?:are|re|were|its|all|breaks?|broke|dead) even"
    r"|match(?:ed|es)|both (?:have|had|got)|(?:are|all) (?:level|square)"
    r"|the same|same (?:total|score|value|hand|number|points))\b"
    r"|^(?:game |result |you |we |you both |both )?(?:draw|drew|even)(?: game| match| at \d+)?$"
)
_NO_WINNER = re.compile(
    r"\b(?:nobody|no ?one|no body|neither|none)\b.*\b(?:wins?|won|winner|loses?)\b"
    r"|\bno winners?\b|\bwinner (?:is )?(?:none|nobody|no one|tie|draw)\b"
    r"|\b(?:win|won) or (?:lose|lost)\b|\b(?:both|everyone|everybody) (?:\w+ )?(?:wins?|won)\b"
)
# The winner is named after the verb.
_AWARDS = (
    re.compile(rf"\bwinner (?:\w+ ){{0,4}}?(?:is|was) (?:the )?{_PARTY}"),
    re.compile(rf"^(?:\w+ )?winner (?:the )?{_PARTY}(?! (?:{_LOSES}|{_BUSTS}|ha[sd]))"),
    re.compile(rf"\b(?:(?:go|goes|went) to|(?:win|victory) (?:for|to)) (?:the )?{_PARTY}"),
    re.compile(r"\b(?:round|hand|game|pot|win|victory) is (?:(?P<player>yours)|(?P<dealer>mine))"),
    re.compile(rf"\b(?:(?:won|beaten|beat|defeated) by|(?:loses?|lost) to) (?:the )?{_PARTY}"),
)
_BEATEN = re.compile(rf"\b(?:{_BEATS}) (?:the )?{_PARTY}(?! (?:{_WINS}|{_LOSES}))")
_VERB = re.compile(
    rf"\b(?:(?P<wins>{_WINS})|(?P<loses>{_LOSES})|(?P<beats>{_BEATS})|(?P<busts>{_BUSTS})"
    rf"|(?P<higher>{_HIGHER})|(?P<lower>{_LOWER}))\b"
)
_SUBJECT = re.compile(rf"(?P<object>\b(?:than|to|against|by|with|from|of|vs) (?:the )?)?{_PARTY}")
_NEGATION = re.compile(
    r"\b(?:not|no|never|didnt|dont|doesnt|cant|couldnt|havent|hasnt|isnt|failed)\b"
)
_HYPOTHETICAL = re.compile(
    r"\b(?:if|unless|except|would|could|should|might|maybe|will|youll|hope|try|who|whoever|always"
    r"|next time|normally|usually|almost|nearly|(?<!failed )to (?:win|beat)|so far)\b"
)
_GOOD_MOOD = re.compile(
    r"\b(?:congrat\w*|well done|(?:good|nice|great) job|hooray|yay|woo+ ?hoo+)\b"
)
_BAD_MOOD = re.compile(r"\b(?:sorry|better luck|too bad|(?:bad|hard|tough) luck|unlucky)\b")

# Counts of games on a scoreboard, a flag that is off, and a stake that is returned.
_NOT_A_RESULT = re.compile(
    r"\b(?:wins|won|losses|lost|ties|tied|draws|pushes) ?[:=] ?[01]\b"
    r"|\b(?:won|lost|tied) [01](?= (?:game|round|hand|time|and|out|of)|[,.!]|$)"
    r"|(?<!player )\b[01] (?:wins?|loss(?:es)?|ties?|draws?|push(?:es)?)\b"
    r"|\b(?:wins?|won|lost|loses?|bust(?:s|ed)?|tie[ds]?|push|draw)\W*[:=?|] *(?:false|no)\W*$"
    r"|\b(?:wins?|won) (?:your|the) \w+ back\b|\bwin (?:them|em) all\b"
)
_WINNER_ON_NEXT_LINE = re.compile(r"(winner(?: is)?)\s*(?::|\.\.+|-+>?|=+>?)[\s.]*", re.I)
_WINNER_IN_NEXT_CELL = re.compile(
    rf"(winner)\W+(?=(?:the )?(?:{_PLAYER}|{_DEALER}|none|tie)\W*$)", re.I | re.M
)
_SPACED_LETTERS = re.compile(r"\b(?:[a-z] ){2,}[a-z]\b")
_JOINED_WORDS = re.compile(r"\b(you|dealer|player|house)(?=win|won|los|bust)")
_MAX_SENTENCE_LENGTH = 300


@lru_cache(maxsize=256)  # a program prints the same few texts in every deal
def sentences(text: str) -> tuple[str, ...]:
    for label in (_WINNER_ON_NEXT_LINE, _WINNER_IN_NEXT_CELL):
        text = label.sub(r"\1 ", text)
    pieces = re.split(r"(?<=[.!?])\s+|[\r\n]+", text)
    return tuple(piece.strip()[:_MAX_SENTENCE_LENGTH] for piece in pieces if piece.strip())


def read_winner(text: str, wins_by_bust: Winner) -> Verdict:
    """`wins_by_bust` is the winner if the text says "Bust!" without saying who."""
    claims = [
        Claim(strength, winner, sentence)
        for sentence in sentences(text)
        for strength, winner in _claims_in(sentence, wins_by_bust)
    ]
    strongest = max((claim.strength for claim in claims), default=None)
    return Verdict([claim for claim in claims if claim.strength == strongest])


@lru_cache(maxsize=1024)
def _claims_in(sentence: str, wins_by_bust: Winner) -> tuple[tuple[Strength, Winner], ...]:
    return tuple(_read_sentence(sentence, wins_by_bust))


def _read_sentence(sentence: str, wins_by_bust: Winner) -> Iterator[tuple[Strength, Winner]]:
    text = _NOT_A_RESULT.sub(",", re.sub("['’`]", "", sentence.lower()))
    text = _SPACED_LETTERS.sub(lambda letters: letters[0].replace(" ", ""), text)
    subject: Winner | None = None
    for piece in re.split(r"[,;.!?|()—–]| -+ |\b(?:but|so|because|since)\b", text):
        clause = _JOINED_WORDS.sub(r"\1 ", " ".join(re.findall(r"[^\W\d_]+|\d+", piece)))
        if hypothetical := _HYPOTHETICAL.search(clause):
            # "Sorry you lose try again" is a result, but "The dealer would win" is not.
            yield from _read_mood(clause)
            if hypothetical[0] == "if":
                return
            if hypothetical[0] in ("unless", "except"):  # the clause states a rule
                continue
            clause = clause[: hypothetical.start()]
        # In "Dealer has 20, wins", the subject carries over. In "Dealer has 18, win!" it does not.
        carried = subject if re.match(r"(and )?(wins|loses|busts)\b", clause) else None
        yield from _read_clause(clause, carried, wins_by_bust)
        subject = _last_subject(clause) or subject


def _read_clause(
    clause: str, carried: Winner | None, wins_by_bust: Winner
) -> Iterator[tuple[Strength, Winner]]:
    yield from _read_mood(clause)
    if _NO_WINNER.search(clause):
        yield Strength.NAMED, "tie"
        return
    if (tie := _TIE.search(clause)) and not _is_negated(clause[: tie.start()]):
        yield Strength.TIE, "tie"
    for pattern in _AWARDS:
        if (award := pattern.search(clause)) and not _is_negated(clause[: award.start()]):
            yield Strength.NAMED, _party(award)
            return
    if (beaten := _BEATEN.search(clause)) and not _is_negated(clause[: beaten.start()]):
        yield Strength.NAMED, _OTHER[_party(beaten)]
        return
    for verb in _VERB.finditer(clause):
        before = clause[: verb.start()]
        subject = _last_subject(before) or carried
        if claim := _read_verb(verb, subject, before, wins_by_bust):
            yield claim


def _read_verb(
    verb: re.Match[str], subject: Winner | None, before: str, wins_by_bust: Winner
) -> tuple[Strength, Winner] | None:
    kind = verb.lastgroup
    if _is_negated(before):
        did_not_win = subject and kind in ("wins", "beats")
        return (Strength.REASON, _OTHER[subject]) if subject and did_not_win else None
    if kind == "beats" and re.search(r"\b(got|were|was|been|are) $", before):
        kind = "loses"
    if subject:
        strength = Strength.NAMED if kind in ("wins", "loses", "beats") else Strength.REASON
        return strength, subject if kind in ("wins", "beats", "higher") else _OTHER[subject]
    if kind == "busts":
        return Strength.REASON, wins_by_bust
    # "Winner!" speaks to the player, but "Bob wins" speaks of someone unknown.
    speaks_to_player = re.fullmatch(
        r"((an?|its|thats|is|big|game|result|outcome|winner) )*", before
    )
    if kind in ("wins", "loses") and speaks_to_player and verb[0] not in ("wins", "loses"):
        return Strength.UNNAMED, "player" if kind == "wins" else "dealer"
    return None


def _read_mood(clause: str) -> Iterator[tuple[Strength, Winner]]:
    if _GOOD_MOOD.search(clause):
        yield Strength.MOOD, "dealer" if "to the dealer" in clause else "player"
    if _BAD_MOOD.search(clause):
        yield Strength.MOOD, "dealer"


def _is_negated(before: str) -> bool:
    """A negation counts only after the subject, so "oh no you lose" is not negated."""
    after_subject = re.split(rf"{_PARTY}|\band\b", before)[-1]
    return bool(_NEGATION.search(" ".join(after_subject.split()[-3:])))


def _last_subject(words: str) -> Winner | None:
    subjects = [match for match in _SUBJECT.finditer(words) if not match["object"]]
    return _party(subjects[-1]) if subjects else None


def _party(match: re.Match[str]) -> Winner:
    return "player" if match["player"] else "dealer"
