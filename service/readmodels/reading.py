"""Reads games' events without folding their rules."""

from rapsheet.domain.catalog import TABLE_EVENTS, Catalog, GameType
from rapsheet.domain.refusal import Unreadable
from rapsheet.domain.table.entry import Record, read_entry
from rapsheet.projections.model import Log
from rapsheet.service.store.logs import Logs
from rapsheet.storage.v1.storage_pb2 import FeedPointer
from rapsheet.v1.table_pb2 import GameCreated

TABLE_TYPES = frozenset(TABLE_EVENTS.values())


async def read_records(logs: Logs, game_id: str, first: int, last: int) -> list[Record]:
    records = [each.record async for page in logs.pages(game_id, first, last) for each in page]
    if len(records) != last - first + 1:
        raise Unreadable("a log that lacks events to which the feed points")
    return records


def game_type_of(catalog: Catalog, first: Record) -> GameType:
    created = read_entry(first, TABLE_EVENTS).payload
    if not isinstance(created, GameCreated):
        raise Unreadable("a log that does not begin with GameCreated")
    return catalog.pinned(created.game_type, created.rules_version)


async def read_log(logs: Logs, catalog: Catalog, ending: FeedPointer) -> Log:
    records = await read_records(logs, ending.game_id, 1, ending.last_version)
    game_type = game_type_of(catalog, records[0])
    events = (read_entry(record, game_type.events).payload for record in records)
    return Log(game_type.rules, [event for event in events if type(event) not in TABLE_TYPES])
