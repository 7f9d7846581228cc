"""The streams that follow one game: WatchGame, and Play, which takes moves too."""

import asyncio
import time
from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from contextlib import asynccontextmanager

from rapsheet.domain.messages import pack_into
from rapsheet.domain.refusal import Invalid, Refusal
from rapsheet.domain.table.entry import Entry
from rapsheet.domain.table.evolve import evolve
from rapsheet.domain.table.state import TableState
from rapsheet.service.api.access import check_version, load_readable, readable
from rapsheet.service.api.call import Call
from rapsheet.service.api.handlers.moves import make_move
from rapsheet.service.api.outcomes import as_refusal, record, refusal_message
from rapsheet.service.api.responses import UpdateResponse, names_at, render_update
from rapsheet.service.api.streams import Stream
from rapsheet.service.api.validation import clean_id
from rapsheet.service.core.errors import ANY_FAILURE
from rapsheet.service.games.cache import CachedGame
from rapsheet.service.games.history import table_at
from rapsheet.v1 import game_service_pb2 as pb

QUEUED_MOVES = 8


async def watch_game(
    call: Call, request: pb.WatchGameRequest, stream: Stream
) -> AsyncGenerator[pb.WatchGameResponse, None]:
    async with _subscribe(call, request, stream) as subscription:
        while True:
            response = pb.WatchGameResponse()
            if await subscription.fill(response):
                yield response
            if not await subscription.wait_for_more():
                return


async def play(
    call: Call, requests: AsyncIterator[pb.PlayRequest], stream: Stream
) -> AsyncGenerator[pb.PlayResponse, None]:
    call.require_reader()
    moves: asyncio.Queue[pb.SubmitMoveRequest] = asyncio.Queue(QUEUED_MOVES)
    opening: list[pb.WatchGameRequest] = []
    reader = asyncio.create_task(_read_requests(requests, opening, moves, stream))
    try:
        while not opening:
            await stream.wait()
            if not opening and (stream.heartbeat_due or reader.done()):
                raise _out_of_order()
        async with _subscribe(call, opening[0], stream) as subscription:
            while True:
                response = pb.PlayResponse()
                # Take a move only at the game's head, so that its events come with its answer.
                answering = not moves.empty() and subscription.at_head
                if answering:
                    await _answer(call, opening[0].game_id, moves.get_nowait(), response)
                    stream.woken = False  # the move woke it, and its events are about to be sent
                if await subscription.fill(response, always=answering):
                    yield response
                if moves.empty() and not await subscription.wait_for_more():
                    return
    finally:
        reader.cancel()


class GameSubscription:
    """Builds the responses of one WatchGame or Play stream: each version once, in order."""

    def __init__(
        self, call: Call, stream: Stream, game: CachedGame, table: TableState, include_views: bool
    ) -> None:
        self._call = call
        self._stream = stream
        self._game = game
        self._table = table  # the game as far as it has been sent
        self._include_views = include_views
        self._restart_sent: int | None = None
        self._heartbeat: tuple[object, bytes] = None, b""  # what it depends on, and its game

    @property
    def at_head(self) -> bool:
        head = self._game.table
        return head is not None and head.head_hash == self._table.head_hash

    async def fill(self, response: UpdateResponse, always: bool = False) -> bool:
        """Adds the next events and the game after them; False if there is nothing to send."""
        call, game, before = self._call, self._game, self._table
        backend = call.backend
        entries, table = await backend.watchers.events_after(game, before, call.meter)
        self._table = table
        restart = backend.deadlines.restarted(table) if self.at_head else 0
        # A response without events is sent at first, as a heartbeat, and for a restarted deadline.
        if not (entries or always or self._stream.heartbeat_due or restart != self._restart_sent):
            return False
        self._restart_sent = restart
        sight = readable(call, game.table).sight_of(call.player_id)
        if entries:
            await render_update(call, game, table, entries, response, sight)
            if self._include_views:
                self._add_views(response, before, entries)
        else:
            await self._fill_heartbeat(response)
        if call.identity.admin:
            await backend.profiles.fill_for_admin(response.game.seats)
        await backend.authenticator.confirm(call.identity)
        return True

    def _add_views(
        self, response: UpdateResponse, table: TableState, entries: Sequence[Entry]
    ) -> None:
        """Gives each event the view after it. `table` is the game before the first of them."""
        for event, entry in zip(response.events, entries, strict=True):
            table = evolve(table, entry)
            if table.state is not None:
                sight = table.sight_of(self._call.player_id)
                pack_into(event.view, table.rules.view(table.state, sight))

    async def _fill_heartbeat(self, response: UpdateResponse) -> None:
        """Adds the game alone. An idle one is rendered once, and not for every heartbeat."""
        backend, table = self._call.backend, self._table
        state = table.head_hash, self._restart_sent, await names_at(backend, table)
        if state == self._heartbeat[0]:
            response.game.MergeFromString(self._heartbeat[1])
        else:
            await render_update(self._call, self._game, table, (), response)
            self._heartbeat = state, response.game.SerializeToString()

    async def wait_for_more(self) -> bool:
        """Waits until there may be something to send. False after the game's last event."""
        if self._table.finished:
            return False
        if self.at_head:
            await self._stream.wait()
        return True


@asynccontextmanager
async def _subscribe(
    call: Call, request: pb.WatchGameRequest, stream: Stream
) -> AsyncIterator[GameSubscription]:
    game = await load_readable(call, request.game_id)
    with call.backend.watchers.watch(game, stream.wake):
        await check_version(call, game.head, request.after_version, request.after_hash)
        table = await table_at(call.backend.events, game, request.after_version, call.meter)
        yield GameSubscription(call, stream, game, table, request.include_views)


async def _read_requests(
    requests: AsyncIterator[pb.PlayRequest],
    opening: list[pb.WatchGameRequest],
    moves: asyncio.Queue[pb.SubmitMoveRequest],
    stream: Stream,
) -> None:
    try:
        async for request in requests:
            if not request.HasField("move" if opening else "watch"):
                raise _out_of_order()
            if opening:
                await moves.put(request.move)
            else:
                opening.append(request.watch)
            stream.wake()
    except Refusal as refusal:
        stream.end(refusal)
    finally:
        stream.wake()


async def _answer(
    call: Call, game_id: str, request: pb.SubmitMoveRequest, response: pb.PlayResponse
) -> None:
    await call.backend.authenticator.confirm(call.identity)
    answer, began, refusal = response.answer, time.perf_counter(), None
    answer.command_id = request.command_id
    answer.SetInParent()
    try:
        call.limits.calls.spend(call.quota_key)
        if request.game_id not in ("", game_id) and clean_id(request.game_id) != clean_id(game_id):
            raise Invalid("MALFORMED", "This stream plays another game; leave game_id out.")
        _, commit, answer.freshness_token = await make_move(call, game_id, request)
        answer.version = commit.after.version
    except ANY_FAILURE as error:
        refusal = as_refusal(error, call.request_id)
        answer.refusal.CopyFrom(refusal_message(refusal.translated(call.language)))
    record("Play.move", call.request_id, game_id, refusal, time.perf_counter() - began)


def _out_of_order() -> Invalid:
    return Invalid("MALFORMED", "On Play, send one `watch` first, and only `move`s after it.")
