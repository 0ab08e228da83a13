"""Routes for simulations."""

from blackjack_service.api.json_route import json_router

router = json_router("counting")
