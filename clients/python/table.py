"""Plays one game over the `Play` stream."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress
from datetime import timedelta
from typing import Any, Self
from uuid import uuid4

import grpc
from google.protobuf.message import Message

from rapsheet.client import agreements
from rapsheet.client.follower import Follower
from rapsheet.client.model import Game, LegalMove, Update
from rapsheet.client.wire.connection import Connection
from rapsheet.client.wire.errors import from_answer
from rapsheet.domain.messages import pack
from rapsheet.domain.refusal import Refusal, Stale
from rapsheet.v1.game_service_pb2 import (
    Answer,
    GetGameRequest,
    PlayRequest,
    RequestTakebackRequest,
    ResumeRequest,
    SetAutopilotRequest,
    SubmitMoveRequest,
)

# The reasons for refusing a legal move because a clock, a bot, a stand-in or a pause came first.
DECISION_LOST = {"OUT_OF_TIME", "ON_AUTOPILOT", "NOT_SEATED", "PAUSED"}


def move_request(game: Game, move: LegalMove | Message) -> SubmitMoveRequest:
    """Builds a request tied to the version of a `LegalMove`, or of `game` for a bare message."""
    if not isinstance(move, LegalMove):
        move = LegalMove(move, "", game.version, game.head_hash)
    return SubmitMoveRequest(
        command_id=uuid4().hex,
        game_id=game.id,
        expected_version=move.version,
        expected_hash=move.head_hash,
        move=pack(move.move),
    )


class AsyncTable:
    """A game in play, from `AsyncClient.play`. Use it with `async with`.

    Read it through either `turns` or `updates`. It reconnects by itself.
    """

    game: Game
    """The newest state that `turns`, `updates` or `move` has returned."""

    def __init__(self, connection: Connection, follower: Follower) -> None:
        self._conn = connection
        self._follower = follower
        self._unread: deque[Update] = deque()
        self._latest: Game | None = None
        self._moved_at = 0  # the version after our last move
        self._replaced = False
        self._answer = Answer()
        self._call: Any = None
        self._stream_token = ""  # the one that the stream was last opened with
        self._closed = False
        self._changed = asyncio.Event()
        self._move_lock = asyncio.Lock()

    async def __aenter__(self) -> Self:
        request = GetGameRequest(game_id=self._follower.resume_request.game_id)
        now = (await self._conn.call(self._conn.games.GetGame, request)).game.version
        self._closed = False
        self._start_reader()
        try:
            self.game = await self._wait_for_version(now)
        except BaseException:
            await self.close()
            raise
        # A long history comes in pages. Skip any that ends at a turn which is long over.
        for _, game in self._unread:
            if game is not self.game:
                game.proto.ClearField("legal_moves")
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        self._closed = True
        await _stop(self._reader)

    async def updates(self) -> AsyncGenerator[Update, None]:
        """Yields every event once and in order, your own moves' included, until the game ends."""
        while True:
            await self._wait_until(lambda: self._unread or self.game.finished)
            if not self._unread:
                return
            update = self._unread.popleft()
            if not update.events and update.game.version < self.game.version:
                continue  # only a deadline or presence, as of a turn that we have already played
            if update.game.version < self._moved_at and update.game.proto.legal_moves:
                # This update is older than our last move, so must not offer that decision again.
                update = Update(update.events, update.game.without_moves())
            self._advance_to(update.game)
            yield update

    async def turns(self) -> AsyncGenerator[Game, None]:
        """Yields the game whenever it waits for your decision.

        It ends with the game, or once an admin has given your seat away.
        """
        while True:
            await self._wait_until(lambda: self._unread or self._is_turn_or_end())
            if self._unread:
                self._advance_to(self._unread[-1].game)
                self._unread.clear()
            if self.game.finished or self._replaced:
                return
            if self._is_turn_or_end():
                yield self.game

    async def move(self, move: LegalMove | Message) -> Game:
        """Makes a move, exactly once, and returns the game as it stands afterwards.

        Raises `Stale` if the game moved on while you thought: a timeout, a rival's resignation, a
        takeback, a pause, or a stand-in who took your seat.
        """
        request = move_request(self.game, move)
        was_asked = isinstance(move, LegalMove) or bool(self.game.proto.legal_moves)
        try:
            async with self._move_lock:
                version = self._moved_at = await self._send(request)
        except Refusal as refusal:
            if was_asked and refusal.reason in DECISION_LOST:
                raise Stale(refusal.reason, refusal.message) from refusal
            raise
        self._advance_to(await self._wait_for_version(version))
        return self.game

    async def request_takeback(self) -> Game:
        """Asks to undo your last decision. The result has a `takeback` if others must agree."""
        return await self._write(self._conn.games.RequestTakeback, RequestTakebackRequest())

    async def answer_takeback(self, accept: bool) -> Game:
        """Answers the request that `game` shows."""
        request = agreements.takeback_answer(self.game, accept)
        return await self._write(self._conn.games.AnswerTakeback, request)

    async def propose(
        self, kind: agreements.Kind, duration: float | timedelta | None = None
    ) -> Game:
        """Proposes a `"draw"`, an `"abort"` or a `"pause"`, which lasts `duration` or a day."""
        return await self._write(self._conn.games.Propose, agreements.proposal(kind, duration))

    async def answer_proposal(self, accept: bool) -> Game:
        """Answers the proposal that `game` shows."""
        request = agreements.proposal_answer(self.game, accept)
        return await self._write(self._conn.games.AnswerProposal, request)

    async def resume(self) -> Game:
        """Says that you are ready to play on. A pause ends early once every player is."""
        return await self._write(self._conn.games.Resume, ResumeRequest())

    async def give_time(self, seat: int, amount: float | timedelta) -> Game:
        """Adds seconds, or a timedelta, to another player's clock."""
        return await self._write(self._conn.games.GiveTime, agreements.gift(seat, amount))

    async def set_autopilot(self, bot: str) -> Game:
        """Has that kind of bot play for you. With `""`, you take the seat back."""
        return await self._write(self._conn.games.SetAutopilot, SetAutopilotRequest(bot=bot))

    async def _write(self, method: Any, request: Any) -> Game:
        """Makes a call and lets the stream catch up, so that `turns` yields no stale turn."""
        request.command_id, request.game_id = uuid4().hex, self.game.id
        response = await self._conn.call(method, request)
        self._advance_to(await self._wait_for_version(response.game.version))
        return self.game

    async def _send(self, request: SubmitMoveRequest) -> int:
        """Returns the version after the move. Its command id keeps it from being made twice."""
        answer = await self._send_on_stream(request)
        if answer and not answer.HasField("refusal"):
            self._conn.freshness_tokens[request.game_id] = answer.freshness_token
            return answer.version
        # Fall back to the unary call. It retries the refusal if that can help, or else raises it.
        refusal = from_answer(answer.refusal) if answer else None
        return (await self._conn.call(self._conn.games.SubmitMove, request, refusal)).game.version

    async def _send_on_stream(self, request: SubmitMoveRequest) -> Answer | None:
        """Sends a move on the stream, and returns its answer if one comes."""
        if (call := self._call) is None:
            return None
        try:
            async with asyncio.timeout(self._conn.timeout):
                await call.write(PlayRequest(move=request))
                await self._wait_until(
                    lambda: self._answer.command_id == request.command_id or self._call is not call
                )
        except (grpc.aio.AioRpcError, asyncio.InvalidStateError):
            return None
        except TimeoutError:
            self._call = None
            self._start_reader(replacing=self._reader)
            return None
        return self._answer if self._answer.command_id == request.command_id else None

    def _start_reader(self, replacing: asyncio.Task[None] | None = None) -> None:
        self._reader = asyncio.create_task(self._read(replacing))
        self._reader.add_done_callback(lambda _: self._changed.set())

    async def _read(self, replacing: asyncio.Task[None] | None) -> None:
        if replacing:
            await _stop(replacing)
        try:
            async with aclosing(self._conn.stream(self._resume)) as messages:
                async for message in messages:
                    if update := await self._follower.process(message):
                        self._receive(update)
                    if message.HasField("answer"):
                        self._answer = message.answer
                    self._changed.set()
                    if update and update.game.finished:
                        return
        finally:
            self._call = None

    def _receive(self, update: Update) -> None:
        before, self._latest = self._latest, update.game
        self._unread.append(update)
        if update.game.your_seat is not None:
            self._replaced = False
        elif before and before.your_seat is not None and before.waiting_for:
            self._replaced = True

    async def _resume(self) -> Any:
        self._call = None
        self._changed.set()
        self._stream_token = self._conn.token
        call = self._conn.games.Play(metadata=self._conn.metadata)
        # If the call has failed already, reading from it says why.
        with suppress(grpc.aio.AioRpcError, asyncio.InvalidStateError):
            await call.write(PlayRequest(watch=self._follower.resume_request))
        self._call = call
        return call

    async def _wait_for_version(self, version: int) -> Game:
        await self._wait_until(lambda: self._latest and self._latest.version >= version)
        assert self._latest
        return self._latest

    async def _wait_until(self, ready: Callable[[], object]) -> None:
        while not ready():
            if self._reader.done():
                failure = None if self._reader.cancelled() else self._reader.exception()
                if self._closed or not self._conn.has_newer_token(failure, self._stream_token):
                    raise failure or RuntimeError("This table is closed, or its game has ended.")
                # The token was renewed after the stream ended.
                self._stream_token = self._conn.token
                self._start_reader()
            self._changed.clear()
            await self._changed.wait()

    def _is_turn_or_end(self) -> bool:
        return self.game.finished or self._replaced or bool(self.game.proto.legal_moves)

    def _advance_to(self, game: Game) -> None:
        if game.version >= self.game.version:
            self.game = game


async def _stop(task: asyncio.Task[None]) -> None:
    task.cancel()
    await asyncio.gather(task, return_exceptions=True)
