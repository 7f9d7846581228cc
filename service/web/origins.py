"""Which sites' pages may call. A call from any other is refused before it can have an effect."""

import re
from typing import Any

from rapsheet.domain.refusal import Forbidden, quote
from rapsheet.service.startup import StartupError
from rapsheet.service.web.asgi import (
    Application,
    Receive,
    Scope,
    Send,
    encode_headers,
    request_headers,
    respond,
)
from rapsheet.service.web.errors import turn_away

ANY_ORIGIN = "*"
ORIGIN_FORM = re.compile(r"[a-z][a-z\d+.-]*://([\w.-]+|\[[\da-f:.]+\])(:\d{1,5})?", re.ASCII)
DEFAULT_PORTS = {"http": ":80", "https": ":443"}
EXPOSED_HEADERS = "grpc-status, grpc-message, grpc-status-details-bin, grpc-encoding"
PREFLIGHT_SECONDS = 7200  # the most that Chromium honours


class OriginGuard:
    def __init__(self, application: Application, allowed_origins: str) -> None:
        self._application = application
        self._allowed = {_origin(each) for each in allowed_origins.split(",") if each.strip()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = request_headers(scope)
        origin = headers.get("origin")
        if origin is None or _from_own_page(headers):
            await self._application(scope, receive, send)
        elif self._allowed.isdisjoint({origin, ANY_ORIGIN}):
            message = f"Pages of {quote(origin)} may not call; add it to --allowed-origins."
            await turn_away(send, 403, Forbidden("ORIGIN_NOT_ALLOWED", message), vary="origin")
        elif scope["method"] == "OPTIONS":
            await respond(_shared_with(origin, send), 204, _preflight(headers))
        else:
            await self._application(scope, receive, _shared_with(origin, send))


def _origin(setting: str) -> str:
    """As a browser writes it."""
    origin = setting.strip().lower().removesuffix("/")
    if origin != ANY_ORIGIN and not ORIGIN_FORM.fullmatch(origin):
        example = "such as https://games.example, or *"
        raise StartupError(f"--allowed-origins: {quote(setting)} is not an origin, {example}.")
    return origin.removesuffix(DEFAULT_PORTS.get(origin.partition(":")[0], ""))


def _from_own_page(headers: dict[str, str]) -> bool:
    # This holds behind a proxy that rewrites Host, but browsers send it to secure origins only.
    if site := headers.get("sec-fetch-site"):
        return site == "same-origin"
    return headers["origin"].partition("://")[2] == headers.get("host")


def _preflight(headers: dict[str, str]) -> dict[str, str]:
    return {
        "access-control-allow-methods": "POST",
        "access-control-allow-headers": headers.get("access-control-request-headers", ""),
        "access-control-max-age": str(PREFLIGHT_SECONDS),
    }


def _shared_with(origin: str, send: Send) -> Send:
    sharing = {
        "access-control-allow-origin": origin,
        "access-control-expose-headers": EXPOSED_HEADERS,
        "vary": "origin",
    }

    async def share(message: Any) -> None:
        if message["type"] == "http.response.start":
            message["headers"] = [*message["headers"], *encode_headers(sharing)]
        await send(message)

    return share
