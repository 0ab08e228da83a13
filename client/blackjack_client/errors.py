"""What the client raises."""

import httpx
from pydantic import ValidationError

from blackjack_schemas import Problem, Simulation


class BlackjackError(Exception):
    """The base of every error here."""


class UnreachableError(BlackjackError):
    """No usable reply came, even after retries."""


class ProblemError(BlackjackError):
    """The service refused the request."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem
        self.status, self.code, self.detail = problem.status, problem.code, problem.detail

    def __str__(self) -> str:
        return self.detail


class InvalidRequestError(ProblemError):
    """400 or 422: `detail` names the field."""


class NotFoundError(ProblemError):
    """404: the game, match, table or player is unknown, or it expired."""


class MoveNotOpenError(ProblemError):
    """409: the move is not open, it is not your turn, or the table is full."""

    @property
    def actions(self) -> list[str]:
        return self.problem.actions or []


class StaleVersionError(ProblemError):
    """412: the game, match or player has changed since the state that you passed."""


class SimulationInterrupted(KeyboardInterrupt):
    """Ctrl-C during `simulate`. `so_far` covers the first shoes, or is None if none was done."""

    def __init__(self, so_far: Simulation | None) -> None:
        super().__init__()
        self.so_far = so_far


class InconsistentPolicyWarning(UserWarning):
    """A policy gave two answers for one situation, in a match played with `each_game=False`."""


_BY_STATUS = {
    400: InvalidRequestError,
    404: NotFoundError,
    409: MoveNotOpenError,
    412: StaleVersionError,
    422: InvalidRequestError,
}


def error_of(response: httpx.Response) -> ProblemError:
    status, phrase = response.status_code, response.reason_phrase
    try:
        problem = Problem.model_validate_json(response.content)
    except ValidationError:  # a proxy's page, or some other server's
        detail = f"The reply was {status} {phrase}, and not from a blackjack service."
        problem = Problem(title=phrase, status=status, code="foreign_reply", detail=detail)
    return _BY_STATUS.get(status, ProblemError)(problem)


def invalid_request(detail: str) -> InvalidRequestError:
    """For a mistake that the client finds before it sends anything."""
    problem = Problem(title="Invalid request", status=422, code="invalid_request", detail=detail)
    return InvalidRequestError(problem)
