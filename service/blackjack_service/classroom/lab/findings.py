"""From the deals that a program played, the rules that it broke and those that it kept."""

from blackjack_service.classroom.lab.conduct import Conduct
from blackjack_service.classroom.lab.deals import BONUS_DEALS, DEALS
from blackjack_service.classroom.lab.handout import Fault, Rule
from blackjack_service.classroom.lab.report import Failure
from blackjack_service.classroom.lab.results import Result

# Every deal needs these, so once one is broken the other deals would blame the wrong rules.
BASIC_RULES = {Rule.RANGE, Rule.ONE_CARD, Rule.ASKS, Rule.SUM}
_RESULT_RULES = {Rule.BUST, Rule.DEALER_BUST, Rule.HIGHER_WINS, Rule.TIES}
_DEALER_RULES = {Rule.DEALER_DRAWS, Rule.DEALER_AHEAD, Rule.DEALER_STANDS, Rule.DEALER_ACE}
# A rule is not checked while one that it depends on is broken.
_DEPENDS_ON: dict[Rule | None, set[Rule]] = {
    Rule.DEALER_AHEAD: {Rule.DEALER_DRAWS},
    Rule.NOT_BUST: {Rule.DEALER_DRAWS},
    Rule.TIES: {Rule.HIGHER_WINS},
    Rule.DEALER_ACE_LATER: {*_DEALER_RULES, Rule.DEALER_BUST, Rule.HIGHER_WINS},
    Rule.BONUS: {Rule.PLAYER_ACE},
}


def first_failures(conducts: list[Conduct], results: list[Result]) -> list[Failure]:
    """The first failure of each rule, in the order of the deals. Doubts come last."""
    wrong = {result.conduct.deal: result.fault for result in results if not result.is_accepted}
    failures: dict[tuple[Rule | None, bool], Failure] = {}
    for conduct in conducts:
        for symptom in filter(None, (*conduct.faults, wrong.get(conduct.deal))):
            fault = _cause_of(symptom, conduct)
            failures.setdefault((fault.rule, fault.is_doubt), Failure(fault, conduct.excerpt))
    broken = {rule for rule, _ in failures}
    causes = [each for each in failures.values() if _can_check(each.fault.rule, broken)]
    return sorted(causes, key=lambda failure: failure.fault.is_doubt)


def kept_rules(
    conducts: list[Conduct], results: list[Result], broken: set[Rule | None]
) -> set[Rule]:
    """The rules for which every deal that aims at them was played, and went right."""
    misjudged = {result.conduct.deal.aim for result in results if not result.is_accepted}
    missed = {conduct.deal.aim for conduct in conducts if conduct.fault}
    missed |= misjudged & {*_RESULT_RULES, Rule.DEALER_ACE_LATER}
    missed |= {deal.aim for deal in {*DEALS, *BONUS_DEALS} - {c.deal for c in conducts}}
    kept = {conduct.deal.aim for conduct in conducts if conduct.deal.aim} - missed
    if any(conduct.deal.dealer and not conduct.fault for conduct in conducts):
        kept |= {*BASIC_RULES, Rule.SHOWN}  # no deal aims at these, and any whole game shows them
    return {rule for rule in kept if _can_check(rule, broken)}


def _cause_of(fault: Fault, conduct: Conduct) -> Fault:
    """An ace that is lowered wrongly shows as a wrong draw or a wrong winner."""
    if conduct.deal.aim is Rule.DEALER_ACE_LATER and fault.rule in _DEALER_RULES | _RESULT_RULES:
        return fault._replace(rule=Rule.DEALER_ACE_LATER)
    return fault


def _can_check(rule: Rule | None, broken: set[Rule | None]) -> bool:
    return broken.isdisjoint(_DEPENDS_ON.get(rule, ()))
