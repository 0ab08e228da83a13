"""Apps that share their routes, which FastAPI takes 30 ms to prepare for each new app.

A route finds its services through the request, so nothing else is shared. To test `dependencies` or
`dependency_overrides`, call `create_app` itself.
"""

from functools import cache

from blackjack_service.app import create_app
from blackjack_service.settings import Settings


@cache
def _routes():
    return create_app(Settings.model_construct()).routes


def new_app(settings=None):
    app = create_app(settings)
    app.router.routes = [*_routes()]
    return app
