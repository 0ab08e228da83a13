"""What happens at a table, in words, as one of its players sees it."""

from collections.abc import Iterator

from blackjack_schemas import Box, PlayerState, SeatedPlayer, TableRound, TableState
from blackjack_service.cli.terminal.dialogues import (
    amount_text,
    hand_texts,
    quantity,
    result_line,
)


def news(before: PlayerState | None, now: PlayerState) -> list[str]:
    """What has changed between two states. With no `before`, the table as it stands."""
    table, earlier = now.table, before.table if before else None
    lines = list(_player_news(earlier, table, now.seat))
    if earlier and (settled := table.last_round) and settled != earlier.last_round:
        lines += _whole(settled, now.seat)
        if (box := settled.box(now.seat)) and box.net_chips is not None:
            lines.append(result_line(box.net_chips, "chip"))
    if earlier and table.shoe.number != earlier.shoe.number and table.shoe.unseen is not None:
        lines.append("The dealer shuffles.")
    if table.round:
        lines += _round_news(earlier.round if earlier else None, table, table.round, now.seat)
    elif table.seconds_left and not (earlier and earlier.seconds_left and not earlier.round):
        lines.append(f"The deal is in {seconds_text(table.seconds_left)} at most.")
    return lines


def seconds_text(seconds: float) -> str:
    return quantity(round(seconds), "second")


def _player_news(earlier: TableState | None, table: TableState, seat: int) -> Iterator[str]:
    before, now = _others(earlier, seat), _others(table, seat)
    yield from (f"{_name(player)} leaves." for other, player in before.items() if other not in now)
    for other, player in now.items():
        was = before.get(other)
        if was is None:
            yield f"{_name(player)} {'sits down' if earlier else 'is here'}, in seat {player.seat}."
        elif player.bought_in > was.bought_in:
            yield f"{_name(player)} rebuys {round(player.bought_in - was.bought_in, 1):,}."
        if player.bet and not (was and was.bet):
            yield f"{_name(player)} bets {player.bet:,}."
        if player.sitting_out and not (was and was.sitting_out):
            yield f"{_name(player)} sits out."


def _others(table: TableState | None, seat: int) -> dict[tuple[int, str | None], SeatedPlayer]:
    players = table.players if table else []
    return {(p.seat, p.name): p for p in players if p.seat != seat and not p.left}


def _round_news(
    earlier: TableRound | None, table: TableState, live: TableRound, seat: int
) -> list[str]:
    """The whole round at its deal and at this seat's decisions; otherwise only what has changed."""
    if earlier == live:
        return []
    if earlier is None or earlier.number != live.number or table.turn == seat:
        lines = _whole(live, seat)
    else:
        lines = [line for line in _lines(live, seat) if line not in _lines(earlier, seat)]
    return lines + [
        f"Waiting for {_name(box)}."
        for box in live.boxes
        if box.seat == table.turn != seat and not _was_on_turn(earlier, live, box.seat)
    ]


def _was_on_turn(earlier: TableRound | None, live: TableRound, seat: int) -> bool:
    box = earlier.box(seat) if earlier and earlier.number == live.number else None
    return box is not None and box.active_hand is not None


def _whole(round_: TableRound, seat: int) -> list[str]:
    return ["", *_lines(round_, seat)]


def _lines(round_: TableRound, seat: int) -> list[str]:
    rows = [("Dealer", str(round_.dealer))] if round_.dealer.cards else []
    names = list(_names(round_, seat))
    for box, name in zip(round_.boxes, names, strict=True):
        for number, text in enumerate(hand_texts(box, box.bet), start=1):
            rows.append((f"{name}, hand {number}" if len(box.hands) > 1 else name, text))
        if box.insurance:
            net = box.insurance.net
            outcome = "" if net is None else f" {amount_text(net * box.bet, sign='+')}"
            rows.append((name, f"insurance{outcome}"))
    width = max(map(len, ["Dealer", *names]))
    return [f"{name + ':':<{width + 1}} {text}" for name, text in rows]


def _names(round_: TableRound, seat: int) -> Iterator[str]:
    """A name that could mislead, such as `Dealer` or a duplicate, is shown with its seat."""
    taken = ["dealer", "you", *(_name(box).lower() for box in round_.boxes if box.seat != seat)]
    for box in round_.boxes:
        if box.seat == seat:
            yield "You"
        elif taken.count(_name(box).lower()) == 1:
            yield _name(box)
        else:
            yield f"{_name(box)} (seat {box.seat})"


def _name(player: SeatedPlayer | Box) -> str:
    return player.name or f"Seat {player.seat}"
