"""Serves the web table, which clients/web builds into `static/`."""

from pathlib import Path

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import PlainTextResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from rapsheet.service.transport.headers import http_headers, respell_codings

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
LONGEST_RANGE = 128
ERRORS = {404: "There is no such page.\n", 405: "Send a GET.\n"}


def web_table() -> ASGIApp:
    files = GZipMiddleware(_WebTable(directory=FOLDER, html=True), minimum_size=1, compresslevel=6)

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        headers = http_headers(scope)
        respell_codings(headers)
        if len(headers.get("range", "")) > LONGEST_RANGE:  # a server may always send the whole file
            del headers["range"]
        await files({**scope, "headers": Headers(headers).raw}, receive, send)

    return serve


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
