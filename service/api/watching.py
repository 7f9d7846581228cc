"""The streams that follow one game: WatchGame, and Play, which takes moves too."""

import asyncio
import time
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager

from rapsheet.domain.refusal import Invalid, Refusal
from rapsheet.service.api.call import Call, check_version, load_visible
from rapsheet.service.api.outcomes import as_refusal, record, refusal_message
from rapsheet.service.api.show import Update, show_update
from rapsheet.service.api.writes import make_move
from rapsheet.service.backend import Backend
from rapsheet.service.clock import now_millis
from rapsheet.service.history import table_at
from rapsheet.service.streams import Stream
from rapsheet.service.watch import Watch
from rapsheet.v1 import game_service_pb2 as pb

QUEUED_MOVES = 8


async def watch_game(
    backend: Backend, call: Call, request: pb.WatchGameRequest, stream: Stream
) -> AsyncGenerator[pb.WatchGameResponse, None]:
    async with _following(backend, call, request, stream) as follower:
        while True:
            response = pb.WatchGameResponse()
            if await follower.fill(response):
                yield response
            if not await follower.wait_for_more():
                return


async def play(
    backend: Backend, call: Call, requests: AsyncIterator[pb.PlayRequest], stream: Stream
) -> AsyncGenerator[pb.PlayResponse, None]:
    call.require_reader(backend)
    moves: asyncio.Queue[pb.SubmitMoveRequest] = asyncio.Queue(QUEUED_MOVES)
    opening: list[pb.WatchGameRequest] = []
    reader = asyncio.create_task(_read_requests(requests, opening, moves, stream))
    try:
        while not opening:
            await stream.wait()
            if not opening and (stream.heartbeat_due or reader.done()):
                raise _out_of_order()
        async with _following(backend, call, opening[0], stream) as follower:
            while True:
                response = pb.PlayResponse()
                # A move waits for the reader to catch up, so its events never follow its answer.
                answering = not moves.empty() and follower.watch.at_head
                if answering:
                    await _answer(backend, call, opening[0].game_id, moves.get_nowait(), response)
                    stream.woken = False  # by the move, whose events are about to be sent
                if await follower.fill(response, always=answering):
                    yield response
                if moves.empty() and not await follower.wait_for_more():
                    return
    finally:
        reader.cancel()


class Follower:
    """What both streams do with a watch."""

    def __init__(self, backend: Backend, call: Call, watch: Watch, stream: Stream) -> None:
        self.watch = watch
        self._backend = backend
        self._call = call
        self._stream = stream
        self._deadline_shown: int | None = None

    async def fill(self, response: Update, always: bool = False) -> bool:
        """Adds the next events and the game after them; False if there is nothing to send."""
        call, live = self._call, self.watch.live
        entries = await self.watch.advance()
        # One without events goes out at first, as a heartbeat, and when the clock was restarted.
        owed = self._stream.heartbeat_due or self._deadline_shown != live.restarted_deadline
        if not (entries or owed or always):
            return False
        sight = call.visible(live.table).sight_of(call.player_id)
        self._deadline_shown = live.restarted_deadline
        await show_update(self._backend, call, live, self.watch.table, entries, response, sight)
        await self._backend.authenticator.confirm(call.identity)
        return True

    async def wait_for_more(self) -> bool:
        """False once the reader has had the game's last event."""
        if self.watch.table.finished:
            return False
        if self.watch.at_head:
            await self._stream.wait()
            if self._stream.heartbeat_due and self.watch.at_head:
                live, deadline = self.watch.live, self.watch.table.deadline
                live.forget_last_commit()
                # Another replica may have restarted the clock, which no event tells of.
                live.doubtful |= deadline is not None and deadline < now_millis()
        return True


@asynccontextmanager
async def _following(
    backend: Backend, call: Call, request: pb.WatchGameRequest, stream: Stream
) -> AsyncIterator[Follower]:
    live = await load_visible(backend, call, request.game_id)
    live.watchers.add(stream.wake)
    try:
        head, logs = live.head, backend.store.logs
        await check_version(backend, head, request.after_version, request.after_hash)
        table = await table_at(logs, head, request.after_version)
        yield Follower(backend, call, Watch(backend.games, logs, live, table), stream)
    finally:
        live.watchers.remove(stream.wake)
        if not live.watchers:
            live.forget_last_commit()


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
    backend: Backend,
    call: Call,
    game_id: str,
    request: pb.SubmitMoveRequest,
    response: pb.PlayResponse,
) -> None:
    await backend.authenticator.confirm(call.identity)
    answer, began, refusal = response.answer, time.perf_counter(), None
    answer.command_id = request.command_id
    answer.SetInParent()
    try:
        backend.call_rate.spend(call.payer)
        if request.game_id not in ("", game_id):
            raise Invalid("MALFORMED", "This stream plays another game; leave game_id out.")
        _, commit, answer.freshness_token = await make_move(backend, call, game_id, request)
        answer.version = commit.after.version
    except Exception as error:
        refusal = as_refusal(error, call.request_id)
        answer.refusal.CopyFrom(refusal_message(refusal))
    record("Play.move", call.request_id, game_id, refusal, time.perf_counter() - began)


def _out_of_order() -> Invalid:
    return Invalid("MALFORMED", "On Play, send one `watch` first, and only `move`s after it.")
