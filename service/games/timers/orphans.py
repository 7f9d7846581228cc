"""Games whose rules this replica lacks. It can name, void and expire them from their outlines.

During a rolling upgrade a peer may still have those rules. So each replica keeps noting the
versions that it has, and a game expires only once nobody has had its rules for `--idle-expiry`.
"""

import asyncio
from collections import defaultdict
from contextlib import suppress

from rapsheet.domain.absent_rules import OutlineCatalog
from rapsheet.domain.catalog import Catalog
from rapsheet.domain.refusal import RulesMissing, Stale, Unreadable
from rapsheet.domain.table.decide import decide
from rapsheet.domain.table.evolve import read_created
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import SERVER, TableState
from rapsheet.service.core.clock import Clock, millis
from rapsheet.service.core.jobs import Job
from rapsheet.service.core.pacing import SLICE, unmetered
from rapsheet.service.core.telemetry import log
from rapsheet.service.games.cache import GameCache
from rapsheet.service.games.repository import GameRepository
from rapsheet.service.games.timers.deadlines import Deadlines
from rapsheet.service.games.timers.due_times import DueTimes
from rapsheet.service.games.timers.outages import Outages
from rapsheet.service.log.event_store import NO_IDEMPOTENCY_KEY, EventStore
from rapsheet.service.log.feeds import Feeds
from rapsheet.service.redis.database import Database
from rapsheet.v1.table_pb2 import Expire

CACHED_OUTLINES = 256
NAMED_GAMES = 20  # of each version, in the log
SHORTEST_ABSENCE_SECONDS, LONGEST_NOTE_SECONDS = 4, 60
NOTES_PER_ABSENCE = 4


class Orphans:
    """`outlines` loads and changes them. Its cache is apart, so no other call sees an outline."""

    def __init__(
        self,
        database: Database,
        events: EventStore,
        feeds: Feeds,
        catalog: Catalog,
        due_times: DueTimes,
        outages: Outages,
        deadlines: Deadlines,
        clock: Clock,
        idle_expiry: float,
    ) -> None:
        cache = GameCache(CACHED_OUTLINES)
        self.outlines = GameRepository(events, feeds, cache, OutlineCatalog(catalog), clock)
        self._absence = max(idle_expiry, SHORTEST_ABSENCE_SECONDS)
        pause = min(self._absence / NOTES_PER_ABSENCE, LONGEST_NOTE_SECONDS)
        self.job = Job("installed rules", self._step, pause)
        self._reported = False
        self._database = database
        self._key = database.keys.shared("{rules}:seen")
        self._events = events
        self._catalog = catalog
        self._due_times = due_times
        self._outages = outages
        self._deadlines = deadlines
        self._clock = clock

    async def expire(self, game_id: str, missing: RulesMissing) -> int | None:
        """Expires the game if its time has come. Otherwise returns the earliest that it may.

        It leaves the due time alone, for a replica that has the rules.
        """
        # Rules that nobody has noted count as seen now: a peer of an older release notes none.
        member = _member(*missing.rules)
        await self._database.call("ZADD", self._key, "NX", self._clock.now(), member, durable=False)
        seen = await self._database.call("ZSCORE", self._key, member)
        if (
            limit := int(float(seen or self._clock.now())) + millis(self._absence)
        ) > self._clock.now():
            return limit
        outline = (await self.outlines.load(game_id)).head
        if outline.finished:
            await self._due_times.set(game_id, outline.version, None)
            return None
        await self._outages.refresh(game_id)
        if (limit := self._deadlines.limit(outline) or 0) > self._clock.now():
            return limit

        async def decide_if_unchanged(table: TableState | None) -> Commit:
            if table is None or table.head_hash != outline.head_hash:
                raise Stale("STALE_VERSION", "The game has moved on.")
            return decide(table, SERVER, Expire(), self._clock.now())

        await self.outlines.execute(game_id, decide_if_unchanged, NO_IDEMPOTENCY_KEY, unmetered)
        return None

    async def _step(self) -> None:
        if not self._reported:
            self._reported = True  # so that a first step which goes on alone is not repeated
            await self._report()
        await self._note_installed()

    async def _report(self) -> None:
        """Logs the unfinished games that this replica lacks the rules of."""
        found: defaultdict[tuple[str, int], list[str]] = defaultdict(list)

        async def check(game_id: str) -> None:
            with suppress(Unreadable):  # a damaged log is for `rapsheet audit`
                for first in await self._events.read(game_id, 1, 1):
                    created, _ = read_created(first.record)
                    if not self._catalog.has(created.game_type, created.rules_version):
                        found[created.game_type, created.rules_version].append(game_id)

        for partition in self._due_times.partitions:
            game_ids = await self._due_times.pending(partition)
            for start in range(0, len(game_ids), SLICE):
                await asyncio.gather(*map(check, game_ids[start : start + SLICE]))
        for (name, version), game_ids in sorted(found.items()):
            log.warning(
                "Unfinished games need rules that are not installed. Install those, or void the "
                "games; `rapsheet admin games --game-type NAME --rules-version N` lists them.",
                game_type=name,
                rules_version=version,
                games=len(game_ids),
                game_ids=sorted(game_ids)[:NAMED_GAMES],
            )

    async def _note_installed(self) -> None:
        now, rules = self._clock.now(), [each.rules for each in self._catalog.game_types]
        scores = [part for each in rules for part in (now, _member(each.name, each.version))]
        await self._database.call("ZADD", self._key, "GT", *scores, durable=False)


def _member(name: str, version: int) -> str:
    return f"{name}/{version}"
