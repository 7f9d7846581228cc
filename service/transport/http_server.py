"""The HTTP port: the probes, the metrics, the API over Connect and gRPC-Web, and the web table."""

import asyncio
import socket
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn
from prometheus_client import CONTENT_TYPE_LATEST
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route, Router
from starlette.types import ASGIApp

from rapsheet.service.api.gateway import Gateway
from rapsheet.service.core.metrics import render_metrics
from rapsheet.service.core.shares import Shares
from rapsheet.service.transport.addresses import Addresses
from rapsheet.service.transport.connect import ConnectApp
from rapsheet.service.transport.cors import OriginGuard
from rapsheet.service.transport.http_protocol import BoundedHttpProtocol
from rapsheet.service.transport.limits import HANDSHAKE_SECONDS, IDLE_SECONDS, max_http_connections
from rapsheet.service.transport.static_files import web_table


class _Uvicorn(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, connections: int) -> None:
        super().__init__(config)
        self._shares: Shares[BoundedHttpProtocol] = Shares(connections)

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # runtime/server.py handles the signals, to stop the parts in order

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        """Listens as uvicorn does, but with a time limit for TLS, which it has no setting for."""
        await super().startup([])
        tls_seconds = HANDSHAKE_SECONDS if self.config.ssl else None
        for listener in sockets or ():
            server = await asyncio.get_running_loop().create_server(
                lambda: BoundedHttpProtocol(self.config, self.server_state, self._shares),
                sock=listener,
                backlog=self.config.backlog,
                ssl=self.config.ssl,
                ssl_handshake_timeout=tls_seconds,
            )
            self.servers.append(server)


class HttpServer:
    def __init__(self, gateway: Gateway) -> None:
        settings = gateway.backend.settings
        config = uvicorn.Config(
            _routes(gateway),
            interface="asgi3",
            http="httptools",  # `startup` uses our own subclass
            proxy_headers=False,  # addresses.py reads them, for both ports
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            timeout_keep_alive=IDLE_SECONDS,
            timeout_graceful_shutdown=1,
            ssl_certfile=settings.tls_cert,
            ssl_keyfile=settings.tls_key,
        )
        self._server = _Uvicorn(config, max_http_connections(settings))
        self._serving: asyncio.Task[None] | None = None

    def start(self, listener: socket.socket) -> None:
        self._serving = asyncio.create_task(self._server.serve([listener]))

    async def wait(self) -> None:
        """Raises whatever ends the server's task. Cancelling this leaves the server running."""
        if self._serving:
            await asyncio.shield(self._serving)

    async def stop(self) -> None:
        self._server.should_exit = True
        if self._serving:
            await self._serving


def _routes(gateway: Gateway) -> ASGIApp:
    async def livez(_: Request) -> Response:
        return PlainTextResponse("alive\n")

    async def readyz(_: Request) -> Response:
        if gateway.ready:
            return PlainTextResponse("ready\n")
        return PlainTextResponse("not ready\n", 503)

    async def metrics(_: Request) -> Response:
        return Response(render_metrics(), media_type=CONTENT_TYPE_LATEST)

    api = OriginGuard(ConnectApp(gateway, Addresses()), gateway.backend.settings.allowed_origins)
    # An empty list of methods lets every method through: load balancers probe with OPTIONS too.
    probes = [Route(f"/{each.__name__}", each, methods=[]) for each in (livez, readyz, metrics)]
    return Router(
        [Route("/rapsheet.{call:path}", api), *probes], redirect_slashes=False, default=web_table()
    )
