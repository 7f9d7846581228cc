"""The front end for browsers: Connect, gRPC-Web and the web table."""

from typing import Any

from rapsheet.service.gateway import Gateway


def web_application(gateway: Gateway) -> Any:
    async def application(scope: Any, receive: Any, send: Any) -> None:
        await send({"type": "http.response.start", "status": 404, "headers": []})
        await send({"type": "http.response.body", "body": b""})

    return application
