"""Checks every game in a store, as `rapsheet verify` checks an export."""

from collections import Counter
from contextlib import aclosing

from rapsheet.domain.audit.verify import Status
from rapsheet.domain.refusal import Unreadable
from rapsheet.service.core.pacing import Progress
from rapsheet.service.games.audit_log import (
    CheckedLog,
    Finding,
    GameEnding,
    PlainRecord,
    StoredLog,
    check_log,
)
from rapsheet.service.log.archive import ArchiveDamaged
from rapsheet.service.log.event_store import PAGE, EventStore
from rapsheet.service.log.feeds import Cursor, FeedArchived, FeedDiverged, Feeds
from rapsheet.support.cores import fetch_and_map_on_cores


class Audit:
    """Call `find_games`, then `check` with them. The attributes hold the totals."""

    def __init__(self, events: EventStore, feeds: Feeds) -> None:
        self._events = events
        self._feeds = feeds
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

    async def check(self, games: dict[str, int], progress: Progress) -> None:
        logs = fetch_and_map_on_cores(self._read_log, check_log, sorted(games.items()))
        async with aclosing(logs):
            async for checked in logs:
                self._add(checked)
                progress("Checking games", self.games.total(), len(games))

    def _add(self, checked: CheckedLog) -> None:
        self.events += checked.events
        self.faces += checked.faces
        if checked.finding:
            self.games[checked.finding.status] += 1
            self.findings.append(checked.finding)
        else:
            self.games[Status.HOLDS if checked.ending else Status.UNFINISHED] += 1
            self.endings[checked.game_id] = checked.ending

    async def _read_log(self, game: tuple[str, int]) -> StoredLog:
        """Reads a game's events, up to the first that is damaged."""
        game_id, count = game[0], PAGE
        records: list[PlainRecord] = []
        while True:
            version = len(records) + 1
            try:
                page = await self._events.read(game_id, version, count)
            except ArchiveDamaged as damage:
                return StoredLog(*game, records, Finding(Status.FAILS, game_id, None, damage.cause))
            except Unreadable:
                if count == 1:
                    damaged = Finding(Status.FAILS, game_id, version, "it is deleted or damaged")
                    return StoredLog(*game, records, damaged)
                count = 1  # read one event at a time, to find the first bad one
                continue
            for public, hidden, event_hash in (stored.record for stored in page):
                records.append((public, list(hidden), event_hash))
            if len(page) < count:
                return StoredLog(*game, records, None)
