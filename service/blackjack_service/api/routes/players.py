"""Routes for players."""

from blackjack_service.api.json_route import json_router

router = json_router("tables")
