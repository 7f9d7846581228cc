"""Folds a game's stored events, and detects when Redis has lost some that were seen before."""

from collections.abc import AsyncGenerator, AsyncIterator
from typing import NamedTuple

from rapsheet.domain.catalog import Catalog
from rapsheet.domain.refusal import NotNow, Unreadable
from rapsheet.domain.table.entry import Entry, read_entry
from rapsheet.domain.table.evolve import blank_table, evolve, table_before
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import TableState
from rapsheet.service.store.event_store import EventStore, IdempotencyKey, StoredRecord

Steps = list[tuple[StoredRecord, Entry, TableState]]  # events, each with the table after it


class HistoryDiverged(NotNow):
    def __init__(self, version: int) -> None:
        super().__init__(
            "HISTORY_DIVERGED",
            f"The server's history differs from yours at or before version {version}: the store "
            "has lost writes. Drop what you hold of this game and load it again.",
            version=version,
        )


class StoredCommit(NamedTuple):
    commit: Commit
    idempotency: IdempotencyKey


async def fold_log(
    events: EventStore, catalog: Catalog, game_id: str
) -> AsyncGenerator[Steps, None]:
    """Folds a whole log, a page at a time. It yields nothing if there is no such game."""
    table = None
    async for page in events.pages(game_id):
        steps = _fold(table or table_before(catalog, game_id, page[0].record), page)
        table = steps[-1][2]
        yield steps


async def fold_after(
    events: EventStore, table: TableState, last: int | None = None
) -> AsyncGenerator[Steps, None]:
    """Folds the events after `table` up to version `last`, a page at a time.

    It reads the table's own last event too, and raises `HistoryDiverged` if that has changed.
    """
    anchored = not table.version
    async for page in events.pages(table.id, table.version or 1, last):
        if not anchored and page.pop(0).record.hash != table.head_hash:
            break
        anchored = True
        if steps := _fold(table, page):
            table = steps[-1][2]
            yield steps
    if not anchored or table.version < (last or 0):
        raise HistoryDiverged(table.version)


async def table_at(events: EventStore, head: TableState, version: int) -> TableState:
    """The game of `head` as it was at an earlier version."""
    if version == head.version:
        return head
    table = _before_first_event(head)
    async for steps in fold_after(events, table, version):
        table = steps[-1][2]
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
    events: EventStore, table: TableState, last: int | None = None
) -> list[StoredCommit]:
    """The next whole commands after `table`: at least one, and about a page of events at most."""
    async for commits in group_commits(fold_after(events, table, last), table):
        return commits
    raise HistoryDiverged(table.version)


def _before_first_event(table: TableState) -> TableState:
    config = table.config
    return blank_table(config.game_type, table.id, config.created, config.created_at)


def _fold(table: TableState, page: list[StoredRecord]) -> Steps:
    types, steps = table.config.game_type.events, []
    for stored in page:
        entry = read_entry(stored.record, types)
        if (found := entry.envelope.version) != table.version + 1:
            raise Unreadable(f"a log that holds event {found} in place of {table.version + 1}")
        table = evolve(table, entry)
        steps.append((stored, entry, table))
    return steps
