"""Errors, as RFC 9457 problem details."""

from pydantic import Field

from blackjack_schemas.base import ReplyModel
from blackjack_schemas.moves import ActionName, MoveName

PROBLEM_MEDIA_TYPE = "application/problem+json"


class Problem(ReplyModel):
    """Why a request was refused. A refused request changes nothing."""

    type: str = Field(default="about:blank", description="Always `about:blank`: go by `code`.")
    title: str = Field(description="The name of the HTTP status.")
    status: int = Field(description="The HTTP status.")
    code: str = Field(description="A stable name for this kind of problem. More may be added.")
    detail: str = Field(description="What went wrong, and what to do.")
    actions: list[ActionName] | None = Field(default=None, description="With 409: what is open.")
    version: int | None = Field(default=None, description="With 412: the current version.")
    position: int | None = Field(default=None, description="The index of a step's wrong move.")
    game: int | None = Field(default=None, description="The number of that move's game.")
    moves: list[MoveName] | None = Field(default=None, description="The moves open in that game.")
