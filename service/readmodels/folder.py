"""Folds a batch of one partition's feed entries into each projection's changes.

A projection may need the log of a game whose rules are missing here. That game's last update is
then deferred: stored in the model's index, until a runner that has the rules resumes it.
"""

import asyncio
import json
from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from cachetools import LRUCache

from rapsheet.domain.catalog import TABLE_EVENT_TYPES, Catalog
from rapsheet.domain.refusal import RulesMissing, Unreadable
from rapsheet.domain.table.entry import Record, parse
from rapsheet.domain.table.evolve import read_created, read_opening
from rapsheet.projections.model import Change, Index, Log, Projection, Unindex, Update
from rapsheet.service.core.errors import ANY_FAILURE, StoreUnavailable
from rapsheet.service.core.pacing import SLICE, TimeSlicer
from rapsheet.service.log.event_store import EventStore
from rapsheet.service.log.feeds import Cursor, FeedEntry
from rapsheet.service.log.follower import Follower
from rapsheet.service.readmodels.generation import LOST_COMMITS, Generation
from rapsheet.service.readmodels.rows import COMMIT_WEIGHT, weight
from rapsheet.v1.game_pb2 import GAME_STATUS_FINISHED, GameSummary

# These bound the time of one pass, and the number of logs that it holds in memory.
MAX_COMMITS = 500
MAX_ENDINGS = 16
PARSED_AT_ONCE = 256
LONG_LOG = 2000  # events
REMEMBERED_VERSIONS = 20_000

Outcome = Sequence[Change] | RulesMissing  # of one update


class FoldFailed(Exception):
    def __init__(self, game_id: str, why: str) -> None:
        super().__init__(f"Game {game_id}: {why}")


class FoldResult(NamedTuple):
    cursor: Cursor
    changes: Sequence[Change] = ()
    more: bool = False  # the feed has further entries
    halt: str = ""  # why the commit after the cursor cannot be applied
    deferred: Mapping[str, int] = {}  # the change in the count of deferred games, by their rules


class GameUpdate(NamedTuple):
    update: Update
    version: int  # of the game after it
    entries: Sequence[int] = ()  # the indices in the batch of the commits that it nets out


