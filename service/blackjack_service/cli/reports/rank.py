"""The report of `blackjack rank`, as text, JSON and CSV."""

import json

from blackjack_service.classroom.bots.matches import Failed, Played
from blackjack_service.classroom.bots.ranking import Ranked
from blackjack_service.classroom.submissions.search import Skipped
from blackjack_service.cli.reports.classroom import as_csv, print_rows, printable, skipped_json

COLUMNS = ("file", "rank", "regret", "stderr", "mean", "mean_stderr", "mistake", "error")


def show_ranking(rows: list[Ranked | Failed], games: int, seed: str) -> None:
    print_rows([("rank", "bot", "regret", "mean", "costliest mistake"), *map(_cells, rows)])
    print(f"\n{games:,} games each, with standard errors. --seed {printable(seed)} repeats them.")


def _cells(row: Ranked | Failed) -> tuple[str, ...]:
    if isinstance(row, Failed):
        return "-", row.file, row.error
    review, score = row.bot.review, row.bot.score
    regret = f"{review.regret:z.5f} ± {review.stderr:.5f}"
    mean = f"{score.mean:+.4f} ± {score.stderr:.4f}"
    return str(row.rank), row.bot.file, regret, mean, _costliest_mistake(row.bot) or "none"


def _costliest_mistake(bot: Played) -> str | None:
    if not bot.review.mistakes:
        return None
    mistake = bot.review.mistakes[0]
    hand = mistake.row if mistake.column == "none" else f"{mistake.row} against {mistake.column}"
    if mistake.cards_to_charlie is not None:
        hand += f", {mistake.cards_to_charlie} short of a Charlie"
    return f"{hand}: {mistake.move}, not {mistake.best} (costs {mistake.cost:.5f})"


def _fields(row: Ranked | Failed) -> dict[str, object]:
    if isinstance(row, Failed):
        return dict.fromkeys(COLUMNS) | {"file": row.file, "error": row.error}
    rank, bot = row
    figures = (bot.review.regret, bot.review.stderr, bot.score.mean, bot.score.stderr)
    return dict(
        zip(COLUMNS, (bot.file, rank, *figures, _costliest_mistake(bot), None), strict=True)
    )


def show_json(rows: list[Ranked | Failed], games: int, seed: str, skipped: list[Skipped]) -> None:
    ranking = {"seed": seed, "games": games, "bots": [_fields(row) for row in rows]}
    print(json.dumps(ranking | {"skipped": skipped_json(skipped)}))


def ranking_csv(rows: list[Ranked | Failed]) -> str:
    return as_csv(COLUMNS, (list(_fields(row).values()) for row in rows))
