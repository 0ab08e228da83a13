"""Leaving out of a transcript what students add: opening questions, pauses and further games."""

import re

from blackjack_service.classroom.lab import questions
from blackjack_service.classroom.lab.transcript import Event, Transcript
from blackjack_service.classroom.lab.winners import read_winner
from blackjack_service.classroom.processes import RunError


def game_events(transcript: Transcript) -> tuple[list[Event], RunError | None]:
    """The events to judge, and the error if it came during the game.

    The text of an extra question is joined to that of the next event.
    """
    events: list[Event] = []
    printed, drawn, error = "", 0, transcript.run.error
    for index, event in enumerate(transcript.events):
        printed += event.printed
        if event.kind in ("late", "extra", "opening"):
            is_of_game = _is_game_question(event, events)
            is_dealt = drawn == len(transcript.deal.ranks)
            following = transcript.events[index + 1 :]
            if (drawn and questions.offers_new_game(event.printed)) or (
                is_dealt and _follows_result(printed, event, is_of_game, following)
            ):
                return [*events, Event(event.number, "end", printed)], None
            if not is_of_game:
                printed += "\n"
                error = None if is_dealt and event.kind == "late" else error
                continue
        events.append(event._replace(printed=printed))
        printed, drawn = "", drawn + (event.kind == "draw")
    return events, error


def _is_game_question(event: Event, earlier: list[Event]) -> bool:
    """Whether a question out of turn asks for a card or an ace's value."""
    if event.kind == "opening":
        return bool(re.search(r"another card.*\?[^?]{0,60}$", event.printed[-200:], re.I))
    if event.kind == "extra" or questions.offers_new_game(event.printed):
        return False
    asked = [e.printed for e in earlier if e.kind == "ask for card"]
    return (
        questions.offers_card(event.printed)
        or questions.asks_ace_value(event.printed)
        or any(questions.same_question(event.printed, text) for text in asked)
    )


def _follows_result(printed: str, event: Event, is_of_game: bool, following: list[Event]) -> bool:
    """Whether a question after the last card comes after the game, rather than holding it up."""
    verdict = read_winner(printed, "tie")
    if is_of_game:
        has_result_later = read_winner("\n".join(e.printed for e in following), "tie").is_outright
        has_result = verdict.is_outright or (bool(verdict.claims) and not has_result_later)
        return has_result and all(later.kind != "draw" for later in following)
    starts_new_game = following[0].kind == "draw" and (event.kind == "late" or bool(verdict.claims))
    return verdict.is_outright or starts_new_game
