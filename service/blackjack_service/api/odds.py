"""Routes that answer with exact odds."""

from fastapi import Response

from blackjack_schemas import Advice, Grade, GradeRequest, Odds, Review, Table
from blackjack_service.api import odds_views
from blackjack_service.api.games import MISSING, GameId
from blackjack_service.api.problems import RefusalError, refusals
from blackjack_service.api.replies import JsonReply
from blackjack_service.api.routing import Injected, direct_router
from blackjack_service.api.setups import rules_of
from blackjack_service.api.versions import find
from blackjack_service.rules.game import deal, play
from blackjack_service.rules.moves import Move

router = direct_router("odds")


@router.get(
    "/games/{id}/advice",
    summary="Ask for the best move",
    response_model=Advice,
    responses=refusals(MISSING, "game_finished", "record", "server_busy"),
)
async def get_advice(id: GameId, services: Injected) -> Response:
    """Uses only what the player can see: never the seed, the script or the hole card."""
    game = await find(services.store.games, id, MISSING)
    if game.finished:
        detail = "The game is finished. GET its review to see what each move cost."
        raise RefusalError("game_finished", detail, actions=[])
    return JsonReply(odds_views.advice_view(await services.solver.advice(game.round)))


@router.get(
    "/games/{id}/review",
    summary="Review a game's decisions",
    response_model=Review,
    responses=refusals(MISSING, "record", "server_busy"),
)
async def get_review(id: GameId, services: Injected) -> Response:
    """Each move so far beside the best one, judged by what could be seen when it was made."""
    played = await find(services.store.games, id, MISSING)
    game, choices = deal(played.setup), []
    for move in played.history:
        choices.append((game.round, move, await services.solver.advice(game.round)))
        game = play(game, move)
    return JsonReply(odds_views.review_view(choices))


@router.post(
    "/odds",
    summary="Get the house edge and the best chart",
    response_model=Odds,
    responses=refusals("body", "rules_clash", "server_busy"),
)
async def get_odds(services: Injected, body: Table | None = None) -> Response:
    """The first request for a finite shoe's rules takes a second or two; later ones are cached."""
    rules = rules_of(body or Table())
    return JsonReply(odds_views.odds_view(rules, await services.solver.solution(rules)))


@router.post(
    "/grades",
    summary="Grade a chart",
    response_model=Grade,
    responses=refusals("body", "rules_clash", "chart_incomplete", "server_busy"),
)
async def grade_chart(body: GradeRequest, services: Injected) -> Response:
    """The chart must cover every situation that it can reach, and need cover no other."""
    chart = {
        row: {column: [Move(move) for move in cell] for column, cell in cells.items()}
        for row, cells in body.chart.items()
    }
    return JsonReply(odds_views.grade_view(*await services.solver.grade(rules_of(body), chart)))
