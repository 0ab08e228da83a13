"""What a whole game is worth from one shoe: odds, cells, grades and effects of removal."""

from collections.abc import Iterator
from contextlib import contextmanager

from blackjack_schemas import (
    Cells,
    CellsRequest,
    Effects,
    EffectsRequest,
    Grade,
    GradeRequest,
    Odds,
    OddsRequest,
)
from blackjack_schemas.counting import VALUES
from blackjack_schemas.problems import FieldError
from blackjack_schemas.removed import ShoeChoice
from blackjack_service.odds.effects import effect_shoes, effects_of
from blackjack_service.odds.shoes import NOTHING, Removed, ShoeError, check_shoe
from blackjack_service.play.refusals import RefusalError
from blackjack_service.play.services import Services
from blackjack_service.play.setups import rules_of
from blackjack_service.play.views.odds import cells_view, effects_view, grade_view, odds_view
from blackjack_service.rules.moves import Move
from blackjack_service.rules.options import Rules


async def odds(services: Services, request: OddsRequest) -> Odds:
    rules, removed = _shoe_of(request)
    return odds_view(rules, await services.solver.solution(rules, removed))


async def grade(services: Services, request: GradeRequest) -> Grade:
    chart = {
        row: {column: [Move(move) for move in cell] for column, cell in cells.items()}
        for row, cells in request.chart.items()
    }
    return grade_view(*await services.solver.grade(*_shoe_of(request), chart))


async def cells(services: Services, request: CellsRequest) -> Cells:
    return cells_view(*await services.solver.cells(rules_of(request)))


async def effects(services: Services, request: EffectsRequest) -> Effects:
    rules, removed = _shoe_of(request)
    named = VALUES if request.values is None else request.values
    values = [value for value, name in enumerate(VALUES, start=1) if name in named]
    with refusing_impossible_shoes():
        shoes = effect_shoes(rules, removed, values)
    evs = await services.solver.evs(rules, shoes)
    count = request.count if len(values) == len(VALUES) else None
    return effects_view(effects_of(rules, removed, evs, values), count)


def removed_in(request: ShoeChoice) -> Removed:
    return tuple(request.removed[value] for value in VALUES) if request.removed else NOTHING


@contextmanager
def refusing_impossible_shoes() -> Iterator[None]:
    try:
        yield
    except ShoeError as error:
        cause = str(error)
        detail = f"{cause[0].upper()}{cause[1:]}."
        errors = [FieldError(field=["removed"], detail=cause)]
        raise RefusalError("impossible_shoe", detail, errors=errors) from None


def _shoe_of(request: ShoeChoice) -> tuple[Rules, Removed]:
    rules, removed = rules_of(request), removed_in(request)
    with refusing_impossible_shoes():
        check_shoe(rules, removed)
    return rules, removed
