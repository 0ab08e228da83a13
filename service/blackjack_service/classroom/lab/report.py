"""What `check` finds out about one program."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from blackjack_service.classroom.lab.handout import Fault, Rule
from blackjack_service.classroom.lab.transcript import Excerpt
from blackjack_service.classroom.submissions.submission import Submission

RuleResult = Literal["ok", "broken", "not checked"]


class Failure(NamedTuple):
    fault: Fault
    excerpt: Excerpt | None = None  # None if the file could not be run


@dataclass
class Report:
    submission: Submission
    failures: list[Failure] = field(default_factory=list)  # the first for each rule
    bonus_failures: list[Failure] = field(default_factory=list)
    kept: set[Rule] = field(default_factory=set)  # the rules that it was seen to follow
    lacks_bonus: bool = False  # it was seen not to ask about aces
    functions: int | None = None
    readings: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def status(self) -> Literal["pass", "fail", "unclear", "not run"]:
        if self.submission.problem:
            return "not run"
        if not self.failures:
            return "pass"
        return "unclear" if all(failure.fault.is_doubt for failure in self.failures) else "fail"

    @property
    def passed(self) -> bool:
        return self.status == "pass"

    @property
    def bonus(self) -> bool:
        return self.rules[Rule.BONUS] == "ok"

    @property
    def rules(self) -> dict[Rule, RuleResult]:
        broken = {failure.fault.rule for failure in self.failures}
        if any(not failure.fault.is_doubt for failure in self.bonus_failures):
            broken.add(Rule.BONUS)
        return {
            rule: "broken" if rule in broken else "ok" if rule in self.kept else "not checked"
            for rule in Rule
        }

    @property
    def unchecked(self) -> list[Rule]:
        """The rules that a fault or a doubt kept from being checked."""
        unchecked = [rule for rule, result in self.rules.items() if result == "not checked"]
        return [rule for rule in unchecked if not (rule is Rule.BONUS and self.lacks_bonus)]
