"""What `rapsheet dev` adds to the HTTP port, so that one window can play every seat.

`static/dev.js` is the other half. It is given each seat's token, and waits for changes.
"""

import asyncio
import html
import json
import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route, Router
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from rapsheet.domain.table.state import TableState
from rapsheet.service.backend import Backend
from rapsheet.service.dev.loopback import loopback_only, page_with

BUTTONS = UNDO, RESTART = "undo", "restart"
WAIT_SECONDS = 20
TAGS = (
    '<meta name="rapsheet-dev" content="{}" /><link rel="stylesheet" href="dev/dev.css" />'
    '<script type="module" src="dev/dev.js"></script>'
)


class Window:
    def __init__(self, note: str, error: str, press: Callable[[str], None]) -> None:
        self._run = {"run": secrets.token_hex(8), "note": note, "error": error}
        self._press = press
        self._table: TableState | None = None
        self._players: list[dict[str, str]] = []
        self._opened, self._changed = asyncio.Event(), asyncio.Event()

    async def open(self, backend: Backend, table: TableState | None) -> None:
        """Makes a guest for each seat, and lets the requests in that have been waiting."""
        self._table = table
        for seat, occupant in enumerate(table.seating.seats if table else ()):
            player_id, name = (occupant and occupant.player_id) or f"out-{seat}", f"Seat {seat}"
            token, expires = backend.authenticator.guest_token(player_id)
            await backend.profiles.create_guest(player_id, name, expires)
            self._players.append({"id": player_id, "name": name, "token": token})
        backend.games.on_commit.append(self._on_commit)
        self._opened.set()

    def wrap(self, app: ASGIApp) -> ASGIApp:
        async def page(request: Request) -> Response:
            tags = TAGS.format(html.escape(json.dumps(self._state())))
            return await page_with(tags, app, request.scope, request.receive)

        routes = [
            Route("/", page),
            Route("/dev/state", self._next_state),
            *[Route(f"/dev/{name}", self._pressed, methods=["POST"]) for name in BUTTONS],
            Mount("/dev", StaticFiles(directory=Path(__file__).parent / "static")),
        ]
        router = Router(routes, redirect_slashes=False, default=app)

        async def serve(scope: Scope, receive: Receive, send: Send) -> None:
            headers = Headers(scope=scope)
            if headers.get("origin") not in (None, f"http://{headers['host']}"):
                refusal = PlainTextResponse("Only this server's own page may call it.\n", 403)
                await refusal(scope, receive, send)
            else:
                await self._opened.wait()
                await router(scope, receive, send)

        return loopback_only(serve)

    def _state(self) -> dict[str, object]:
        table = self._table
        game = table and {"id": table.id, "version": table.version, "waitingFor": table.deciding}
        return {**self._run, "game": game, "players": self._players}

    def _on_commit(self, table: TableState) -> None:
        if self._table and table.id == self._table.id:
            self._table = table
            self._changed.set()
            self._changed = asyncio.Event()

    async def _next_state(self, request: Request) -> Response:
        """Waits for as long as the state is the one that the caller has: a long poll."""
        version = self._table.version if self._table else 0
        if request.query_params.get("after") == f"{self._run['run']}.{version}":
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), WAIT_SECONDS)
        return JSONResponse(self._state(), headers={"cache-control": "no-store"})

    async def _pressed(self, request: Request) -> Response:
        # A browser sends it again if this run ends before its answer, and the next must ignore it.
        if request.query_params.get("run") == self._run["run"]:
            self._press(request.url.path.rpartition("/")[2])
        return Response(status_code=204)
