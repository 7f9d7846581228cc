"""The streams that follow one game: WatchGame, and Play, which takes moves too."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing

from rapsheet.domain.messages import pack_into
from rapsheet.domain.refusal import Invalid, Refusal
from rapsheet.domain.table.entry import Entry
from rapsheet.domain.table.evolve import evolve
from rapsheet.domain.table.show.games import show_view, takes_part
from rapsheet.domain.table.state import Seating, TableState
from rapsheet.domain.wire import bytes_field
from rapsheet.service.api.access import check_version, load_readable, readable
from rapsheet.service.api.call import Call
from rapsheet.service.api.handlers.moves import make_move
from rapsheet.service.api.outcomes import as_refusal, record, refusal_message
from rapsheet.service.api.responses import encode_update, names_at, restarted_deadline
from rapsheet.service.api.streams import Stream
from rapsheet.service.api.validation import clean_id
from rapsheet.service.core.errors import ANY_FAILURE
from rapsheet.service.games.cache import CachedGame
from rapsheet.service.games.history import table_at
from rapsheet.service.games.presence import Place
from rapsheet.v1 import game_service_pb2 as pb
from rapsheet.v1.game_pb2 import Game

QUEUED_MOVES = 8


async def watch_game(
    call: Call, request: pb.WatchGameRequest, stream: Stream
) -> AsyncGenerator[bytes, None]:
    async with _subscribe(call, request, stream) as subscription:
        while True:
            if update := await subscription.next_update():
                yield update
            if not await subscription.wait_for_more():
                return


async def play(
    call: Call, requests: AsyncIterator[pb.PlayRequest], stream: Stream
) -> AsyncGenerator[bytes, None]:
    call.require_reader()
    waiting: deque[pb.PlayRequest] = deque()
    taken = asyncio.Event()
    reader = asyncio.create_task(_read_requests(requests, waiting, taken, stream))
    try:
        while not waiting:
            await stream.wait()
            if not waiting and (stream.heartbeat_due or reader.done()):
                raise _out_of_order()
        watch = waiting.popleft().watch
        game_id = watch.game_id
        async with _subscribe(call, watch, stream) as subscription:
            while True:
                answer = b""
                # Take a move only at the game's head, so that its events come with its answer.
                if waiting and subscription.at_head:
                    taken.set()
                    answer = await _answer(call, game_id, waiting.popleft().move)
                    stream.woken = False  # the move woke it, and its events are about to be sent
                if update := await subscription.next_update(always=bool(answer)):
                    yield update + answer
                if not waiting and not await subscription.wait_for_more():
                    return
    finally:
        reader.cancel()


class GameSubscription:
    """Builds the responses of one WatchGame or Play stream: each version once, in order."""

    def __init__(
        self,
        call: Call,
        stream: Stream,
        game: CachedGame,
        table: TableState,
        request: pb.WatchGameRequest,
    ) -> None:
        self._call = call
        self._stream = stream
        self._game = game
        self._table = table  # the game as far as it has been sent
        self._include_views = request.include_views
        self._include_presence = request.include_presence
        self._place: Place | None = None  # set once the caller counts as connected
        self._presence = b""  # as last sent
        # What those two were last worked out from.
        self._seating: Seating | None = None
        self._presence_changes = 0
        self._restart_sent: int | None = None
        self._heartbeat: tuple[object, bytes] = None, b""  # what it depends on, and its bytes

    @property
    def at_head(self) -> bool:
        head = self._game.table
        return head is not None and head.head_hash == self._table.head_hash

    async def next_update(self, always: bool = False) -> bytes:
        """The next events and the game after them. Empty if there is nothing to send.

        It is a serialised `WatchGameResponse`, whose fields a `PlayResponse` has too.
        """
        call, game, before = self._call, self._game, self._table
        backend = call.backend
        entries, table = await backend.watchers.events_after(game, before, call.meter)
        self._table = table
        restart = restarted_deadline(backend, game, table)
        if table.seating is not self._seating or game.presence_changes != self._presence_changes:
            always |= self._update_presence(table)
        # A response without events is sent at first, as a heartbeat, for a restarted deadline, and
        # when a player comes or goes.
        if not (entries or always or self._stream.heartbeat_due or restart != self._restart_sent):
            return b""
        self._restart_sent = restart
        sight = readable(call, game.table).sight_of(call.identity.player_id)
        if entries:
            update = await encode_update(
                call, game, table, entries, pb.WatchGameResponse, sight, self._presence
            )
            if self._include_views:
                update = self._with_views(update, before, entries)
        else:
            update = await self._game_alone()
        await backend.authenticator.confirm(call.identity)
        return update

    def _update_presence(self, table: TableState) -> bool:
        """Counts the caller as connected if they take part. Returns whether there is news."""
        presence, player_id, head = (
            self._call.backend.presence,
            self._call.player_id,
            self._game.table,
        )
        if not self._place and head and not head.finished and takes_part(head, player_id):
            self._place = head.id, player_id
            presence.arrive(self._place)
        self._seating, self._presence_changes = table.seating, self._game.presence_changes
        sent = self._presence
        if self._include_presence:
            self._presence = Game(away_seats=presence.away_seats(table)).SerializeToString()
        return self._presence != sent

    def close(self) -> None:
        if self._place:
            self._call.backend.presence.depart(self._place)

    def _with_views(self, update: bytes, table: TableState, entries: Sequence[Entry]) -> bytes:
        """Gives each event the view after it. `table` is the game before the first of them."""
        response = pb.WatchGameResponse.FromString(update)
        for event, entry in zip(response.events, entries, strict=True):
            table = evolve(table, entry)
            if table.state is not None:
                sight = table.sight_of(self._call.player_id)
                pack_into(event.view, show_view(table, sight, self._call.language))
        return response.SerializeToString()

    async def _game_alone(self) -> bytes:
        """An idle game is rendered once, and not for every heartbeat. An admin's is always new."""
        call, table = self._call, self._table
        names = await names_at(call.backend, table)
        state = table.head_hash, self._restart_sent, self._presence, names
        if state != self._heartbeat[0] or call.identity.admin:
            update = await encode_update(
                call, self._game, table, (), pb.WatchGameResponse, presence=self._presence
            )
            self._heartbeat = state, update
        return self._heartbeat[1]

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
        with closing(GameSubscription(call, stream, game, table, request)) as subscription:
            yield subscription


async def _read_requests(
    requests: AsyncIterator[pb.PlayRequest],
    waiting: deque[pb.PlayRequest],
    taken: asyncio.Event,
    stream: Stream,
) -> None:
    """Reads ahead until the queue is full. `taken` is set when a move leaves it."""
    expected = "watch"
    try:
        async for request in requests:
            if expected not in request:
                raise _out_of_order()
            expected = "move"
            waiting.append(request)
            stream.wake()
            while len(waiting) > QUEUED_MOVES:
                taken.clear()
                await taken.wait()
    except Refusal as refusal:
        stream.end(refusal)
    finally:
        stream.wake()


async def _answer(call: Call, game_id: str, request: pb.SubmitMoveRequest) -> bytes:
    """Makes a move. Returns a serialised `PlayResponse` with only its answer."""
    await call.backend.authenticator.confirm(call.identity, writing=True)
    answer, began, refusal = pb.Answer(command_id=request.command_id), time.perf_counter(), None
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
    return bytes_field(pb.PlayResponse.ANSWER_FIELD_NUMBER, answer.SerializeToString())


def _out_of_order() -> Invalid:
    return Invalid("MALFORMED", "On Play, send one `watch` first, and only `move`s after it.")
