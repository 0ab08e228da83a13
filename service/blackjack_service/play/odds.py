"""Advice, reviews, odds and grades."""

from blackjack_schemas import Advice, Grade, GradeRequest, Odds, Review, RulesChoice
from blackjack_service.play import games
from blackjack_service.play.odds_views import advice_view, grade_view, odds_view, review_view
from blackjack_service.play.refusals import RefusalError
from blackjack_service.play.services import Services
from blackjack_service.play.setups import rules_of
from blackjack_service.rules.game import deal, play
from blackjack_service.rules.moves import Move


async def advise_game(services: Services, game_id: str) -> Advice:
    game = await games.load(services, game_id)
    if game.finished:
        detail = "The game is finished. GET its review to see what each move cost."
        raise RefusalError("game_finished", detail, actions=[])
    return advice_view(await services.solver.advice(game.round))


async def review_game(services: Services, game_id: str) -> Review:
    played = await games.load(services, game_id)
    game, choices = deal(played.setup), []
    for move in played.history:
        choices.append((game.round, move, await services.solver.advice(game.round)))
        game = play(game, move)
    return review_view(choices)


async def odds(services: Services, request: RulesChoice) -> Odds:
    rules = rules_of(request)
    return odds_view(rules, await services.solver.solution(rules))


async def grade(services: Services, request: GradeRequest) -> Grade:
    chart = {
        row: {column: [Move(move) for move in cell] for column, cell in cells.items()}
        for row, cells in request.chart.items()
    }
    return grade_view(*await services.solver.grade(rules_of(request), chart))
