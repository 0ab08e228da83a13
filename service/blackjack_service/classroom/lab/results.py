"""Comparing who a program says has won with who has won, over all its deals together."""

import re
from functools import lru_cache
from typing import NamedTuple

from blackjack_service.classroom.lab.conduct import Conduct
from blackjack_service.classroom.lab.course import Ties, Winner, course_of, winner_of
from blackjack_service.classroom.lab.handout import Fault, Rule
from blackjack_service.classroom.lab.winners import Strength, Verdict, read_winner, sentences

_OUTCOMES: dict[Winner, str] = {
    "player": "that the player wins",
    "dealer": "that the dealer wins",
    "tie": "that it is a tie",
}
_MAX_LINE_LENGTH = 200
_CARDS = re.compile(r"\b(?:an? )?(?:\d+|ace|jack|queen|king|[ajqk])\b|[♠♥♦♣]|(?<=\w)e?s\b")
_BARE_RESULT = re.compile(r"\W*(sorry\W*)?(you|dealer|player|house) (win|lose)s?\W*", re.I)


class Result(NamedTuple):
    """A deal whose result is wrong or could not be read."""

    conduct: Conduct
    fault: Fault
    unread: str | None = None  # the line that seems to give the result
    is_accepted: bool = False  # the line is not understood, but is taken to give the right result


def judge_results(conducts: list[Conduct], ties: Ties) -> list[Result]:
    """The deals with a wrong or unreadable result. `conducts` must have no fault of their own."""
    always = _always_printed(conducts)
    endings = [[s for s in sentences(c.ending) if _shape(s) not in always] for c in conducts]
    winners = [winner_of(conduct.deal, ties) for conduct in conducts]
    # A sentence that is not understood counts as a result only if it is printed for one winner
    # alone, and never during play.
    seen_with: dict[str, set[Winner | None]] = {}
    for conduct, ending, winner in zip(conducts, endings, winners, strict=True):
        for sentence in ending:
            seen_with.setdefault(_shape(sentence), set()).add(winner)
        for shape in _printed_during_play(conduct):
            seen_with.setdefault(shape, set()).add(None)

    results = []
    for conduct, ending, winner in zip(conducts, endings, winners, strict=True):
        deal = conduct.deal
        verdict = read_winner("\n".join(ending), "player" if deal.dealer else "dealer")
        particular = [sentence for sentence in ending if seen_with[_shape(sentence)] == {winner}]
        if verdict.winner != winner:
            results.append(_result(conduct, winner, verdict, particular))
    if _may_guess([result.conduct for result in results]):
        return results
    return [result._replace(is_accepted=False) for result in results]


def _may_guess(doubtful: list[Conduct]) -> bool:
    """Whether the other results are read well enough to accept unknown wording as correct.

    The handout gives the wording for a dealer's bust, so every such result must be understood. So
    must all of the player's wins or all of the dealer's. Otherwise a program that swaps the two
    would pass.
    """
    deals = [conduct.deal for conduct in doubtful]
    misses_bust = any(course_of(deal)[-1].before.dealer.bust for deal in deals)
    return not misses_bust and not {"player", "dealer"} <= set(map(winner_of, deals))


@lru_cache(maxsize=1024)
def _shape(sentence: str) -> str:
    """A sentence without the cards, numbers and plurals that change from deal to deal."""
    shape = _CARDS.sub("", sentence.lower())
    return " ".join(re.findall(r"[^\W\d]+", shape)) or re.sub(r"[\s\d,]", "", shape)


def _always_printed(conducts: list[Conduct]) -> set[str]:
    """Farewells, scoreboards and the like, which say nothing of one game."""
    played = [conduct for conduct in conducts if conduct.deal.dealer]
    if len({winner_of(conduct.deal) for conduct in played}) < 2:
        return set()
    endings = [
        {_shape(s) for s in sentences(conduct.ending) if not _BARE_RESULT.fullmatch(s)}
        for conduct in played
    ]
    return set.intersection(*endings)


def _printed_during_play(conduct: Conduct) -> set[str]:
    events = conduct.transcript.events
    draws = [index for index, event in enumerate(events) if event.kind == "draw"]
    dealt = sum(step.action == "draw" for step in course_of(conduct.deal))
    before_last_card = events[: draws[dealt - 1] + 1]
    return {_shape(sentence) for e in before_last_card for sentence in sentences(e.printed)}


def _result(conduct: Conduct, winner: Winner, verdict: Verdict, particular: list[str]) -> Result:
    end = course_of(conduct.deal)[-1]
    player, dealer = end.player_total, end.dealer_total
    totals = f"With the player on {player} and the dealer on {dealer}"
    if end.before.hands[0].bust:
        rule, totals = Rule.BUST, f"With the player on {player}"
    elif end.before.dealer.bust:
        rule = Rule.DEALER_BUST
    else:
        rule = Rule.TIES if player == dealer else Rule.HIGHER_WINS
    expected = f"{totals} it should say {_OUTCOMES[winner]}"

    wrong = [claim for claim in verdict.claims if claim.winner != winner]
    # A "Sorry" or a "Well done" may be only part of a result that is worded in some other way.
    if wrong and (wrong[0].strength > Strength.MOOD or not particular):
        return Result(conduct, Fault(rule, f'{expected}, not "{wrong[0].sentence}"'))
    if particular:
        line = " ".join(particular)[:_MAX_LINE_LENGTH]
        fault = Fault(None, f'Cannot tell who has won from "{line}". {expected}.', is_doubt=True)
        return Result(conduct, fault, line, is_accepted=winner == "tie" or not wrong)
    last_line = conduct.ending.strip().rpartition("\n")[2][:_MAX_LINE_LENGTH]
    return Result(conduct, Fault(rule, f'Cannot tell who has won from "{last_line}". {expected}'))
