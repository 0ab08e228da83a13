"""The error for a refused request. `api.problems` gives each code its status and default detail."""

from typing import Any

from pydantic_core import ErrorDetails

from blackjack_schemas.problems import FieldError

_ERRORS_NAMED = 5


class RefusalError(Exception):
    """`members` become extra fields of the problem document, such as `actions`."""

    def __init__(self, code: str, detail: str = "", **members: Any) -> None:
        super().__init__(detail or code)
        self.code, self.detail, self.members = code, detail, members


def invalid_fields(invalid: list[ErrorDetails]) -> RefusalError:
    """Pydantic's errors, as one refusal."""
    errors, sentences = [], []
    for error in invalid[:_ERRORS_NAMED]:
        fault = _fault_of(error)
        place = "".join(f"[{at}]" if isinstance(at, int) else f".{at}" for at in error["loc"])
        errors.append(FieldError(field=error["loc"], detail=fault))
        sentences.append(f"{f'`{place[1:]}`' if place else 'The body'}: {fault}.")
    return RefusalError("invalid_request", " ".join(sentences), errors=errors)


def _fault_of(error: ErrorDetails) -> str:
    if error["type"] == "too_long":  # Pydantic's own words speak of validation
        return f"there are too many: the most is {error['ctx']['max_length']}"
    return error["msg"].removeprefix("Value error, ")


def invalid_field(place: tuple[int | str, ...], fault: str) -> RefusalError:
    """For a value that the request's model could not judge."""
    return invalid_fields([ErrorDetails(type="value_error", loc=place, msg=fault, input=None)])
