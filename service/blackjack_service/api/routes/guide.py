"""Plain-text help for someone who has only curl."""

import shlex

from fastapi import Request
from fastapi.responses import PlainTextResponse
from fastapi.routing import iter_route_contexts

from blackjack_service.api.json_route import json_router

router = json_router("help")

# It fits a terminal of 80 by 24, so that the first command stays on the screen.
_GUIDE = """\
Blackjack: get closer to 21 than the dealer, without going over.

Deal a game, take a card, and stand:

  URL={url}
  ID=$(curl -s $URL/games -d '{{"cards": [7, 8, 10, 4, 10]}}' | cut -d'"' -f4)
  curl -s -X POST $URL/games/$ID/hit
  curl -s $URL/games/$ID/advice
  curl -s -X POST $URL/games/$ID/stand

Leave out "cards" for random ones. A reply's "actions" says what to POST next.
An ace waits for you to choose its value:

  ID=$(curl -s $URL/games -d '{{"cards": ["A"]}}' | cut -d'"' -f4)
  curl -s $URL/games/$ID/choose-ace -d '{{"value": 11}}'

Play the casino game, or change a rule:

  curl -s $URL/games -d '{{"preset": "casino", "rules": {{"decks": 2}}}}'

GET /help/routes lists every route. In a browser, /docs describes each field.
"""


@router.get("/help", summary="A first game, in plain text", response_class=PlainTextResponse)
async def get_help(request: Request) -> str:
    """Returns a plain-text guide to a first game, with commands to paste into a shell."""
    url = request.url.replace(path=request.scope.get("root_path", ""), query="")
    return _GUIDE.format(url=shlex.quote(str(url)))


@router.get("/help/routes", summary="Every route, in plain text", response_class=PlainTextResponse)
async def list_routes(request: Request) -> str:
    """Lists every route in plain text, with its method, path and summary."""
    return "".join(
        f"{method:<7}{route.path:<33}{route.summary}\n"
        for route in iter_route_contexts(request.app.routes)
        if getattr(route, "summary", None)
        for method in route.methods or ()
    )
