"""Moves finished games from Redis to the archive."""

import asyncio
import gzip
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from prometheus_client import Counter

from rapsheet.domain.audit.archive_format import checksum_of, game_name, pack_game, parse_game
from rapsheet.domain.audit.seal import Seal, sign
from rapsheet.domain.catalog import TABLE_EVENTS
from rapsheet.domain.refusal import Unreadable
from rapsheet.domain.table.entry import Record, read_entry
from rapsheet.service.archive.journal import Journal
from rapsheet.service.core.errors import cause_of
from rapsheet.service.core.telemetry import log
from rapsheet.service.games.quota import OpenGameQuota
from rapsheet.service.log.archive import Archive
from rapsheet.service.log.event_store import EventStore, StoredRecord
from rapsheet.v1.table_pb2 import GameFinished

ARCHIVED_GAMES = Counter("rapsheet_archived_games", "Games moved from Redis to the archive.")
ARCHIVE_FAILURES = Counter("rapsheet_archive_failures", "Failures to archive a game or a feed.")


@dataclass
class Ending:
    position: int  # in its feed
    game_id: str
    version: int
    host: str
    time: int | None = None  # read when it is first needed
    head_hash: bytes = b""  # with the time; empty if the game is archived already, or damaged


@dataclass(eq=False)
class GameArchiver:
    """It needs no game's rules, and may stop anywhere: Redis changes only in a game's last step."""

    _events: EventStore
    _archive: Archive
    _journal: Journal
    _quota: OpenGameQuota
    _seal_key: Ed25519PrivateKey

    def __post_init__(self) -> None:
        self.moved = 0  # games

    async def archive(self, endings: Sequence[Ending]) -> None:
        """A damaged game stays in Redis, and holds up no other."""

        async def archive_one(ending: Ending) -> None:
            if ending.host:
                await self._quota.release(ending.host, ending.game_id)
            await self._try(ending.game_id)

        # An ending that a failover can still undo is not sealed.
        await self._events.wait_for_replicas(endings[0].game_id, monotonic())
        if whole := [(e.game_id, e.version, e.head_hash) for e in endings if e.head_hash]:
            await self._journal.add(whole)
        for outcome in await asyncio.gather(*map(archive_one, endings), return_exceptions=True):
            if outcome is not None:
                raise outcome

    async def retry_left_behind(self, partition: int) -> None:
        for game_id in await self._events.archived.left_behind(partition):
            if await self._try(game_id):
                await self._events.archived.drop_left_behind(game_id)

    async def _try(self, game_id: str) -> bool:
        """False if the game is damaged."""
        try:
            await self.move(game_id)
        except Unreadable as error:
            log.error("A game cannot be archived.", game_id=game_id, cause=cause_of(error))
            ARCHIVE_FAILURES.inc()
            return False
        return True

    async def move(self, game_id: str) -> bool:
        """False if it is not there to be moved, or has changed meanwhile."""
        if await self._events.archived.is_archived(game_id):
            return False
        log = [stored async for page in self._events.pages(game_id) for stored in page]
        if not log or finish_time(log[-1].record) is None:
            return False
        seal = sign(self._seal_key, game_id, len(log), log[-1].record.hash)
        data = await asyncio.to_thread(_pack_and_check, log, seal)
        checksum = checksum_of(data)
        await self._archive.write(game_name(game_id, checksum), data)
        moved = await self._events.archived.replace_by_marker(seal, checksum, len(data))
        ARCHIVED_GAMES.inc(moved)
        self.moved += moved
        return moved


async def read_ending(events: EventStore, game_id: str, version: int) -> tuple[int, bytes]:
    """When a game in Redis ended, and its head hash. Both are empty for an archived or bad log."""
    with suppress(Unreadable):
        if not await events.archived.is_archived(game_id):
            for stored in await events.read(game_id, version, 1):
                if time := finish_time(stored.record):
                    return time, stored.record.hash
    return 0, b""


def finish_time(record: Record) -> int | None:
    """When the game ended, in Unix milliseconds; None unless this event is its ending."""
    try:
        entry = read_entry(record, TABLE_EVENTS)
    except Unreadable:
        return None
    return entry.envelope.unix_millis if isinstance(entry.payload, GameFinished) else None


def _pack_and_check(log: list[StoredRecord], seal: Seal) -> bytes:
    """Packs the log, and checks that unpacking gives the same events back."""
    events = [stored.event for stored in log]
    data = pack_game(events, seal)
    copy = parse_game(gzip.decompress(data))
    if copy.events != events or [r.hash for r in copy.records] != [s.record.hash for s in log]:
        raise Unreadable("a log whose hashes do not chain")
    return data
