"""What both local servers put around the HTTP port."""

import re

from starlette.datastructures import Headers
from starlette.responses import HTMLResponse, PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK_HOST = re.compile(r"(127\.0\.0\.1|\[::1\]|localhost)(:\d+)?", re.IGNORECASE)


def loopback_only(app: ASGIApp) -> ASGIApp:
    """Refuses a foreign `Host`: any site can point its own name at 127.0.0.1 (DNS rebinding)."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        allowed = LOOPBACK_HOST.fullmatch(Headers(scope=scope).get("host", ""))
        refusal = PlainTextResponse("This server answers only as localhost or 127.0.0.1.\n", 403)
        await (app if allowed else refusal)(scope, receive, send)

    return guarded


async def page_with(tags: str, app: ASGIApp, scope: Scope, receive: Receive) -> HTMLResponse:
    """The page that `app` serves, with these tags before its script."""
    messages: list[Message] = []

    async def keep(message: Message) -> None:
        messages.append(message)

    # Without the request's headers, the page comes whole and uncompressed.
    await app({**scope, "method": "GET", "headers": []}, receive, keep)
    start, *parts = messages
    page = b"".join(part["body"] for part in parts).decode()
    policy = Headers(raw=start["headers"])["content-security-policy"]
    headers = {"content-security-policy": policy, "cache-control": "no-store"}
    return HTMLResponse(page.replace("<script", f"{tags}<script", 1), headers=headers)
