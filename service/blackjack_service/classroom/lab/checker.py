"""Checking one program on every deal.

Where the handout can be read in two ways, the reading that fits the program best is used.
"""

import re
from collections.abc import Iterable

from blackjack_service.classroom.lab import deals
from blackjack_service.classroom.lab.basics import explain_first_deal
from blackjack_service.classroom.lab.conduct import Conduct
from blackjack_service.classroom.lab.course import Ties
from blackjack_service.classroom.lab.deals import BONUS_DEALS, DEALS, Deal
from blackjack_service.classroom.lab.findings import BASIC_RULES, first_failures, kept_rules
from blackjack_service.classroom.lab.handout import CARD_RANGE, Fault, Rule
from blackjack_service.classroom.lab.readings import TIE_READINGS, play_soft_deals, readings_of
from blackjack_service.classroom.lab.report import Failure, Report
from blackjack_service.classroom.lab.results import Result, judge_results
from blackjack_service.classroom.lab.trials import FatalError, Trials
from blackjack_service.classroom.processes import Launcher, Limits
from blackjack_service.classroom.submissions import source
from blackjack_service.classroom.submissions.submission import Submission

OUTPUT_BYTES = 100_000  # in one deal
_MAX_NOTES = 3


def check_program(submission: Submission, launcher: Launcher, *, seconds: float) -> Report:
    if submission.problem or not submission.main:
        return Report(submission, [Failure(Fault(None, str(submission.problem)))])
    functions = source.count_functions(submission.main, submission.files.values())
    report = Report(submission, functions=functions)
    try:
        with launcher.launch(submission, Limits(seconds, OUTPUT_BYTES)) as child:
            trials = Trials(child)
            first = explain_first_deal(trials.play(deals.LOW_CARDS, None), trials.record)
            report.notes = _seed_notes(first, source.constants(submission.main))
            _check(report, trials, first)
    except FatalError as fatal:
        report.failures = [Failure(Fault(None, str(fatal)), fatal.excerpt)]
    return report


def _check(report: Report, trials: Trials, first: Conduct) -> None:
    if first.wrong_range and first.fault:  # its numbers may not be ranks at all
        report.failures = [Failure(first.wrong_range, first.excerpt)]
        return
    has_started = any(event.call for event in first.transcript.events)
    main, possible = [first], _possible_deals(first)
    for deal in (deal for deal in DEALS[1:] if deal in possible and not deal.has_player_ace):
        if not has_started or (main[-1].fault and main[-1].fault.rule in BASIC_RULES):
            report.failures = first_failures(main, [])
            return
        main.append(trials.play(deal, None))

    has_aces = deals.FIRST_ACE in possible  # it has ranks 1 and 10
    answers = trials.find_ace_answers() if has_aces else None
    with_aces = [trials.play(deal, answers) for deal in DEALS if deal.has_player_ace and has_aces]
    main += with_aces + (play_soft_deals(trials) if has_aces else [])
    bonus = [trials.play(deal, answers) for deal in BONUS_DEALS if answers]
    ties, results = _best_reading_of_ties([c for c in main + bonus if not c.fault])

    report.failures = first_failures(main, results)
    broken = {failure.fault.rule for failure in report.failures}
    # A fault of the main game shows in the bonus's deals too, and is reported once.
    if not broken & {Rule.BONUS, Rule.PLAYER_ACE}:
        of_bonus = first_failures(bonus, results)
        report.bonus_failures = [each for each in of_bonus if each.fault.rule not in broken]
        report.lacks_bonus = not answers and any(not conduct.fault for conduct in with_aces)
    report.kept = kept_rules(main + bonus, results, broken)
    report.notes += _wording_notes(results)
    if report.passed:
        report.readings = readings_of(trials, main, ties, has_bonus=report.bonus)


def _possible_deals(first: Conduct) -> set[Deal]:
    """Those that a program with a wrong range could still draw."""
    ranges = [e.call.card_range for e in first.transcript.events if e.call] or [CARD_RANGE]
    low, high = max(low for low, _ in ranges), min(high for _, high in ranges)
    if high not in (13, 14):  # then an 11 may stand for something other than a jack
        high = min(high, 10)
    return {deal for deal in DEALS if low <= min(deal.ranks) and max(deal.ranks) <= high}


def _best_reading_of_ties(followed: list[Conduct]) -> tuple[Ties, list[Result]]:
    def faults(reading: tuple[Ties, list[Result]]) -> tuple[int, int]:
        return sum(not result.unread for result in reading[1]), len(reading[1])

    return min(((ties, judge_results(followed, ties)) for ties in TIE_READINGS), key=faults)


def _wording_notes(results: Iterable[Result]) -> list[str]:
    by_wording: dict[str, str] = {}
    for result in results:
        if result.is_accepted and result.unread:
            note = f"{result.fault.sentence} The line was taken to mean that."
            by_wording.setdefault(re.sub(r"\d+", "", result.unread), note)
    return list(by_wording.values())[:_MAX_NOTES]


def _seed_notes(conduct: Conduct, constants: set[str]) -> list[str]:
    """A seed that is not written in the program comes from the clock, or from the player."""
    run = conduct.transcript.run
    typed = {answer.text for answer in run.answers}
    fixed = [seed for _, seed in run.seeds if seed in constants and seed.strip("'") not in typed]
    note = "It calls random.seed({}), so it deals the same cards every time. Remove that call."
    return [note.format(seed) for seed in fixed[:1]]
