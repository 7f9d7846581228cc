"""The front end for browsers: Connect, gRPC-Web and the web table."""

from rapsheet.service.gateway import Gateway
from rapsheet.service.web.asgi import Application, Receive, Scope, Send
from rapsheet.service.web.calls import Calls
from rapsheet.service.web.files import serve_file
from rapsheet.service.web.origins import OriginGuard

API_PREFIX = "/rapsheet."


def web_application(gateway: Gateway) -> Application:
    calls = OriginGuard(Calls(gateway), gateway.backend.settings.allowed_origins)

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["path"].startswith(API_PREFIX):
            await calls(scope, receive, send)
        else:
            await serve_file(scope, send)

    return application
