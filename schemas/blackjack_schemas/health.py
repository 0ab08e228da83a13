"""The answer to a probe."""

from typing import Annotated

from pydantic import Field

from blackjack_schemas.base import OneOf, ReplyModel


class Health(ReplyModel):
    """The probe passed."""

    status: Annotated[str, OneOf("ok")] = Field(description="A probe that fails gets a problem.")
