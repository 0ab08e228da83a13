"""Blackjack over REST/JSON. `blackjack_service.app.create_app` builds the ASGI application."""
