"""The HTTP port: probes and metrics here, and everything else for the browsers' front end."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import uvicorn
from prometheus_client import CONTENT_TYPE_LATEST

from rapsheet.service.gateway import Gateway
from rapsheet.service.metrics import render_metrics
from rapsheet.service.ports import listen
from rapsheet.service.web import web_application
from rapsheet.service.web.asgi import respond

PLAIN = {"content-type": "text/plain"}


class _Uvicorn(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # the order of shutting down is ours to keep


class HttpServer:
    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway
        self._settings = settings = gateway.backend.settings
        self._web = web_application(gateway)
        config = uvicorn.Config(
            self._route,
            interface="asgi3",
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=1,
            ssl_certfile=settings.tls_cert,
            ssl_keyfile=settings.tls_key,
        )
        self._server = _Uvicorn(config)
        self._serving: asyncio.Task[None] | None = None

    async def start(self, port: int) -> int:
        listener = listen(self._settings.host, port, "--http-port", self._settings.workers > 1)
        self._serving = asyncio.create_task(self._server.serve([listener]))
        return int(listener.getsockname()[1])

    async def stop(self) -> None:
        self._server.should_exit = True
        if self._serving:
            await self._serving

    async def _route(self, scope: Any, receive: Any, send: Any) -> None:
        match scope["path"]:
            case "/livez":
                await respond(send, 200, PLAIN, b"alive\n")
            case "/readyz" if self._gateway.ready:
                await respond(send, 200, PLAIN, b"ready\n")
            case "/readyz":
                await respond(send, 503, PLAIN, b"not ready\n")
            case "/metrics":
                await respond(send, 200, {"content-type": CONTENT_TYPE_LATEST}, render_metrics())
            case _:
                await self._web(scope, receive, send)
