"""Checking one program on every deal.

Where the handout can be read in two ways, the reading that fits the program best is used.
"""

import re
from collections.abc import Iterable

from blackjack_service.classroom.lab import deals
from blackjack_service.classroom.lab.basics import explain_first_deal
from blackjack_service.classroom.lab.conduct import Conduct
from blackjack_service.classroom.lab.course import Ties
from blackjack_service.classroom.lab.deals import BONUS_DEALS, DEALS, SOFT_DEALS, Deal
from blackjack_service.classroom.lab.handout import CARD_RANGE, Fault, Rule
from blackjack_service.classroom.lab.readings import TIE_READINGS, play_soft_deals, readings_of
from blackjack_service.classroom.lab.report import Failure, Report
from blackjack_service.classroom.lab.results import Result, judge_results
from blackjack_service.classroom.lab.trials import FatalError, Trials
from blackjack_service.classroom.processes import Launcher, Limits
from blackjack_service.classroom.submissions import source
from blackjack_service.classroom.submissions.submission import Submission

OUTPUT_BYTES = 100_000  # in one deal

# Every deal needs these, so once one is broken the other deals would blame the wrong rules.
_BASIC_RULES = {Rule.RANGE, Rule.ONE_CARD, Rule.ASKS, Rule.SUM}
_RESULT_RULES = {Rule.BUST, Rule.DEALER_BUST, Rule.HIGHER_WINS, Rule.TIES}
_DEALER_RULES = {Rule.DEALER_DRAWS, Rule.DEALER_AHEAD, Rule.DEALER_STANDS, Rule.DEALER_ACE}
# A rule is not checked while one that it depends on is broken.
_DEPENDS_ON = {
    Rule.DEALER_AHEAD: {Rule.DEALER_DRAWS},
    Rule.NOT_BUST: {Rule.DEALER_DRAWS},
    Rule.TIES: {Rule.HIGHER_WINS},
    Rule.DEALER_ACE_LATER: {*_DEALER_RULES, Rule.DEALER_BUST, Rule.HIGHER_WINS},
}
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
    if first.wrong_range and (first.fault or first.unshown):  # its numbers may not be ranks at all
        # Beside calls with the right range, the others may only choose a message.
        is_mixed = any(call.card_range == CARD_RANGE for call in first.transcript.run.calls)
        report.failures = (
            _failures([first.lost()], [])
            if is_mixed
            else [Failure(first.wrong_range, first.excerpt)]
        )
        return
    has_started = any(event.call for event in first.transcript.events)
    main, possible = [first], _possible_deals(first)
    for deal in (deal for deal in DEALS[1:] if deal in possible and not deal.has_player_ace):
        if not has_started or (main[-1].fault and main[-1].fault.rule in _BASIC_RULES):
            report.failures = _failures(main, [])
            return
        main.append(trials.play(deal, None))

    has_aces = deals.FIRST_ACE in possible
    answers = trials.find_ace_answers() if has_aces else None
    main += [trials.play(deal, answers) for deal in DEALS if deal.has_player_ace and has_aces]
    main += play_soft_deals(trials) if possible.issuperset(SOFT_DEALS) else []
    bonus = [trials.play(deal, answers) for deal in BONUS_DEALS if answers and deal in possible]
    ties, results = _best_reading_of_ties([c for c in main + bonus if not c.fault])

    report.failures = _failures(main, results)
    broken = {failure.fault.rule for failure in report.failures}
    # A fault of the main game shows in the bonus's deals too, and is reported once.
    if not broken & {Rule.BONUS, Rule.PLAYER_ACE}:
        report.bonus_failures = [f for f in _failures(bonus, results) if f.fault.rule not in broken]
        report.lacks_bonus = not answers and any(
            c.deal.has_player_ace and not c.fault for c in main
        )
    report.kept = {
        r for r in _kept(main + bonus, results) if not _DEPENDS_ON.get(r, set()) & broken
    }
    if report.bonus_failures or Rule.PLAYER_ACE in broken:
        report.kept.discard(Rule.BONUS)
    report.notes += _wording_notes(results)
    if report.passed:
        report.readings = readings_of(trials, main, ties, has_bonus=report.bonus)


def _possible_deals(first: Conduct) -> set[Deal]:
    """Those that a program with a wrong range could still draw."""
    ranges = [e.call.card_range for e in first.transcript.events if e.call] or [CARD_RANGE]
    low, high = max(low for low, _ in ranges), min(high for _, high in ranges)
    if high not in (13, 14):  # then an 11 may stand for something other than a jack
        high = min(high, 10)
    every = (*DEALS, *SOFT_DEALS, *BONUS_DEALS)
    return {deal for deal in every if low <= min(deal.ranks) and max(deal.ranks) <= high}


def _best_reading_of_ties(followed: list[Conduct]) -> tuple[Ties, list[Result]]:
    def faults(reading: tuple[Ties, list[Result]]) -> tuple[int, int]:
        return sum(not result.unread for result in reading[1]), len(reading[1])

    return min(((ties, judge_results(followed, ties)) for ties in TIE_READINGS), key=faults)


def _failures(conducts: list[Conduct], results: list[Result]) -> list[Failure]:
    """The first failure of each rule, in the order of the deals."""
    wrong = {result.conduct.deal: result.fault for result in results if not result.is_accepted}
    failures: dict[tuple[Rule | None, bool], Failure] = {}
    for conduct in conducts:
        for fault in filter(None, (*conduct.faults, wrong.get(conduct.deal))):
            if (
                fault.rule in _DEALER_RULES | _RESULT_RULES
                and conduct.deal.aim is Rule.DEALER_ACE_LATER
            ):
                fault = fault._replace(rule=Rule.DEALER_ACE_LATER)
            failures.setdefault((fault.rule, fault.is_doubt), Failure(fault, conduct.excerpt))
    broken = {rule for rule, _ in failures}
    causes = [
        f
        for f in failures.values()
        if not (f.fault.rule and _DEPENDS_ON.get(f.fault.rule, set()) & broken)
    ]
    return sorted(causes, key=lambda failure: failure.fault.is_doubt)


def _kept(conducts: list[Conduct], results: list[Result]) -> set[Rule]:
    """The rules for which every deal that aims at them was played, and went right."""
    misjudged = {result.conduct.deal.aim for result in results if not result.is_accepted}
    missed = {conduct.deal.aim for conduct in conducts if conduct.fault}
    missed |= misjudged & {*_RESULT_RULES, Rule.DEALER_ACE_LATER}
    missed |= {deal.aim for deal in {*DEALS, *BONUS_DEALS} - {c.deal for c in conducts}}
    kept = {conduct.deal.aim for conduct in conducts if conduct.deal.aim} - missed
    has_whole_game = any(conduct.deal.dealer and not conduct.fault for conduct in conducts)
    return kept | {*_BASIC_RULES, Rule.SHOWN} if has_whole_game else kept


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
