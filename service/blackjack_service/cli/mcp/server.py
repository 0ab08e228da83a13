"""The two tools."""

from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from typing import Annotated

import anyio
from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, TextContent
from pydantic import BeforeValidator, Field

from blackjack_schemas import Rules
from blackjack_service.cli.mcp.games import ClosedMoveError, Games, Progress
from blackjack_service.cli.mcp.replies import Reply, progress_text, rules_text, structured

# Any value is let through as text, so that a wrong one is counted, and told the open moves.
WrittenMove = Annotated[
    str,
    BeforeValidator(lambda move: "-".join(str(move).lower().replace("_", " ").split())),
    Field(description="One of the open moves, such as hit or stand."),
]


def create_server(games: Games, rules: Rules) -> MCPServer[None]:
    server: MCPServer[None] = MCPServer(
        "blackjack", version=version("blackjack-service"), log_level="WARNING"
    )
    one_at_a_time = anyio.Lock()  # in order of arrival

    async def reply(call: Callable[[], Progress], *preface: str) -> CallToolResult:
        async with one_at_a_time:
            try:
                progress = await anyio.to_thread.run_sync(call)
            except ClosedMoveError as error:
                raise ToolError(str(error)) from None
        return CallToolResult(
            content=[TextContent(text="\n\n".join([*preface, progress_text(progress)]))],
            structured_content=structured(progress).model_dump(),
        )

    @server.tool()
    async def look() -> Annotated[CallToolResult, Reply]:
        """Show the blackjack game in play, its open moves and the rules. Call this first."""
        return await reply(games.look, rules_text(rules))

    @server.tool()
    async def play(move: WrittenMove) -> Annotated[CallToolResult, Reply]:
        """Make a move in the blackjack game. When a game ends, the next one is dealt."""
        return await reply(partial(games.play, move))

    return server
