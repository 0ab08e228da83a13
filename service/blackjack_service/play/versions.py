"""Versions make each change happen exactly once, when requests race or are sent twice.

A change is a loop: load an item, make the next one, and save it unless another request has saved
first. If one has, start again.
"""

import secrets

from blackjack_service.play.refusals import RefusalError
from blackjack_service.storage.repository import Item, Loaded, Repository

Expected = list[int] | None  # the versions that a request is meant for; None is any


def new_id() -> str:
    return secrets.token_urlsafe(16)


def check_version(expected: Expected, version: int) -> None:
    if expected is not None and version not in expected:
        detail = f'The current version is "{version}". Read the state, then decide again.'
        raise RefusalError("stale_version", detail, version=version)


def is_retry(expected: Expected, version: int, *, was_last_move: bool) -> bool:
    """Whether this request repeats the last move. Raises if it is for any other old version."""
    if expected and version not in expected and version - 1 in expected and was_last_move:
        return True
    check_version(expected, version)
    return False


async def find(repository: Repository[Item], item_id: str, missing: str) -> Loaded[Item]:
    """`missing` is the code of the refusal if there is no such item."""
    if loaded := await repository.load(item_id):
        return loaded
    raise RefusalError(missing)


async def remove(
    repository: Repository[Item], item_id: str, missing: str, expected: Expected
) -> None:
    if expected is None:  # nothing is loaded, so a damaged record can be deleted too
        if not await repository.delete(item_id):
            raise RefusalError(missing)
        return
    while True:
        item, stamp = await find(repository, item_id, missing)
        check_version(expected, item.version)
        if await repository.delete(item_id, stamp):
            return
