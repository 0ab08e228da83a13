"""Checking one program on every deal.

Where the handout can be read in two ways, the reading that fits the program best is used.
"""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from blackjack_service.classroom.lab import deals
from blackjack_service.classroom.lab.conduct import Conduct
from blackjack_service.classroom.lab.course import Ties
from blackjack_service.classroom.lab.deals import BONUS_DEALS, DEALS
from blackjack_service.classroom.lab.handout import Rule
from blackjack_service.classroom.lab.results import Result, judge_results
from blackjack_service.classroom.lab.transcript import Transcript
from blackjack_service.classroom.lab.trials import FatalError, Trials
from blackjack_service.classroom.processes import Launcher, Limits
from blackjack_service.classroom.submissions.submission import Submission, SubmissionError

OUTPUT_BYTES = 100_000  # in one deal

# Every deal needs these, so once one is broken the other deals would blame the wrong rules.
_BASIC_RULES = {Rule.RANGE, Rule.ONE_CARD, Rule.ASKS, Rule.SUM}
_MAX_NOTES = 3
_TIE_READINGS: dict[Ties, str] = {
    "push": "all tie",
    "dealer_unless_21": "dealer wins except at 21",
}


class Failure(NamedTuple):
    sentence: str
    rule: Rule | None = None
    transcript: Transcript | None = None  # None if the file could not be run


@dataclass
class Report:
    file: str
    status: Literal["pass", "fail", "unclear", "not run"]
    failures: list[Failure] = field(default_factory=list)  # the first for each rule
    bonus: bool = False
    bonus_failures: list[Failure] = field(default_factory=list)
    readings: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return self.status == "pass"


def check_program(submission: Submission, launcher: Launcher, *, seconds: float) -> Report:
    file = str(submission.path)
    try:
        with launcher.launch(submission, Limits(seconds, OUTPUT_BYTES)) as child:
            return _check(file, Trials(child))
    except SubmissionError as error:
        return Report(file, "not run", [Failure(str(error))])
    except FatalError as fatal:
        has_run = fatal.transcript.error and fatal.transcript.error.cause != "syntax"
        return Report(
            file, "fail", [Failure(str(fatal), None, fatal.transcript if has_run else None)]
        )


def _check(file: str, trials: Trials) -> Report:
    main = []
    for deal in (deal for deal in DEALS if not deal.has_player_ace):
        main.append(conduct := trials.play(deal, None))
        if conduct.fault and conduct.fault.rule in _BASIC_RULES:
            return Report(file, "fail", _failures(main, []))
    answers = trials.find_ace_answers()
    main += [trials.play(deal, answers) for deal in DEALS if deal.has_player_ace]
    bonus = [trials.play(deal, answers) for deal in BONUS_DEALS if answers]

    followed = [conduct for conduct in main + bonus if not conduct.fault]
    by_reading = {ties: judge_results(followed, ties) for ties in _TIE_READINGS}
    ties = min(by_reading, key=lambda reading: _count_faults(by_reading[reading]))
    results = by_reading[ties]

    report = Report(file, "pass", _failures(main, results), notes=_notes(results))
    if report.failures:
        is_unclear = all(r.unread for r in results) and not any(c.fault for c in main)
        report.status = "unclear" if is_unclear else "fail"
    # A fault of the main game shows in the bonus's deals too, and is reported once.
    broken = {failure.rule for failure in report.failures}
    if broken & {Rule.ACE_CHOICE, Rule.PLAYER_ACE}:
        return report
    report.bonus_failures = [f for f in _failures(bonus, results) if f.rule not in broken]
    has_crashed = any(conduct.fault and not conduct.fault.rule for conduct in bonus)
    report.bonus = bool(answers) and not report.bonus_failures and not has_crashed
    if report.passed:
        report.readings = {"equal totals": _TIE_READINGS[ties]} | _readings(trials, report.bonus)
    return report


def _count_faults(results: list[Result]) -> tuple[int, int]:
    return sum(not result.unread for result in results), len(results)


def _failures(conducts: list[Conduct], results: list[Result]) -> list[Failure]:
    """The first failure of each rule, in the order of the deals."""
    wrong = {r.conduct.transcript.deal: r.fault for r in results if not r.is_accepted}
    failures: dict[Rule | None, Failure] = {}
    for conduct in conducts:
        if fault := conduct.fault or wrong.get(conduct.transcript.deal):
            failures.setdefault(fault.rule, Failure(fault.sentence, fault.rule, conduct.transcript))
    return list(failures.values())


def _notes(results: list[Result]) -> list[str]:
    by_wording: dict[str, str] = {}
    for result in results:
        if result.is_accepted and result.unread:
            note = f"{result.fault.sentence} The line was taken to mean that."
            by_wording.setdefault(re.sub(r"\d+", "", result.unread), note)
    return list(by_wording.values())[:_MAX_NOTES]


def _readings(trials: Trials, has_bonus: bool) -> dict[str, str]:
    falling = trials.attempt(deals.FALLING_ACE, None).transcript
    falls = sum(event.kind == "draw" for event in falling.events) >= len(falling.deal.ranks)
    stands = trials.attempt(deals.PLAYER_21, None).stands_on_21
    readings = {
        "dealer's 11": "falls to 1" if falls else "stays 11",
        "player's 21": "stands" if stands else "asked again",
        "face cards": _face_card_reading(trials.attempt(deals.QUEEN, None).transcript),
    }
    if has_bonus:
        asked = trials.attempt(deals.BUSTING_ACE, None).fault
        readings["ace whose 11 busts"] = "asked about" if asked else "counts 1"
    return readings


def _face_card_reading(transcript: Transcript) -> str:
    """The queen is the deal's second card, and its only 12."""
    draws = [index for index, event in enumerate(transcript.events) if event.kind == "draw"]
    after_queen = "".join(event.printed for event in transcript.events[draws[1] + 1 : draws[2] + 1])
    if re.search(r"\b(queen|q)\b(?! to| for)", after_queen, re.I):
        return "by name"
    return "by rank" if re.search(r"\b12\b", after_queen) else "by value"
