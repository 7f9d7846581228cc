"""Moves one finished game from Redis to the archive."""

import asyncio
import gzip

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from rapsheet.domain.audit.archive_format import (
    checksum_of,
    game_name,
    pack_game,
    parse_game,
)
from rapsheet.domain.audit.seal import Seal, sign
from rapsheet.domain.catalog import TABLE_EVENTS
from rapsheet.domain.refusal import Unreadable
from rapsheet.domain.table.entry import Record, read_entry
from rapsheet.service.core import metrics
from rapsheet.service.log.event_store import StoredRecord
from rapsheet.service.store import Store
from rapsheet.v1.table_pb2 import GameFinished


async def archive_game(store: Store, seal_key: Ed25519PrivateKey, game_id: str) -> bool:
    """False if it is not there to be moved, or has changed meanwhile. It needs no game's rules.

    Until the last step nothing has changed but for a new object, so it may stop anywhere.
    """
    if await store.archived_games.is_archived(game_id):
        return False
    log = [stored async for page in store.events.pages(game_id) for stored in page]
    if not log or finish_time(log[-1].record) is None:
        return False
    seal = sign(seal_key, game_id, len(log), log[-1].record.hash)
    data = await asyncio.to_thread(_pack_and_check, log, seal)
    checksum = checksum_of(data)
    await store.archive.write(game_name(game_id, checksum), data)
    moved = await store.archived_games.replace_by_marker(seal, checksum, len(data))
    metrics.ARCHIVED_GAMES.inc(moved)
    return moved


def finish_time(record: Record) -> int | None:
    """When the game ended, in Unix milliseconds; None unless this event is its ending."""
    try:
        entry = read_entry(record, TABLE_EVENTS)
    except Unreadable:
        return None
    return entry.envelope.unix_millis if isinstance(entry.payload, GameFinished) else None


def _pack_and_check(log: list[StoredRecord], seal: Seal) -> bytes:
    """The object's bytes, which have been shown to give the same events back."""
    events = [stored.event for stored in log]
    data = pack_game(events, seal)
    copy = parse_game(gzip.decompress(data))
    if copy.events != events or [r.hash for r in copy.records] != [s.record.hash for s in log]:
        raise Unreadable("a log whose hashes do not chain")
    return data
