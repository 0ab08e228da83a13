"""Giving a client's method the name, docstring and signature of its function in `calls`."""

from collections.abc import Callable
from inspect import Parameter, signature
from typing import Any, get_args


def copy_signature(describe: Callable[..., Any], method: Any) -> None:
    """Lets `help` and editors show the real arguments, and the reply's type."""
    described = signature(describe)
    self = Parameter("self", Parameter.POSITIONAL_OR_KEYWORD)
    (reply,) = get_args(described.return_annotation)
    method.__name__ = method.__qualname__ = describe.__name__
    method.__doc__ = describe.__doc__
    method.__signature__ = described.replace(
        parameters=[self, *described.parameters.values()], return_annotation=reply
    )
