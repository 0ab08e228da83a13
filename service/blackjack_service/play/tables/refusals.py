"""Why a player's request is refused, and what the player can do instead."""

from blackjack_schemas.base import quote
from blackjack_schemas.moves import action_of
from blackjack_service.play.games import closed_move_refusal
from blackjack_service.play.refusals import RefusalError, invalid_field
from blackjack_service.play.tables.views import player_actions
from blackjack_service.play.views.games import amount
from blackjack_service.rules.moves import Move
from blackjack_service.rules.table import play as table_play
from blackjack_service.rules.table.state import CHIP, Departure, Player, Table


def wrong_amount(field: str, sent: object, allowed: table_play.AmountError) -> RefusalError:
    span = f"from {amount(allowed.least)} to {amount(allowed.most)}"
    if allowed.step == CHIP:
        fault = f"{quote(sent)} is not a whole number of chips {span}"
    else:
        fault = f"{quote(sent)} is not a number of chips {span}, with at most one decimal place"
    if not allowed.most:
        fault = "your `max_rebuy` is 0, because any rebuy would take you over `max_buy_in`"
    return invalid_field((field,), fault)


def seat_ended(departure: Departure) -> RefusalError:
    how, why = "left", "You left the table"
    if departure.displaced:
        minutes = table_play.IDLE_SECONDS // 60
        how = "displaced"
        why = f"A newcomer took your seat, after over {minutes} minutes with no bet or rebuy"
    detail = f"{why}. POST /players/{{id}}/cash-out has your chips."
    return RefusalError("player_not_found", detail, seat_ended=how)


def closed_rebuy(table: Table, player: Player) -> RefusalError:
    stake = "a bet waiting" if player.bet else "a box in play"
    detail = f"You have {stake}. You can rebuy once its round is settled."
    return RefusalError("move_not_open", detail, actions=player_actions(table, player))


def out_of_turn(table: Table, player: Player) -> RefusalError:
    waiting = f"It is seat {table.turn}'s turn." if table.turn else "The table awaits bets."
    detail = f"{waiting} Your `actions` list what is open to you."
    return RefusalError("not_your_turn", detail, actions=player_actions(table, player))


def closed_move(table: Table, player: Player, move: Move) -> RefusalError:
    if table.live and move in table.live.round.moves:
        chips = amount(table.chips(player))
        detail = f"`{action_of(move)}` takes more chips than the {chips} that you have left."
        return RefusalError("move_not_open", detail, actions=player_actions(table, player))
    return closed_move_refusal(move, table.moves(player))


def closed_betting(table: Table, player: Player) -> RefusalError:
    if player.bet:
        detail = f"Your bet of {player.bet.amount} already awaits the next deal."
    elif table.has_box(player):
        detail = "You have a box in this round. You can bet or sit out once it is settled."
    else:
        detail = (
            f"You have {amount(table.chips(player))} chips, and the smallest bet is "
            f"{table.terms.min_bet}. Add chips with POST /players/{{id}}/rebuy."
        )
    return RefusalError("move_not_open", detail, actions=player_actions(table, player))
