"""One connection to one Redis node, on which concurrent callers share round trips."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from hiredis import pack_command
from redis.asyncio import Connection
from redis.exceptions import RedisError, ResponseError

Argument = str | bytes | int
Command = tuple[Argument, ...]
Call = tuple[Command, asyncio.Future[Any]]

MAX_BATCH = 512


class ReplicasBehind(RedisError):
    """The primary has the write, but too few replicas confirmed it in time."""


class BatchingConnection:
    """Pipelines commands: those that arrive while a batch is in flight form the next batch.

    Callers wait on futures, so a cancelled caller never leaves a reply unread. No command is
    retried. With `replicas`, each batch ends in a WAIT on the same connection.
    """

    def __init__(
        self, connection: Connection, timeout: float, replicas: int, on_connect: Callable[[], None]
    ) -> None:
        self._connection = connection
        self._timeout = timeout
        self._replicas = replicas
        self._on_connect = on_connect
        self._waiting: list[Call] = []
        self._sender: asyncio.Task[None] | None = None
        self._loop = asyncio.get_running_loop()

    def call(self, command: Sequence[Argument]) -> asyncio.Future[Any]:
        """A future of the raw RESP2 reply. A `RedisError` is its result too, and is not raised."""
        reply = self._loop.create_future()
        self._waiting.append((tuple(command), reply))
        if self._sender is None:
            self._sender = self._loop.create_task(self._send_all())
        return reply

    async def close(self) -> None:
        if self._sender:
            await self._sender
        await self._connection.disconnect(nowait=True)

    async def _send_all(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
                try:
                    async with asyncio.timeout(self._timeout):
                        replies = await self._exchange([command for command, _ in batch])
                except Exception as error:
                    with suppress(RedisError):
                        await self._connection.disconnect(nowait=True)
                    # Fail the queued commands too, rather than make them wait for another timeout.
                    batch, self._waiting = batch + self._waiting, []
                    failure = error if isinstance(error, RedisError) else RedisError(repr(error))
                    replies = [failure] * len(batch)
                for (_, future), reply in zip(batch, replies, strict=True):
                    if not future.done():
                        future.set_result(reply)
        finally:
            self._sender = None

    async def _was_closed(self) -> bool:
        """Whether Redis or a proxy hung up while the connection was idle."""
        try:
            return await self._connection.can_read()  # nothing is due, so it would be a last error
        except RedisError:
            return True

    async def _exchange(self, commands: list[Command]) -> list[Any]:
        connection = self._connection
        if connection.is_connected and await self._was_closed():
            await connection.disconnect(nowait=True)
        if not connection.is_connected:
            await connection.connect()  # type: ignore[no-untyped-call]
            self._on_connect()
        if self._replicas:
            commands.append(("WAIT", self._replicas, max(1, int(self._timeout * 500))))
        # redis-py's own packer checks each argument in Python, which costs ten times as much.
        packed = b"".join(map(pack_command, commands))  # type: ignore[arg-type]
        await connection.send_packed_command(packed, check_health=False)
        replies: list[Any] = []
        for _ in commands:
            try:
                replies.append(await connection.read_response())
            except ResponseError as error:
                replies.append(error)
        if self._replicas:
            confirmed = replies.pop()
            if not isinstance(confirmed, int) or confirmed < self._replicas:
                behind = ReplicasBehind(
                    f"{confirmed} of {self._replicas} replicas confirmed a write in time. "
                    "Check that Redis has as many as --wait-replicas, and that they keep up."
                )
                return [reply if isinstance(reply, RedisError) else behind for reply in replies]
        return replies
