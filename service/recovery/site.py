"""What is remembered about a site's continuity: in Redis, and in receipts outside it.

A receipt is the last commit that a server has acknowledged in a partition. A Redis that no longer
has one of these has been rolled back.
"""

import asyncio
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from rapsheet.domain.refusal import Unreadable
from rapsheet.service.core.errors import KeyDamaged
from rapsheet.service.core.settings import CoreSettings
from rapsheet.service.ledger.kept import kept_path, locked_ledger_folder
from rapsheet.service.log.event_store import EventStore
from rapsheet.service.redis.database import Database, Script
from rapsheet.support.object_store import replace_durably

# A full Redis allows it, or it would take no write after a restart, not even a deletion.
SET_FIELDS = Script("#!lua flags=allow-oom\nreturn redis.call('HSET', KEYS[1], unpack(ARGV))")


class SiteState(NamedTuple):
    """Fields of the `meta` key."""

    runs: str  # the run ids of the primaries that were last found whole; empty before any check
    recovering: str  # what a recovery that has not finished has to do
    recovered_at: int  # when the last one finished, in Unix milliseconds
    halted_origin: str  # a ledger whose loss of signed entries has been dealt with


def joined(run_ids: Collection[str]) -> str:
    return " ".join(sorted(run_ids)) or "unknown"


class Site:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._meta = database.keys.shared("meta")
        self._exposed = database.keys.shared("exposed")

    async def state(self) -> SiteState:
        found = await self._database.call("HMGET", self._meta, *SiteState._fields)
        runs, recovering, at, halted = ((each or b"").decode(errors="replace") for each in found)
        return SiteState(runs, recovering, int(at) if at.isdecimal() else 0, halted)

    async def update(self, **fields: str | int) -> None:
        """Sets fields of the `SiteState`."""
        arguments = [part for field in fields.items() for part in field]
        await self._database.run(SET_FIELDS, [self._meta], arguments)

    async def exposed_games(self) -> list[str]:
        """The games that a rollback may have exposed, and that are yet to be made casual."""
        try:
            found = await self._database.call("SMEMBERS", self._exposed)
        except KeyDamaged:  # it has no ids to lose, and must not keep the site from taking writes
            return []
        return [each.decode(errors="replace") for each in found]

    async def add_exposed(self, game_ids: Collection[str]) -> None:
        if not await self.exposed_games():
            await self._database.call("DEL", self._exposed)  # in case it is damaged
        await asyncio.gather(*[self._database.call("SADD", self._exposed, g) for g in game_ids])

    async def drop_exposed(self, game_id: str) -> None:
        await self._database.call("SREM", self._exposed, game_id)


class Receipt(msgspec.Struct, frozen=True):
    unix_millis: int
    game_id: str
    version: int
    head_hash: str  # in hex


Receipts = dict[int, Receipt]  # by partition


class ReceiptFile:
    """One for each origin of the ledger, which a folder's servers share. Every call blocks."""

    def __init__(self, data_dir: Path, origin: str) -> None:
        self._data_dir = data_dir
        self._path = kept_path(data_dir, origin, ".receipts")

    def read(self) -> Receipts | None:
        """None if no server has served this origin from this folder."""
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=Receipts)
        except (OSError, msgspec.DecodeError):
            return None

    def keep(self, receipts: Receipts) -> None:
        """Merges them into the file. Raises `OSError`."""
        with locked_ledger_folder(self._data_dir):
            both = [*(self.read() or {}).items(), *receipts.items()]
            newest = dict(sorted(both, key=lambda each: each[1].unix_millis))
            replace_durably(self._path, msgspec.json.encode(newest))


async def first_lost(events: EventStore, receipts: Iterable[Receipt]) -> Receipt | None:
    """The first receipt whose event Redis lacks. A damaged log does not count as a rollback."""
    for receipt in receipts:
        if await events.archived.is_archived(receipt.game_id):
            continue
        try:
            found = await events.read(receipt.game_id, receipt.version, 1)
        except Unreadable:
            continue
        if [each.record.hash.hex() for each in found] != [receipt.head_hash]:
            return receipt
    return None


def remember_origin(settings: CoreSettings, origin: str) -> None:
    """Tells the servers of this data directory that nothing was signed under a new origin yet."""
    if not settings.redis or "data_dir" in settings.model_fields_set:
        with suppress(OSError):
            ReceiptFile(settings.data_dir, origin).keep({})
