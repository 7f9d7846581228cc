"""Reads a game's past from its stored events: earlier tables, and whole commands."""

from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from typing import NamedTuple

from rapsheet.domain.catalog import Catalog
from rapsheet.domain.table.entry import Entry, read_entry
from rapsheet.domain.table.evolve import blank_table, evolve, fold, table_before
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import TableState
from rapsheet.service.core.errors import HistoryDiverged
from rapsheet.service.core.pacing import Meter, unmetered
from rapsheet.service.games.cache import CachedGame
from rapsheet.service.log.event_store import EventStore, IdempotencyKey, StoredRecord

Steps = list[tuple[StoredRecord, Entry, TableState]]  # events, each with the table after it


class StoredCommit(NamedTuple):
    commit: Commit
    idempotency: IdempotencyKey


async def fold_log(
    events: EventStore, catalog: Catalog, game_id: str
) -> AsyncGenerator[Steps, None]:
    """Folds a whole log, a page at a time. It yields nothing if there is no such game."""
    table = None
    async for page in events.pages(game_id):
        steps = fold_steps(table or table_before(catalog, game_id, page[0].record), page)
        table = steps[-1][2]
        yield steps


async def fold_after(
    events: EventStore, table: TableState, last: int | None = None, meter: Meter = unmetered
) -> AsyncGenerator[Steps, None]:
    """Folds the events after `table` up to version `last`, a page at a time.

    Raises `HistoryDiverged` if the log no longer leads to `table`, or does not reach `last`.
    """
    async for page in events.pages(table.id, table.version + 1, last, table.head_hash, meter):
        steps = fold_steps(table, page)
        table = steps[-1][2]
        yield steps
    if table.version < (last or 0):
        raise HistoryDiverged(table.version)


def fold_steps(table: TableState, page: Sequence[StoredRecord]) -> Steps:
    steps = []
    for stored in page:
        entry = read_entry(stored.record, table.config.game_type.events)
        table = evolve(table, entry)
        steps.append((stored, entry, table))
    return steps


async def table_at(events: EventStore, game: CachedGame, version: int, meter: Meter) -> TableState:
    """The game as it was at a version that it has reached, folded from the nearest checkpoint."""
    table = game.nearest(version) or _before_first_event(game.head)
    if table.version < version:
        async for page in events.pages(game.id, table.version + 1, version, table.head_hash, meter):
            table = fold(table, [stored.record for stored in page])
    if table.version < version:
        raise HistoryDiverged(table.version)
    return table


async def group_commits(
    pages: AsyncIterator[Steps], before: TableState | None = None
) -> AsyncGenerator[list[StoredCommit], None]:
    """Groups events into commands, and yields those that each page completes.

    `before` is the table that the pages follow; None if they begin at the first event.
    """
    pending: Steps = []
    async for steps in pages:
        commits = []
        for step in steps:
            pending.append(step)
            if (after := step[2]).at_command_end:
                first, entries = pending[0][0].event, [entry for _, entry, _ in pending]
                commit = Commit(before or _before_first_event(after), entries, after)
                key = IdempotencyKey(first.command_key, first.fingerprint)
                commits.append(StoredCommit(commit, key))
                before, pending = after, []
        if commits:
            yield commits


async def commits_after(
    events: EventStore, table: TableState, last: int, size: int, meter: Meter
) -> list[StoredCommit]:
    """The whole commands in the `size` events after `table`: at least one, and none past `last`."""
    while True:
        steps = fold_after(events, table, min(last, table.version + size), meter)
        pages = group_commits(steps, table)
        if commits := [each async for page in pages for each in page]:
            return commits
        if table.version + size >= last:
            raise HistoryDiverged(table.version)
        size *= 4


def _before_first_event(table: TableState) -> TableState:
    config = table.config
    return blank_table(config.game_type, table.id, config.created, config.created_at)
