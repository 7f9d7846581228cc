"""The HTTP port: the probes, the metrics, the API over Connect and gRPC-Web, and the web table."""

import asyncio
import socket
import time
from collections.abc import Callable
from email.utils import formatdate

import uvicorn
from prometheus_client import CONTENT_TYPE_LATEST
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route, Router
from starlette.types import ASGIApp
from uvicorn.server import ServerState

from rapsheet.service.api.gateway import Gateway
from rapsheet.service.core.jobs import Job
from rapsheet.service.core.sharing import Shares
from rapsheet.service.core.telemetry import render_metrics
from rapsheet.service.transport import limits
from rapsheet.service.transport.client_package import npm_package
from rapsheet.service.transport.connect import ConnectApp
from rapsheet.service.transport.cors import OriginGuard
from rapsheet.service.transport.http_protocol import BoundedHttpProtocol
from rapsheet.service.transport.pages import pages

Wrap = Callable[[ASGIApp], ASGIApp]

STOP_SECONDS = 1


class HttpServer:
    """Runs uvicorn's protocol without its `Server`, which has no time limit for a TLS handshake."""

    def __init__(self, gateway: Gateway, wrap: Wrap | None = None) -> None:
        settings = gateway.backend.settings
        self._config = uvicorn.Config(
            wrap(_routes(gateway)) if wrap else _routes(gateway),
            interface="asgi3",
            http="httptools",  # `start` uses our own subclass
            proxy_headers=False,  # limits.py reads them, for both ports
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            timeout_keep_alive=limits.IDLE_SECONDS,
            ssl_certfile=settings.tls_cert,
            ssl_keyfile=settings.tls_key,
        )
        self._config.load()
        self.date_job = Job("date header", self._update_date, 1)
        self._state = ServerState()
        self._shares: Shares[BoundedHttpProtocol] = Shares(limits.max_http_connections(settings))
        self._server: asyncio.Server | None = None

    async def start(self, listener: socket.socket) -> None:
        await self._update_date()
        self._server = await asyncio.get_running_loop().create_server(
            lambda: BoundedHttpProtocol(self._config, self._state, self._shares),
            sock=listener,
            backlog=self._config.backlog,
            ssl=self._config.ssl,
            ssl_handshake_timeout=limits.HANDSHAKE_SECONDS if self._config.ssl else None,
        )

    async def _update_date(self) -> None:
        self._state.default_headers = [(b"date", formatdate(usegmt=True).encode())]

    async def stop(self) -> None:
        """Lets the answers under way leave, and then drops what is left."""
        if self._server:
            self._server.close()
        for connection in list(self._state.connections):
            connection.shutdown()
        give_up = time.monotonic() + STOP_SECONDS
        while (self._state.connections or self._state.tasks) and time.monotonic() < give_up:
            await asyncio.sleep(0.005)
        for task in self._state.tasks:
            task.cancel()
        for connection in list(self._state.connections):
            connection.transport.abort()


def _routes(gateway: Gateway) -> ASGIApp:
    async def livez(_: Request) -> Response:
        return PlainTextResponse("alive\n")

    async def readyz(_: Request) -> Response:
        if gateway.ready:
            return PlainTextResponse("ready\n")
        return PlainTextResponse("not ready\n", 503)

    async def metrics(_: Request) -> Response:
        return Response(render_metrics(), media_type=CONTENT_TYPE_LATEST)

    origins = gateway.backend.settings.allowed_origins
    api = OriginGuard(ConnectApp(gateway, limits.Addresses()), origins)
    # An empty list of methods lets every method through: load balancers probe with OPTIONS too.
    probes = [Route(f"/{each.__name__}", each, methods=[]) for each in (livez, readyz, metrics)]
    files = pages(gateway.backend.settings, gateway.backend.catalog)
    package = Route("/client/rapsheet-client.tgz", npm_package)
    routes = [Route("/rapsheet.{call:path}", api), *probes, package]
    return Router(routes, redirect_slashes=False, default=files)
