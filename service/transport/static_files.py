"""Serves the web table, which clients/web builds into `static/`."""

from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import PlainTextResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Scope

FOLDER = Path(__file__).parent / "static"
POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
HEADERS = {
    "content-security-policy": POLICY,
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",  # an address may hold an invite code
    "cache-control": "no-cache",  # cached, but checked by its ETag, so an upgrade shows at once
}
ERRORS = {404: "There is no such page.\n", 405: "Send a GET.\n"}


def web_table() -> ASGIApp:
    return GZipMiddleware(_WebTable(directory=FOLDER, html=True), minimum_size=1, compresslevel=6)


class _WebTable(StaticFiles):
    """Adds the security headers, and answers errors in plain text."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        try:
            if "//" in scope["path"]:  # the page's relative links would break at such an address
                raise HTTPException(404)
            response = await super().get_response(path, scope)
        except HTTPException as error:
            text = ERRORS.get(error.status_code, error.detail)
            response = PlainTextResponse(text, error.status_code, error.headers)
        response.headers.update(HEADERS)
        return response
