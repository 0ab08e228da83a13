"""What a browser loads: the table, Swagger UI and the OpenAPI document."""

from pathlib import Path

from fastapi import Request, Response
from fastapi.responses import FileResponse, JSONResponse, RedirectResponse
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from blackjack_service.api.routing import direct_router

router = direct_router("pages")

_WEB = Path(__file__).parent.parent / "web"
_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
# Browsers ask again each time, so that an upgrade never mixes old scripts with new.
_FILE_HEADERS = {"Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff"}


@router.get("/", include_in_schema=False)
async def table() -> Response:
    return _page("index.html", "style-src 'self'; img-src 'self'")


@router.get("/docs", include_in_schema=False)
async def swagger_ui(request: Request) -> Response:
    if request.scope.get("raw_path", b"").endswith(b"/"):  # the page's relative links would miss
        return RedirectResponse("../docs")
    return _page("docs.html", "style-src 'self' 'unsafe-inline'; img-src 'self' data:")


@router.get("/openapi.json", include_in_schema=False)
async def openapi_document(request: Request) -> Response:
    return JSONResponse(request.app.openapi())


def _page(name: str, allowances: str) -> Response:
    policy = {"Content-Security-Policy": f"{_POLICY}; {allowances}"}
    return FileResponse(_WEB / name, headers=_FILE_HEADERS | policy)


class _Files(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_FILE_HEADERS)
        if path.endswith(".js"):  # some Windows registries call it text/plain
            response.headers["Content-Type"] = "text/javascript; charset=utf-8"
        return response


router.mount("/static", _Files(directory=_WEB))
router.mount("/swagger", _Files(packages=[("fastapi_swagger", "resources")]))
