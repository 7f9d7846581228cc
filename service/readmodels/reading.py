"""Reads games' events without folding their rules."""

from rapsheet.domain.catalog import Catalog
from rapsheet.domain.refusal import Unreadable
from rapsheet.domain.table.entry import Record, read_entry
from rapsheet.domain.table.evolve import TABLE_EVENT_TYPES, read_opening
from rapsheet.projections.model import Log
from rapsheet.service.store.logs import Logs
from rapsheet.storage.v1.storage_pb2 import FeedPointer


async def read_records(logs: Logs, game_id: str, first: int, last: int) -> list[Record]:
    records = [each.record async for page in logs.pages(game_id, first, last) for each in page]
    if len(records) != last - first + 1:
        raise Unreadable("a log that lacks events to which the feed points")
    return records


async def read_log(logs: Logs, catalog: Catalog, ending: FeedPointer) -> Log:
    records = await read_records(logs, ending.game_id, 1, ending.last_version)
    game_type, _, _ = read_opening(catalog, records[0])
    events = (read_entry(record, game_type.events).payload for record in records)
    return Log(game_type.rules, [event for event in events if type(event) not in TABLE_EVENT_TYPES])
