"""The archive's journal: which games were archived, and their places in the ledger.

Its newest page tells whether Redis is older than the archive. The places let games that come back
from the archive enter the ledger in their old order, which the ratings depend on.
"""

import asyncio
from collections.abc import Collection, Sequence
from contextlib import suppress

import msgspec

from rapsheet.service.core.clock import Clock
from rapsheet.service.core.errors import KeyDamaged
from rapsheet.service.ledger.store import LedgerDamaged, LedgerStore
from rapsheet.service.log.archive import Archive, NumberedObjects

PAGES_AT_ONCE = 16


class JournalLine(msgspec.Struct):
    game_id: str
    version: int
    head_hash: str  # in hex
    ledger_index: int | None  # None if it had not been entered yet


class JournalPage(msgspec.Struct):
    unix_millis: int
    origin: str  # of the ledger
    games: list[JournalLine]


class Journal:
    def __init__(self, archive: Archive, ledger: LedgerStore, clock: Clock) -> None:
        self._ledger = ledger
        self._clock = clock
        self._pages = NumberedObjects(archive, "journal", ".json")

    async def add(self, endings: Sequence[tuple[str, int, bytes]]) -> None:
        """Call it with each game's id, version and head hash, before they are archived."""
        origin, indexes = "", {game_id: list[int]() for game_id, _, _ in endings}
        with suppress(LedgerDamaged, KeyDamaged):  # the games then have no places
            origin = (await self._ledger.head()).origin
            indexes = await self._ledger.indexes(list(indexes))
        lines = [
            JournalLine(game_id, version, head_hash.hex(), max(indexes[game_id], default=None))
            for game_id, version, head_hash in endings
        ]
        page = msgspec.json.encode(JournalPage(self._clock.now(), origin, lines))
        while not await self._pages.append(page):
            await self._pages.newest()

    async def newest(self) -> JournalPage | None:
        return _parse(await self._pages.newest())

    async def places(self, game_ids: Collection[str]) -> list[dict[str, int]]:
        """These games' indexes under each origin, the oldest origin first."""
        await self._pages.newest()
        by_origin: dict[str, dict[str, int]] = {}
        unplaced = set(game_ids)
        for last in range(self._pages.count, 0, -PAGES_AT_ONCE):
            if not unplaced:
                break
            numbers = range(last, max(0, last - PAGES_AT_ONCE), -1)
            pages = map(_parse, await asyncio.gather(*map(self._pages.read, numbers)))
            for page in filter(None, pages):
                for line in page.games:
                    if line.game_id in game_ids and line.ledger_index is not None:
                        by_origin.setdefault(page.origin, {})[line.game_id] = line.ledger_index
                        unplaced.discard(line.game_id)
        return list(reversed(by_origin.values()))


def _parse(data: bytes | None) -> JournalPage | None:
    """None for a damaged page. Its games are then ordered by the time at which they ended."""
    try:
        return msgspec.json.decode(data or b"", type=JournalPage)
    except msgspec.DecodeError:
        return None
