"""Which sites' pages may call the API."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rapsheet.domain.refusal import Forbidden, quote
from rapsheet.service.core.errors import StartupError
from rapsheet.service.core.sharing import TokenBuckets
from rapsheet.service.core.telemetry import log
from rapsheet.service.transport.codecs import error_response
from rapsheet.service.transport.headers import http_headers

ANY_ORIGIN = "*"
ORIGIN_FORM = re.compile(r"[a-z][a-z\d+.-]*://([\w.-]+|\[[\da-f:.]+\])(:\d{1,5})?", re.ASCII)
DEFAULT_PORTS = {"http": ":80", "https": ":443"}
EXPOSED_HEADERS = "grpc-status", "grpc-message", "grpc-status-details-bin", "grpc-encoding"
LONGEST_LOGGED_ORIGIN = 300
PREFLIGHT_SECONDS = 7200  # the most that Chromium honours


class OriginGuard:
    """Adds CORS headers for allowed origins, and refuses calls from any other.

    CORS alone only hides the answer from a foreign page; the call itself would still run.
    """

    def __init__(self, app: ASGIApp, allowed_origins: str) -> None:
        allowed = {_normalised(each) for each in allowed_origins.split(",") if each.strip()}
        self._app = app
        self._lines_of_origin = TokenBuckets(rate=1 / 60, burst=1)
        self._lines = TokenBuckets(rate=1, burst=20)
        self._cors = CORSMiddleware(
            app,
            allow_origins=allowed - {ANY_ORIGIN},
            allow_origin_regex=".*" if ANY_ORIGIN in allowed else None,  # echoes the origin
            allow_methods=["POST"],
            allow_headers=["*"],
            allow_private_network=True,
            expose_headers=EXPOSED_HEADERS,
            max_age=PREFLIGHT_SECONDS,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        origin = headers.get("origin")
        if origin is None or _from_own_page(headers):
            await self._app(scope, receive, send)
        elif not self._cors.is_allowed_origin(origin):
            self._log_refusal(ascii(origin[:LONGEST_LOGGED_ORIGIN])[1:-1])
            message = f"Pages of {quote(origin)} may not call; add it to --allowed-origins."
            refusal = error_response(403, Forbidden("ORIGIN_NOT_ALLOWED", message), vary="origin")
            await refusal(scope, receive, send)
        elif scope["method"] == "OPTIONS":
            await self._preflight(scope)(scope, receive, send)
        else:
            await self._cors(scope, receive, _with_separate_vary_lines(send))

    def _log_refusal(self, origin: str) -> None:
        """A browser hides the refusal from the page, so the log is where its author can find it."""
        if not (self._lines_of_origin.wait_for(origin, 1) or self._lines.try_take("")):
            self._lines_of_origin.take(origin, 1)
            advice = "A page was refused. To let it call, add its origin to --allowed-origins."
            log.warning(advice, origin=origin)

    def _preflight(self, scope: Scope) -> Response:
        """Starlette's preflight headers, with 204 for its 200 and no need to name the method."""
        headers = Headers({**http_headers(scope), "access-control-request-method": "POST"})
        answer = self._cors.preflight_response(headers).headers
        return Response(None, 204, {k: v for k, v in answer.items() if "content-" not in k})


def _normalised(setting: str) -> str:
    """The origin as a browser sends it."""
    origin = setting.strip().lower().removesuffix("/")
    if origin != ANY_ORIGIN and not ORIGIN_FORM.fullmatch(origin):
        example = "such as https://games.example, or *"
        raise StartupError(f"--allowed-origins: {quote(setting)} is not an origin, {example}.")
    return origin.removesuffix(DEFAULT_PORTS.get(origin.partition(":")[0], ""))


def _from_own_page(headers: Headers) -> bool:
    # Sec-Fetch-Site works behind a proxy that rewrites Host, but is sent to secure origins only.
    if site := headers.get("sec-fetch-site"):
        return site == "same-origin"
    scheme, _, host = headers["origin"].lower().partition("://")
    return host == headers.get("host", "").lower().removesuffix(DEFAULT_PORTS.get(scheme, ""))


def _with_separate_vary_lines(send: Send) -> Send:
    """Sends `vary: origin` as a line of its own, as refusals do. Starlette joins it to others."""

    async def respell(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            names = headers["vary"].lower().split(", ")
            del headers["vary"]
            for name in names:
                headers.append("vary", name)
        await send(message)

    return respell
