"""Tells this process at once when another has stored a commit of a game that is watched here."""

import asyncio
import random
from collections.abc import Callable

from hiredis import pack_command
from redis.asyncio import Connection
from redis.exceptions import MovedError, OutOfMemoryError, RedisError, ResponseError

from rapsheet.domain.table.recorder import Commit
from rapsheet.service.core.logging import log
from rapsheet.service.redis.database import Database
from rapsheet.service.redis.keyspace import Keyspace
from rapsheet.service.redis.topology import Address

RECONNECT_SECONDS = 1.0
REFUSED_SECONDS = 300.0
BURST_MILLIS = 100  # between two commits of one game: less than a person takes to react

OnHint = Callable[[str, int], object]  # a game's id and its new version


class CommitHints:
    """Sharded pub/sub, on a channel that is named like the game's key.

    A hint can be lost, and Redis may not allow pub/sub at all. The feed poller finds every commit
    in any case, only later.
    """

    def __init__(self, database: Database, keys: Keyspace) -> None:
        self.subscribed: set[str] = set()  # the games for which Redis has confirmed it
        self._database = database
        self._keys = keys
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

    def hint(self, commit: Commit) -> bytes:
        """What an append publishes: nothing for a move in a burst, unless it ends the turn.

        Bots and scripts move faster than anyone can watch. Another replica then reads and shows
        several moves at once, at the next hint or poll.
        """
        before, _, after = commit
        in_burst = after.time - before.time < BURST_MILLIS
        if in_burst and after.deciding == before.deciding and after.seating is before.seating:
            return b""
        return self._sender + after.version.to_bytes(4)

    async def run(self, on_hint: OnHint) -> None:
        """Keeps one connection to each primary."""
        listeners: dict[Address, asyncio.Task[None]] = {}
        epoch = self._database.epoch
        async with asyncio.TaskGroup() as group:
            while True:
                # If another connection had to be made anew, these may be dead without knowing.
                primaries, suspect = self._database.topology.primaries, self._database.epoch > epoch
                epoch = self._database.epoch
                for address, task in list(listeners.items()):
                    if task.done() or suspect or address not in primaries:
                        listeners.pop(address).cancel()
                        await asyncio.wait([task])
                for address in set(primaries) - listeners.keys():
                    listeners[address] = group.create_task(self._listen(address, on_hint))
                await asyncio.sleep(RECONNECT_SECONDS)

    async def _listen(self, address: Address, on_hint: OnHint) -> None:
        connection = self._database.topology.connection(address)
        refusal = None
        try:
            await connection.connect()  # type: ignore[no-untyped-call]
            outbox = self._outboxes[address] = asyncio.Queue()
            for game_id in self._games_on(address):
                self._enqueue("SSUBSCRIBE", game_id)
            async with asyncio.TaskGroup() as group:
                group.create_task(_send(connection, outbox))
                await self._receive(connection, on_hint)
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

    async def _receive(self, connection: Connection, on_hint: OnHint) -> None:
        while True:
            kind, channel, content = await connection.read_response()
            game_id = channel.rpartition(b":")[2].decode()
            if kind == b"smessage":
                if not content.startswith(self._sender):
                    on_hint(game_id, int.from_bytes(content[-4:]))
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
