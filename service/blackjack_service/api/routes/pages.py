"""The browser pages and Swagger UI."""

from pathlib import Path
from string import Template
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, HTMLResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

router = APIRouter(include_in_schema=False)

_WEB = Path(__file__).parents[2] / "web"
_NOT_FOUND = Template((_WEB / "not_found.html").read_text("utf-8"))
_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_OWN_STYLES = "style-src 'self'; img-src 'self'"
_SWAGGER_STYLES = "style-src 'self' 'unsafe-inline'; img-src 'self' data:"
# Browsers revalidate each time, so that an upgrade never mixes old scripts with new.
_FILE_HEADERS = {"Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff"}


@router.get("/")
async def game_page(request: Request) -> Response:
    return _page(request, "index.html")


@router.get("/table")
async def table_page(request: Request) -> Response:
    return _page(request, "table.html")


@router.get("/drill")
async def drill_page(request: Request) -> Response:
    return _page(request, "drill.html")


@router.get("/docs")
async def swagger_ui(request: Request) -> Response:
    return _page(request, "docs.html", _SWAGGER_STYLES)


def is_navigation(request: Request) -> bool:
    """Whether a browser is opening this address, rather than a program calling it."""
    # Not `text/html`, which Java's HttpURLConnection accepts by default.
    return request.method == "GET" and "application/xhtml+xml" in request.headers.get("accept", "")


def not_found_page(request: Request, status: int = 404) -> Response:
    page = _NOT_FOUND.substitute(root=quote(request.scope.get("root_path", "")))
    return HTMLResponse(page, status, _page_headers(_OWN_STYLES) | {"Vary": "Accept"})


def _page(request: Request, name: str, styles: str = _OWN_STYLES) -> Response:
    # A trailing slash would break the page's relative links.
    if name != "index.html" and request.scope.get("raw_path", b"").endswith(b"/"):
        query = f"?{request.url.query}" if request.url.query else ""
        return RedirectResponse(f"../{Path(name).stem}{query}")
    return FileResponse(_WEB / name, headers=_page_headers(styles))


def _page_headers(styles: str) -> dict[str, str]:
    return _FILE_HEADERS | {"Content-Security-Policy": f"{_POLICY}; {styles}"}


class _Files(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_FILE_HEADERS)
        if path.endswith(".js"):  # some Windows registries call it text/plain
            response.headers["Content-Type"] = "text/javascript; charset=utf-8"
        return response


router.mount("/static", _Files(directory=_WEB))
router.mount("/swagger", _Files(packages=[("fastapi_swagger", "resources")]))
