"""The report of `blackjack check`, as text, JSON and CSV."""

import json
from collections import Counter
from collections.abc import Iterator

from blackjack_service.classroom.lab.handout import Rule
from blackjack_service.classroom.lab.report import Failure, Report
from blackjack_service.classroom.lab.transcript import Excerpt
from blackjack_service.classroom.submissions.canvas import student_of
from blackjack_service.classroom.submissions.search import Skipped
from blackjack_service.cli.reports.classroom import as_csv, print_rows, printable, skipped_json

COLUMNS = (
    *("file", "passed", "bonus", "status", "failures", "bonus_failures", "readings", "notes"),
    *("student", "student_id", "late", "functions", "missing"),
    *(f"rule_{rule.key}" for rule in Rule),
)
_TRANSCRIPT_LINES = 40
_LINE_LENGTH = 200


def show_reports(reports: list[Report]) -> None:
    rows = [(r.status, _bonus(r), str(r.submission.path), _summary(r)) for r in reports]
    print_rows([("result", "bonus", "program", ""), *rows])
    for report in reports:
        for line in detail_lines(report, str(report.submission.path)):
            print(printable(line))
    counts = Counter(report.status for report in reports)
    unclear = f" Read the {counts['unclear']} unclear by eye." if counts["unclear"] else ""
    print(f"\n{counts['pass']} of {len(reports)} passed.{unclear}")


def _bonus(report: Report) -> str:
    if report.lacks_bonus:
        return "no"
    return {"ok": "yes", "broken": "wrong", "not checked": "-"}[report.rules[Rule.BONUS]]


def _summary(report: Report) -> str:
    if not report.failures:
        return _readings(report)
    first = report.failures[0].fault
    if first.rule:
        return f"breaks: {first.rule.summary}"
    return first.sentence.partition(". With the player")[0]


def _readings(report: Report) -> str:
    return "; ".join(f"{question}: {reading}" for question, reading in report.readings.items())


def detail_lines(report: Report, name: str) -> Iterator[str]:
    """Each failure with its game, and then the notes."""
    for failures, label in ((report.failures, ""), (report.bonus_failures, ", bonus")):
        for fault, excerpt in failures:
            if excerpt:
                dealt = f", dealt {', '.join(map(str, excerpt.ranks))}" if excerpt.ranks else ""
                yield from ("", f"{name}{label}{dealt}")
                yield from (f"  | {line}".rstrip() for line in _transcript_lines(excerpt))
                yield f"  {fault.sentence}"
    for note in _notes(report):
        yield from ("", f"{name}, note: {note}")


def _notes(report: Report) -> list[str]:
    unchecked = report.unchecked
    if not unchecked or report.submission.problem:
        return report.notes
    if not report.kept:
        return [*report.notes, "The rest of the handout was not checked."]
    return [*report.notes, f"Not checked: {', '.join(rule.key for rule in unchecked)}."]


def _transcript_lines(excerpt: Excerpt) -> list[str]:
    lines = [line.expandtabs()[:_LINE_LENGTH] for line in excerpt.text.splitlines()]
    if (hidden := len(lines) - _TRANSCRIPT_LINES) > 1:
        half = _TRANSCRIPT_LINES // 2
        return [*lines[:half], f"[{hidden:,} more lines]", *lines[-half:]]
    return lines


def _fields(report: Report) -> dict[str, object]:
    student = student_of(report.submission.path)
    return {
        "file": str(report.submission.path),
        "passed": report.passed,
        "bonus": report.bonus,
        "failures": [_failure_json(failure) for failure in report.failures],
        "status": report.status,
        "bonus_failures": [_failure_json(failure) for failure in report.bonus_failures],
        "readings": report.readings,
        "notes": _notes(report),
        **dict(zip(("student", "student_id", "late"), student or [None] * 3, strict=True)),
        "functions": report.functions,
        "missing": report.submission.missing,
        "rules": {rule.key: result for rule, result in report.rules.items()},
    }


def _failure_json(failure: Failure) -> dict[str, object]:
    fault, excerpt = failure
    return {
        "sentence": fault.sentence,
        "rule": fault.rule.key if fault.rule else None,
        "deal": excerpt.ranks if excerpt else None,
        "transcript": "\n".join(_transcript_lines(excerpt)) if excerpt else None,
    }


def show_json(reports: list[Report], skipped: list[Skipped]) -> None:
    print(json.dumps({"programs": list(map(_fields, reports)), "skipped": skipped_json(skipped)}))


def reports_csv(reports: list[Report]) -> str:
    return as_csv(COLUMNS, map(_cells, reports))


def _cells(report: Report) -> list[object]:
    cells = _fields(report) | {
        "failures": " ".join(failure.fault.sentence for failure in report.failures),
        "bonus_failures": " ".join(failure.fault.sentence for failure in report.bonus_failures),
        "readings": _readings(report),
        "notes": " ".join(_notes(report)),
        "missing": " ".join(report.submission.missing or ()),
        **{f"rule_{rule.key}": result for rule, result in report.rules.items()},
    }
    return [cells[column] for column in COLUMNS]
