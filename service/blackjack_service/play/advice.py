"""Advice and reviews: for a game, for a player at a table, and for a hand that is described."""

from blackjack_schemas import Advice, AdviceRequest, HandAdvice, Review
from blackjack_schemas.advice import PlayerAdvice, PlayerReview
from blackjack_schemas.cards import read_card
from blackjack_schemas.problems import FieldError
from blackjack_service.odds import advice
from blackjack_service.odds.described import HandError, describe
from blackjack_service.odds.positions import Position, position_of
from blackjack_service.play import games
from blackjack_service.play.odds import refusing_impossible_shoes, removed_in
from blackjack_service.play.refusals import RefusalError
from blackjack_service.play.services import Services
from blackjack_service.play.setups import rules_of
from blackjack_service.play.tables import players as table_players
from blackjack_service.play.views import advice as views
from blackjack_service.rules.game import deal, play
from blackjack_service.rules.table.round import Decision


async def advise_game(services: Services, game_id: str) -> Advice:
    game = await games.load(services, game_id)
    if game.finished:
        detail = "The game is finished. GET its review to see what each move cost."
        raise RefusalError("game_finished", detail, actions=[])
    return views.advice_view(await services.solver.advice(position_of(game.round)))


async def review_game(services: Services, game_id: str) -> Review:
    played = await games.load(services, game_id)
    game, choices = deal(played.setup), []
    for move in played.history:
        given = await services.solver.advice(position_of(game.round))
        choices.append(views.Choice(game.round, move, given))
        game = play(game, move)
    return views.review_view(choices)


async def advise_player(services: Services, player_id: str) -> PlayerAdvice:
    table, player = await table_players.find_player(services, player_id)
    table_players.require_turn(table, player)
    assert table.live
    return views.player_advice_view(*await _table_advice(services, table.live.decision()))


async def review_player(services: Services, player_id: str) -> PlayerReview:
    table, player = await table_players.find_player(services, player_id)
    if not (latest := table.latest_round(player.seat)):
        return views.player_review_view([], [], round_number=None, clock_moves=0)
    choices, full_shoe_advice = [], []
    for decision, move in latest.decisions(player.seat):
        given, full_shoe = await _table_advice(services, decision)
        choices.append(views.Choice(decision.round, move, given))
        full_shoe_advice.append(full_shoe)
    clock_moves = latest.clock_moves[latest.box_at(player.seat)]
    return views.player_review_view(choices, full_shoe_advice, latest.number, clock_moves)


async def advise_hand(services: Services, request: AdviceRequest) -> HandAdvice:
    return views.hand_advice_view(await services.solver.advice(described(request)))


def described(request: AdviceRequest) -> Position:
    try:
        with refusing_impossible_shoes():
            return describe(
                rules_of(request),
                [_value(card) for card in request.hand],
                _value(request.dealer) if request.dealer else None,
                removed_in(request),
                request.hands or 1,
                request.ace_values or (),
            )
    except HandError as error:
        code = "no_move" if error.field == "hand" else "invalid_request"
        errors = [FieldError(field=[error.field], detail=str(error))]
        raise RefusalError(code, f"`{error.field}`: {error}.", errors=errors) from None


def _value(card: str) -> int:
    return min(read_card(card)[0], 10)


async def _table_advice(
    services: Services, decision: Decision
) -> tuple[advice.Advice, advice.Advice]:
    """Advice from every card seen since the shuffle, and advice for a full shoe."""
    round_ = decision.round
    position = position_of(round_, decision.unseen, decision.moves)
    alone = round_._replace(boxes=(round_.boxes[round_.turn],), turn=0)
    full_shoe = position_of(alone, moves=decision.moves)
    # After a shoe runs out, one box can hold more of a card than a full shoe has.
    if min(full_shoe.unseen) < 0:
        full_shoe = position
    return await services.solver.advice(position), await services.solver.advice(full_shoe)
