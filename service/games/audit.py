"""Checks every game in a store, as `rapsheet verify` checks an export."""

from collections import Counter
from collections.abc import AsyncIterator
from typing import NamedTuple

from rapsheet.domain.audit.cheating import Cheating
from rapsheet.domain.audit.fairness import dice_of
from rapsheet.domain.audit.log_verifier import LogVerifier
from rapsheet.domain.audit.verify import Status
from rapsheet.domain.catalog import Catalog
from rapsheet.domain.ledger.results import ResultReader
from rapsheet.domain.refusal import Unreadable
from rapsheet.domain.table.entry import Record
from rapsheet.service.log.archive import ArchiveDamaged
from rapsheet.service.log.event_store import PAGE, EventStore
from rapsheet.service.log.feeds import Cursor, FeedArchived, FeedDiverged, Feeds
from rapsheet.v1.rating_pb2 import RatedResult


class Finding(NamedTuple):
    """What was wrong with one game or feed. It never holds a secret of a game."""

    status: Status
    game_id: str | None
    version: int | None
    what: str


class GameEnding(NamedTuple):
    """What the ledger must have of a finished game."""

    version: int
    head_hash: bytes
    private: bool
    rated_result: RatedResult | None


class Audit:
    """Call `find_games`, then `check` for each. The attributes hold the totals."""

    def __init__(self, events: EventStore, feeds: Feeds, catalog: Catalog) -> None:
        self._events = events
        self._feeds = feeds
        self._catalog = catalog
        self.games: Counter[Status] = Counter()
        self.events = 0
        self.faces: Counter[int] = Counter()
        self.findings: list[Finding] = []
        self.positions: dict[str, int] = {}  # of each game's last commit in its feed
        self.endings: dict[str, GameEnding | None] = {}  # of each game that holds

    async def find_games(self) -> dict[str, int]:
        """Each game's id, and the version that its feed says it has reached (0 if none does).

        Logs and feeds are both searched, so that a game missing from either is found.
        """
        games: dict[str, int] = {}
        for partition in self._feeds.partitions:
            games |= {game_id: 0 async for game_id in self._events.game_ids(partition)}
            await self._search_feed(partition, games)
        return games

    async def _search_feed(self, partition: int, games: dict[str, int]) -> None:
        """Adds the feed's games. It reports each damaged segment of the archive, and reads on."""
        feeds, cursor = self._feeds, Cursor()
        try:
            while True:
                try:
                    page = await feeds.read_recent(partition, cursor, PAGE)
                except FeedArchived as moved:
                    segment = moved.segment
                    try:
                        page = await feeds.read(partition, cursor, segment.last - cursor.position)
                    except ArchiveDamaged as damage:
                        self.findings.append(Finding(Status.FAILS, None, None, damage.cause))
                        cursor = Cursor(segment.last, segment.digest.encode())
                        continue
                if not page:
                    return
                games |= {pointer.game_id: pointer.last_version for _, pointer in page}
                self.positions |= {pointer.game_id: at.position for at, pointer in page}
                cursor = page[-1].cursor
        except (FeedDiverged, Unreadable):
            what = f"the feed of partition {partition} is damaged after entry {cursor.position}"
            self.findings.append(Finding(Status.FAILS, None, None, what))

    async def check(self, game_id: str, reached: int) -> None:
        verifier = LogVerifier(self._catalog, game_id)
        try:
            await self._check(verifier, reached)
        except Cheating as failure:
            # The expected value is left out: it can be a secret card or a future nonce.
            self._note(Finding(Status.FAILS, game_id, failure.version, failure.what))
        except ArchiveDamaged as damage:
            self._note(Finding(Status.FAILS, game_id, None, damage.cause))
        except Unreadable as error:
            self._note(Finding(Status.UNREADABLE, game_id, None, error.message))
        else:
            self.games[Status.HOLDS if verifier.witness.finished else Status.UNFINISHED] += 1

    async def _check(self, verifier: LogVerifier, reached: int) -> None:
        witness, reader = verifier.witness, ResultReader()
        async for record in _records(self._events, witness.game_id):
            entry, _ = verifier.see(record)
            if witness.seed is None:
                raise Cheating(1, "its seed is gone", "a seed", "none")
            reader.see(record)
            self.events += 1
            self.faces.update(dice_of(entry.payload))
        verifier.close()
        if witness.version < reached:
            what = f"it is missing, though the feed has the game at version {reached}"
            raise Cheating(witness.version + 1, what, reached, witness.version)
        head = witness.version, witness.head_hash, reader.created.private
        self.endings[witness.game_id] = (
            GameEnding(*head, reader.result()) if witness.finished else None
        )

    def _note(self, finding: Finding) -> None:
        self.games[finding.status] += 1
        self.findings.append(finding)


async def _records(events: EventStore, game_id: str) -> AsyncIterator[Record]:
    version, count = 1, PAGE
    while True:
        try:
            page = await events.read(game_id, version, count)
        except ArchiveDamaged:
            raise
        except Unreadable as error:
            if count == 1:
                raise Cheating(version, "it is deleted or damaged", "an event", error) from None
            count = 1  # read one event at a time, to find the first bad one
            continue
        for stored in page:
            yield stored.record
        if len(page) < count:
            return
        version += count
