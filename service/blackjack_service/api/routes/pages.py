"""What people read: the browser pages and Swagger UI."""

from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

router = APIRouter(include_in_schema=False)

_WEB = Path(__file__).parents[2] / "web"
_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
# Browsers ask again each time, so that an upgrade never mixes old scripts with new.
_FILE_HEADERS = {"Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff"}


@router.get("/")
async def game_page(request: Request) -> Response:
    return _page(request, "index.html")


@router.get("/table")
async def table_page(request: Request) -> Response:
    return _page(request, "table.html")


@router.get("/docs")
async def swagger_ui(request: Request) -> Response:
    return _page(request, "docs.html", "style-src 'self' 'unsafe-inline'; img-src 'self' data:")


def _page(
    request: Request, name: str, allowed: str = "style-src 'self'; img-src 'self'"
) -> Response:
    # Its relative links would miss under a last slash.
    if name != "index.html" and request.scope.get("raw_path", b"").endswith(b"/"):
        return RedirectResponse(f"../{Path(name).stem}")
    policy = {"Content-Security-Policy": f"{_POLICY}; {allowed}"}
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
