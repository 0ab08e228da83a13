"""The report of `blackjack check`, as text, JSON and CSV."""

import json
from collections import Counter

from blackjack_service.classroom.lab.checker import Failure, Report
from blackjack_service.classroom.lab.deals import Deal
from blackjack_service.classroom.submissions.search import Skipped
from blackjack_service.cli.reports.classroom import as_csv, print_rows, printable, skipped_json

COLUMNS = ("file", "passed", "bonus", "status", "failures", "bonus_failures", "readings", "notes")
_TRANSCRIPT_LINES = 40
_LINE_LENGTH = 200


def show_reports(reports: list[Report]) -> None:
    rows = [(report.status, _bonus(report), report.file, _summary(report)) for report in reports]
    print_rows([("result", "bonus", "program", ""), *rows])
    for report in reports:
        _show_details(report)
    counts = Counter(report.status for report in reports)
    unclear = f" Read the {counts['unclear']} unclear by eye." if counts["unclear"] else ""
    print(f"\n{counts['pass']} of {len(reports)} passed.{unclear}")


def _bonus(report: Report) -> str:
    if report.bonus_failures:
        return "wrong"
    return "yes" if report.bonus else "no"


def _summary(report: Report) -> str:
    if not report.failures:
        return _readings(report)
    first = report.failures[0]
    if report.status == "unclear":
        return "cannot tell who it says has won"
    return f"breaks: {first.rule.partition(' (')[0]}" if first.rule else first.sentence


def _readings(report: Report) -> str:
    return "; ".join(f"{question}: {reading}" for question, reading in report.readings.items())


def _show_details(report: Report) -> None:
    for failures, label in ((report.failures, ""), (report.bonus_failures, ", bonus")):
        for failure in failures:
            if failure.transcript:
                deal = _describe(failure.transcript.deal)
                print(f"\n{printable(report.file)}{label}, dealt {deal}")
                for line in _transcript_lines(failure):
                    print(f"  | {printable(line)}".rstrip())
                print(f"  {printable(failure.sentence)}")
    for note in report.notes:
        print(f"\n{printable(report.file)}, note: {printable(note)}")


def _describe(deal: Deal) -> str:
    dealer = f" and the dealer {', '.join(map(str, deal.dealer))}" if deal.dealer else ""
    return f"to the player {', '.join(map(str, deal.player))}{dealer}"


def _transcript_lines(failure: Failure) -> list[str]:
    text = failure.transcript.text if failure.transcript else ""
    lines = [line.expandtabs()[:_LINE_LENGTH] for line in text.splitlines()]
    if (hidden := len(lines) - _TRANSCRIPT_LINES) > 1:
        half = _TRANSCRIPT_LINES // 2
        return [*lines[:half], f"[{hidden:,} more lines]", *lines[-half:]]
    return lines


def show_json(reports: list[Report], skipped: list[Skipped]) -> None:
    programs = [
        {
            "file": report.file,
            "passed": report.passed,
            "bonus": report.bonus,
            "failures": [_failure_json(failure) for failure in report.failures],
            "status": report.status,
            "bonus_failures": [_failure_json(failure) for failure in report.bonus_failures],
            "readings": report.readings,
            "notes": report.notes,
        }
        for report in reports
    ]
    print(json.dumps({"programs": programs, "skipped": skipped_json(skipped)}))


def _failure_json(failure: Failure) -> dict[str, object]:
    transcript = failure.transcript
    return {
        "sentence": failure.sentence,
        "rule": failure.rule.name.lower() if failure.rule else None,
        "deal": transcript.deal.ranks if transcript else None,
        "transcript": "\n".join(_transcript_lines(failure)) if transcript else None,
    }


def reports_csv(reports: list[Report]) -> str:
    rows = [
        (
            report.file,
            report.passed,
            report.bonus,
            report.status,
            " ".join(failure.sentence for failure in report.failures),
            " ".join(failure.sentence for failure in report.bonus_failures),
            _readings(report),
            " ".join(report.notes),
        )
        for report in reports
    ]
    return as_csv(COLUMNS, rows)