@dataclass(eq=False)
class FeedFolder:
    """Folds the commits after a cursor. They are read once for all projections at that cursor."""

    _follower: Follower
    _events: EventStore
    _catalog: Catalog
    _slicer: TimeSlicer

    def __post_init__(self) -> None:
        self._rules_versions: LRUCache[str, int] = LRUCache(REMEMBERED_VERSIONS)

    async def fold(
        self, partition: int, after: Cursor, projections: Sequence[Projection]
    ) -> list[FoldResult]:
        try:
            batch = await self._follower.read(partition, after, MAX_COMMITS)
        except Unreadable as error:
            return [FoldResult(after, halt=error.message)] * len(projections)
        if batch.rewound:
            return [FoldResult(after, halt=LOST_COMMITS)] * len(projections)
        entries = _up_to_max_endings(batch.entries)
        await self._fill_rules_versions(entries)
        games, logs = _net_updates(entries), dict[str, Log]()
        more = batch.more or len(entries) < len(batch.entries)
        results = [await self._fold(each, after, entries, games, logs) for each in projections]
        return [each._replace(more=(more or each.more) and not each.halt) for each in results]

    def resumable(self, deferred: Mapping[str, int]) -> list[str]:
        """Those of the rules that deferred games wait for which are installed here."""
        versions = [each.rules for each in self._catalog.game_types]
        return [
            key for each in versions if (key := _rules_key(each.name, each.version)) in deferred
        ]

    async def resume(self, generation: Generation, deferred: Mapping[str, int]) -> FoldResult:
        """Folds a few of the deferred games whose rules are installed. Its cursor means nothing."""
        for rules in self.resumable(deferred):
            prefix = _deferred_prefix(rules)
            stored = await generation.sort_keys([prefix], "", MAX_ENDINGS)
            games = list(map(_parse_deferred, stored))
            changes, _, done, halt = await self._apply(generation.projection, games, {})
            if halt:
                return FoldResult(Cursor(), halt=halt)
            changes += [Unindex(prefix + each) for each in stored[:done]]
            resumed = done or deferred[rules]  # a damaged index may have lost them
            return FoldResult(Cursor(), changes, more=True, deferred={rules: -resumed})
        return FoldResult(Cursor())

    async def _fold(
        self,
        projection: Projection,
        after: Cursor,
        entries: list[FeedEntry],
        games: list[GameUpdate],
        logs: dict[str, Log],
    ) -> FoldResult:
        """If a game fails, it applies the commits before that, and halts: none is ever skipped.

        It goes back to before the game's last commit and, if that fails too, before its first.
        """
        halt, more = "", False
        while True:
            given = [each for each in games if not (projection.public and each.update.game.private)]
            changes, deferred, done, why = await self._apply(projection, given, logs)
            if done == len(given):
                cursor = entries[-1].cursor if entries else after
                return FoldResult(cursor, changes, more, halt, deferred)
            entries = entries[: given[done].entries[-1 if why and not halt else 0]]
            halt, more = why, not why  # without a failure, the commit was full
            games = _net_updates(entries)

    async def _apply(
        self, projection: Projection, games: Sequence[GameUpdate], logs: dict[str, Log]
    ) -> tuple[list[Change], Counter[str], int, str]:
        """The changes, the deferred games, how many games are done, and why the next one failed.

        It also stops early, with no failure, once it has enough changes for a commit.
        """
        room = COMMIT_WEIGHT
        changes, deferred, done, why = list[Change](), Counter[str](), 0, ""
        try:
            async for outcome in self._outcomes(projection, games, logs):
                if isinstance(outcome, RulesMissing):
                    deferred[rules := _rules_key(*outcome.rules)] += 1
                    changes.append(Index(_deferred_prefix(rules) + _serialise(games[done])))
                else:
                    changes += outcome
                    room -= weight(outcome)
                done += 1
                if room <= 0:
                    break
        except StoreUnavailable:
            raise
        except FoldFailed as failed:
            why = str(failed)
        except ANY_FAILURE as error:
            cause = error.message if isinstance(error, Unreadable) else f"It failed: {error!r}"
            why = str(FoldFailed(games[done].update.game.id, cause))
        return changes, deferred, done, why

    async def _outcomes(
        self, projection: Projection, games: Sequence[GameUpdate], logs: dict[str, Log]
    ) -> AsyncIterator[Outcome]:
        """Runs the projection's code. `logs` keeps finished games' logs for other projections."""
        for number, each in enumerate(games, start=1):
            if not number % SLICE:
                await self._slicer.next_slice()
            update, game = each.update, each.update.game
            if game.status == GAME_STATUS_FINISHED and projection.needs_log(game):
                try:
                    logs[game.id] = logs.get(game.id) or await self._read_log(each)
                except RulesMissing as missing:
                    yield missing
                    continue
                update = update._replace(log=logs[game.id])
            if update.log and len(update.log.events) > LONG_LOG:
                # A game's tally cannot be cut into slices, so it runs beside the loop.
                yield await asyncio.to_thread(list, projection.fold(update))
            else:
                yield list(projection.fold(update))

    async def _read_records(self, ending: GameUpdate) -> list[Record]:
        """Raises `RulesMissing` before it reads a log that could not be parsed."""
        game = ending.update.game
        if game.rules_version:
            self._catalog.pinned(game.game_type, game.rules_version)
        return await self._events.records(game.id, 1, ending.version)

    async def _read_log(self, ending: GameUpdate) -> Log:
        """A finished game's own events, parsed but not folded."""
        records = await self._read_records(ending)
        game_type, _, _ = read_opening(self._catalog, records[0])
        own = []
        async for some in self._slicer.slices(records, PARSED_AT_ONCE):
            events = [parse(public, hidden, game_type.events)[1] for public, hidden, _ in some]
            own += [event for event in events if type(event) not in TABLE_EVENT_TYPES]
        return Log(game_type.rules, own)

    async def _fill_rules_versions(self, entries: Sequence[FeedEntry]) -> None:
        """A summary that was stored without its rules version gets it from the game's log."""
        lacking = [p.summary for _, p in entries if p.summary.id and not p.summary.rules_version]
        known = self._rules_versions

        async def read(game_id: str) -> None:
            with suppress(Unreadable):
                [first] = await self._events.records(game_id, 1, 1)
                known[game_id] = read_created(first)[0].rules_version

        unknown = list({game.id for game in lacking if game.id not in known})
        async for some in self._slicer.slices(unknown, MAX_ENDINGS):
            await asyncio.gather(*map(read, some))
        for game in lacking:
            game.rules_version = known.get(game.id, 0)


def _up_to_max_endings(entries: list[FeedEntry]) -> list[FeedEntry]:
    endings = [n for n, (_, p) in enumerate(entries) if p.summary.status == GAME_STATUS_FINISHED]
    return entries[: endings[MAX_ENDINGS - 1] + 1] if len(endings) >= MAX_ENDINGS else entries


def _net_updates(entries: Sequence[FeedEntry]) -> list[GameUpdate]:
    by_game: dict[str, list[int]] = {}
    for index, (_, pointer) in enumerate(entries):
        if pointer.HasField("summary"):
            by_game.setdefault(pointer.game_id, []).append(index)
    games = []
    for indices in by_game.values():
        first, last = entries[indices[0]].pointer, entries[indices[-1]].pointer
        left = frozenset(player for index in indices if (player := entries[index].pointer.left))
        update = Update(last.summary, first.previous_status, first.previous_turn, left)
        games.append(GameUpdate(update, last.last_version, indices))
    return games


def _rules_key(name: str, version: int) -> str:
    return f"{name} v{version}"


def _deferred_prefix(rules: str) -> str:
    return f"@deferred/{rules}/"


def _serialise(deferred: GameUpdate) -> str:
    game, status, turn, left, _ = deferred.update
    summary = b64encode(game.SerializeToString()).decode()
    return json.dumps([summary, status, turn, sorted(left), deferred.version])


def _parse_deferred(stored: str) -> GameUpdate:
    summary, status, turn, left, version = json.loads(stored)
    game = GameSummary.FromString(b64decode(summary))
    return GameUpdate(Update(game, status, turn, frozenset(left)), version)
