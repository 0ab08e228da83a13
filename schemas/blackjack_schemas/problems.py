"""Errors, as RFC 9457 problem details."""

from typing import Annotated

from pydantic import Field

from blackjack_schemas.base import OneOf, ReplyModel
from blackjack_schemas.moves import MoveName
from blackjack_schemas.tables import PLAYER_ACTIONS

PROBLEM_MEDIA_TYPE = "application/problem+json"


class FieldError(ReplyModel):
    """One thing that is wrong in a request."""

    field: list[str | int] = Field(description='Its place in the body, such as `["cards", 2]`.')
    detail: str = Field(description="What is wrong there.")


class Clash(ReplyModel):
    """An option whose value needs another option to have a certain value."""

    option: str = Field(description="The option.")
    value: bool | int | str = Field(description="Its value.")
    needs: str = Field(description="The other option.")
    needed: bool | int | str = Field(description="The value that the other must have.")


class Problem(ReplyModel):
    """Why a request was refused. After a 4xx nothing has changed; after a 5xx it may have."""

    type: str = Field(default="about:blank", description="Always `about:blank`. Use `code`.")
    title: str = Field(description="The name of the HTTP status.")
    status: int = Field(description="The HTTP status.")
    code: str = Field(description="A stable name for this kind of problem. More may be added.")
    detail: str = Field(description="What went wrong, and what to do.")
    actions: list[Annotated[str, OneOf(*PLAYER_ACTIONS)]] | None = Field(
        default=None, description="With 409: the actions open now."
    )
    version: int | None = Field(default=None, description="With 412: the current version.")
    position: int | None = Field(default=None, description="The index of a step's wrong move.")
    game: int | None = Field(default=None, description="The number of that move's game.")
    moves: list[MoveName] | None = Field(default=None, description="The moves open in that game.")
    errors: list[FieldError] | None = Field(default=None, description="With 422: the wrong fields.")
    clashes: list[Clash] | None = Field(default=None, description="With `rules_clash`: each clash.")
    seat_ended: Annotated[str, OneOf("left", "displaced")] | None = Field(
        default=None,
        description="With `player_not_found`, if the player has had a seat: they `left`, or were "
        "`displaced` by a newcomer.",
    )
