"""Finding a game or match, moving it on exactly once, and forgetting it."""

import re
import secrets
from collections.abc import Awaitable, Callable

from blackjack_service.api.problems import RefusalError
from blackjack_service.storage.repository import Item, Repository

_TAG = re.compile(r"""(?:W/)?["']?(\d{1,18})["']?""")


def new_id() -> str:
    return secrets.token_urlsafe(16)


async def find(repository: Repository[Item], item_id: str, missing: str) -> Item:
    found = await repository.load(item_id)
    if found is None:
        raise RefusalError(missing)
    return found[0]


async def advance(
    repository: Repository[Item],
    item_id: str,
    missing: str,
    if_match: str | None,
    was_last_move: Callable[[Item], bool],
    make_move: Callable[[Item], Awaitable[Item]],
) -> tuple[Item, bool]:
    """Returns the item after the move, and whether an earlier request had already made it."""
    expected = None if if_match is None else _versions_in(if_match)
    while found := await repository.load(item_id):
        item, stamp = found
        if expected is not None and item.version not in expected:
            if item.version - 1 in expected and was_last_move(item):
                return item, True
            detail = f'The current version is "{item.version}". Read the state, then decide again.'
            raise RefusalError("stale_version", detail, version=item.version)
        moved = await make_move(item)
        if await repository.replace(item_id, moved, stamp):
            return moved, False
    raise RefusalError(missing)


async def forget(repository: Repository[Item], item_id: str, missing: str) -> None:
    if not await repository.delete(item_id):
        raise RefusalError(missing)


def _versions_in(if_match: str) -> list[int] | None:
    """None stands for any. A weak tag counts, since proxies that compress weaken them."""
    tags = [tag.strip() for tag in if_match.split(",")]
    if "*" in tags:
        return None
    return [int(version[1]) for tag in tags if (version := _TAG.fullmatch(tag))]
