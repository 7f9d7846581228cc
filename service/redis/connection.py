"""One connection to one Redis node, on which concurrent callers share round trips."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from enum import Enum, auto
from typing import Any

from hiredis import pack_command
from msgspec import Struct
from redis.asyncio import Connection
from redis.exceptions import RedisError, ResponseError

from rapsheet.service.core.pacing import give_way

Argument = str | bytes | int
Command = tuple[Argument, ...]

MAX_BATCH = 512


class Access(Enum):
    READ = auto()
    WRITE = auto()  # a failover may lose it, as it may a lease
    DURABLE = auto()  # a write that counts as done only once the replicas have it


class Request(Struct):
    command: Command
    key: str
    access: Access
    reply: asyncio.Future[Any]


# Sends a batch over a connection, and returns one reply for each request.
SendBatch = Callable[["BatchingConnection", list[Request]], Awaitable[list[Any]]]


class BatchingConnection:
    """Pipelines commands: those that arrive while a batch is in flight form the next batch.

    Callers wait on futures, so a cancelled caller never leaves a reply unread. No command is
    retried. `send_batch` does its work through `connect` and `exchange`.
    """

    def __init__(self, connection: Connection, timeout: float, send_batch: SendBatch) -> None:
        self._connection = connection
        self._timeout = timeout
        self._send_batch = send_batch
        self._waiting: list[Request] = []
        self._sender: asyncio.Task[None] | None = None
        self._loop = asyncio.get_running_loop()

    def call(self, command: Command, key: str, access: Access) -> asyncio.Future[Any]:
        """A future of the raw RESP2 reply. A `RedisError` is its result too, and is not raised."""
        reply = self._loop.create_future()
        self._waiting.append(Request(command, key, access, reply))
        if self._sender is None:
            self._sender = self._loop.create_task(self._send_all())
        return reply

    async def connect(self) -> bool:
        """Connects if need be, and returns whether the connection is a new one."""
        connection = self._connection
        if connection.is_connected and not await self._was_closed():
            return False
        await connection.disconnect(nowait=True)
        await connection.connect()  # type: ignore[no-untyped-call]
        return True

    async def exchange(self, commands: Sequence[Command]) -> list[Any]:
        """One round trip."""
        # redis-py's own packer checks each argument in Python, which costs ten times as much.
        packed = b"".join(map(pack_command, commands))  # type: ignore[arg-type]
        await self._connection.send_packed_command(packed, check_health=False)
        replies: list[Any] = []
        for _ in commands:
            try:
                replies.append(await self._connection.read_response())
            except ResponseError as error:
                replies.append(error)
        return replies

    async def close(self) -> None:
        if self._sender:
            await self._sender
        await self._connection.disconnect(nowait=True)

    async def _send_all(self) -> None:
        try:
            while self._waiting:
                await give_way()  # a busy loop is about to add commands, which then share the fsync
                batch, self._waiting = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
                try:
                    async with asyncio.timeout(self._timeout):
                        replies = await self._send_batch(self, batch)
                except Exception as error:
                    with suppress(RedisError):
                        await self._connection.disconnect(nowait=True)
                    # Fail the queued commands too, rather than make them wait for another timeout.
                    batch, self._waiting = batch + self._waiting, []
                    failure = error if isinstance(error, RedisError) else RedisError(repr(error))
                    replies = [failure] * len(batch)
                for request, reply in zip(batch, replies, strict=True):
                    if not request.reply.done():
                        request.reply.set_result(reply)
        finally:
            self._sender = None

    async def _was_closed(self) -> bool:
        """Whether Redis or a proxy hung up while the connection was idle."""
        try:
            return await self._connection.can_read()  # nothing is due, so it would be a last error
        except RedisError:
            return True


def parse_info(reply: Any) -> dict[str, str]:
    """The fields of a reply to INFO. There are none if the command was denied."""
    lines = reply.decode(errors="replace").splitlines() if isinstance(reply, bytes) else []
    return {name: value for name, _, value in (line.partition(":") for line in lines)}


def parse_pairs(reply: Any) -> dict[str, str]:
    """A flat list of names and values, as CONFIG GET gives. There are none if it was denied."""
    words = [each.decode(errors="replace") for each in reply] if isinstance(reply, list) else []
    return dict(zip(words[::2], words[1::2], strict=True))
