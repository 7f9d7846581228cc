"""Tells this process at once when another has stored a commit of a game that is watched here."""

import asyncio
import random
from collections.abc import Callable

from hiredis import pack_command
from redis.asyncio import Connection
from redis.exceptions import MovedError, OutOfMemoryError, RedisError, ResponseError

from rapsheet.service.core.jobs import Job
from rapsheet.service.core.telemetry import log
from rapsheet.service.redis.database import Database
from rapsheet.service.redis.topology import Address

RECONNECT_SECONDS = 1.0
REFUSED_SECONDS = 300.0


class CommitHints:
    """Sharded pub/sub, on a channel that is named like the game's key.

    A hint can be lost, and Redis may not allow pub/sub at all. A poll finds every commit
    in any case, only later.
    """

    def __init__(self, database: Database) -> None:
        self.job = Job("hints", self._keep_listening, RECONNECT_SECONDS)
        self.on_hint: list[Callable[[str, int], object]] = []  # take a game's id and its version
        self.subscribed: set[str] = set()  # the games for which Redis has confirmed it
        self._database = database
        self._keys = database.keys
        self._epoch = database.epoch
        self._listeners: dict[Address, asyncio.Task[None]] = {}
        self._sender = random.randbytes(8)
        self._wanted: set[str] = set()
        self._outboxes: dict[Address, asyncio.Queue[bytes]] = {}

    def subscribe(self, game_id: str) -> None:
        self._wanted.add(game_id)
        self._enqueue("SSUBSCRIBE", game_id)

    def unsubscribe(self, game_id: str) -> None:
        self._wanted.discard(game_id)
        self.subscribed.discard(game_id)
        self._enqueue("SUNSUBSCRIBE", game_id)

    def hint(self, version: int) -> bytes:
        """What an append publishes."""
        return self._sender + version.to_bytes(4)

    async def _keep_listening(self) -> None:
        """Keeps one connection to each primary."""
        primaries, epoch = self._database.topology.primaries, self._database.epoch
        # After any reconnect, reconnect these too: a subscriber does not notice a dead peer.
        suspect, self._epoch = epoch > self._epoch, epoch
        for address, task in list(self._listeners.items()):
            if task.done() or suspect or address not in primaries:
                self._listeners.pop(address).cancel()
                await asyncio.wait([task])
        for address in set(primaries) - self._listeners.keys():
            self._listeners[address] = self.job.spawn(self._listen(address))

    async def _listen(self, address: Address) -> None:
        connection = self._database.topology.connection(address)
        refusal = None
        try:
            await connection.connect()  # type: ignore[no-untyped-call]
            outbox = self._outboxes[address] = asyncio.Queue()
            for game_id in self._games_on(address):
                self._enqueue("SSUBSCRIBE", game_id)
            async with asyncio.TaskGroup() as group:
                group.create_task(_send(connection, outbox))
                await self._receive(connection)
        except* (MovedError, OutOfMemoryError, OSError):
            pass
        except* ResponseError as errors:
            refusal = errors.exceptions[0]
        except* RedisError:
            pass
        finally:
            self._outboxes.pop(address, None)
            self.subscribed.difference_update(self._games_on(address))
            await connection.disconnect(nowait=True)
        if refusal:
            text = "Redis refuses pub/sub, so moves on other replicas are seen later."
            log.warning(text, cause=str(refusal)[:200])
            await asyncio.sleep(REFUSED_SECONDS)

    async def _receive(self, connection: Connection) -> None:
        while True:
            kind, channel, content = await connection.read_response()
            game_id = channel.rpartition(b":")[2].decode()
            if kind == b"smessage":
                if not content.startswith(self._sender):
                    for listener in self.on_hint:
                        listener(game_id, int.from_bytes(content[-4:]))
            elif kind == b"ssubscribe":
                if game_id in self._wanted:
                    self.subscribed.add(game_id)
            elif game_id in self._wanted:  # its slot has moved, or it was left and watched again
                self.subscribed.discard(game_id)
                self._enqueue("SSUBSCRIBE", game_id)

    def _enqueue(self, command: str, game_id: str) -> None:
        key = self._keys.game(game_id)
        if outbox := self._outboxes.get(self._database.topology.address_of(key)):
            outbox.put_nowait(pack_command((command, key)))  # type: ignore[arg-type]

    def _games_on(self, address: Address) -> list[str]:
        keys, address_of = self._keys, self._database.topology.address_of
        partitions = {each for each in keys.partitions if address_of(keys.feed(each)) == address}
        return [game_id for game_id in self._wanted if keys.partition_of(game_id) in partitions]


async def _send(connection: Connection, outbox: asyncio.Queue[bytes]) -> None:
    while True:
        commands = [await outbox.get()]
        commands += [outbox.get_nowait() for _ in range(outbox.qsize())]
        await connection.send_packed_command(b"".join(commands), check_health=False)
