"""Reads a game's past from its log, and notices when that past is no longer there."""

from collections.abc import AsyncGenerator

from rapsheet.domain.catalog import Catalog
from rapsheet.domain.refusal import NotNow, Unreadable
from rapsheet.domain.table.entry import Entry, read_entry
from rapsheet.domain.table.evolve import blank_table, evolve, table_before
from rapsheet.domain.table.state import TableState
from rapsheet.service.store.logs import Logs, Stored

Steps = list[tuple[Stored, Entry, TableState]]  # events, each with the table after it


class Diverged(NotNow):
    def __init__(self, version: int) -> None:
        super().__init__(
            "HISTORY_DIVERGED",
            f"The server's history differs from yours at or before version {version}: the store "
            "has lost writes. Drop what you hold of this game and load it again.",
            version=version,
        )


def beginning(table: TableState) -> TableState:
    """The same game before its first event."""
    config = table.config
    return blank_table(config.game_type, table.id, config.created, config.created_at)


async def from_first(logs: Logs, catalog: Catalog, game_id: str) -> AsyncGenerator[Steps, None]:
    """Pages of a whole log; none if there is no such game."""
    table = None
    async for page in logs.pages(game_id):
        steps = _fold(table or table_before(catalog, game_id, page[0].record), page)
        table = steps[-1][2]
        yield steps


async def follow(
    logs: Logs, table: TableState, last: int | None = None
) -> AsyncGenerator[Steps, None]:
    """Pages of the events after `table`, up to version `last`.

    Reading starts at the table's own event, so that one that the log has lost is `Diverged`.
    """
    anchored = not table.version
    async for page in logs.pages(table.id, table.version or 1, last):
        if not anchored and page.pop(0).record.hash != table.head_hash:
            break
        anchored = True
        if steps := _fold(table, page):
            table = steps[-1][2]
            yield steps
    if not anchored or table.version < (last or 0):
        raise Diverged(table.version)


async def table_at(logs: Logs, head: TableState, version: int) -> TableState:
    if version == head.version:
        return head
    table = beginning(head)
    async for steps in follow(logs, table, version):
        table = steps[-1][2]
    return table


def _fold(table: TableState, page: list[Stored]) -> Steps:
    types, steps = table.config.game_type.events, []
    for stored in page:
        entry = read_entry(stored.record, types)
        if (found := entry.envelope.version) != table.version + 1:
            raise Unreadable(f"a log that holds event {found} in place of {table.version + 1}")
        table = evolve(table, entry)
        steps.append((stored, entry, table))
    return steps
