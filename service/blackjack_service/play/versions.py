"""Finding a stored item, moving it on exactly once, and forgetting it."""

import secrets
from collections.abc import Awaitable, Callable
from functools import partial

from blackjack_service.play.refusals import RefusalError
from blackjack_service.storage.repository import Item, Repository

Expected = list[int] | None  # the versions that a request is meant for; None is any


def new_id() -> str:
    return secrets.token_urlsafe(16)


def is_retry(expected: Expected, version: int, was_last_move: Callable[[], bool]) -> bool:
    """Whether an earlier request made this very move. Refuses a move meant for another version."""
    if expected is None or version in expected:
        return False
    if version - 1 in expected and was_last_move():
        return True
    detail = f'The current version is "{version}". Read the state, then decide again.'
    raise RefusalError("stale_version", detail, version=version)


async def find(repository: Repository[Item], item_id: str, missing: str) -> Item:
    found = await repository.load(item_id)
    if found is None:
        raise RefusalError(missing)
    return found[0]


async def advance(
    repository: Repository[Item],
    item_id: str,
    missing: str,
    expected: Expected,
    was_last_move: Callable[[Item], bool],
    make_move: Callable[[Item], Awaitable[Item]],
) -> tuple[Item, bool]:
    """Returns the item after the move, and whether an earlier request had already made it."""
    while found := await repository.load(item_id):
        item, stamp = found
        if is_retry(expected, item.version, partial(was_last_move, item)):
            return item, True
        moved = await make_move(item)
        if await repository.replace(item_id, moved, stamp):
            return moved, False
    raise RefusalError(missing)


async def forget(
    repository: Repository[Item], item_id: str, missing: str, expected: Expected
) -> None:
    if expected is None:  # nothing is loaded, so a damaged record can be deleted too
        if await repository.delete(item_id):
            return
    else:
        while found := await repository.load(item_id):
            item, stamp = found
            is_retry(expected, item.version, lambda: False)
            if await repository.delete(item_id, stamp):
                return
    raise RefusalError(missing)
