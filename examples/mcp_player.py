"""Plays through `blackjack mcp` as a language model would, but hits below 17 by script.

    python examples/mcp_player.py --preset casino --games 100 --report report.json

The arguments go to `blackjack mcp`. To score a model of your own, ask it in `choose`.
"""

import asyncio
import sys
from typing import Any

from mcp import Client, StdioServerParameters, stdio_client


def choose(game: dict[str, Any]) -> str:
    if "ace-11" in game["moves"]:
        return "ace-11" if game["total"] <= 10 else "ace-1"
    if "insure" in game["moves"]:
        return "decline-insurance"
    return "hit" if game["total"] < 17 else "stand"


async def play(arguments: list[str]) -> None:
    command = ["-m", "blackjack_service", "mcp", "--games", "100", *arguments]
    server = StdioServerParameters(command=sys.executable, args=command)
    async with Client(stdio_client(server)) as client:
        game = (await client.call_tool("look")).structured_content
        while game["moves"]:
            game = (await client.call_tool("play", {"move": choose(game)})).structured_content
    print(f"Net after {game['game']} games: {game['net']:+g}")


if __name__ == "__main__":
    asyncio.run(play(sys.argv[1:]))
