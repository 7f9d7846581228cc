"""Shows events as they are stored, for a game that this installation cannot read."""

import asyncio
from contextlib import suppress

from google.protobuf.message import DecodeError
from google.protobuf.unknown_fields import UnknownFieldSet

from rapsheet.domain.refusal import Unreadable
from rapsheet.domain.table.entry import Record
from rapsheet.service.log.event_store import EventStore
from rapsheet.v1.envelope_pb2 import Envelope, HiddenPart
from rapsheet.v1.game_pb2 import Event

DIGEST_BYTES = 32
LAST_TIMESTAMP_MILLIS = 253_402_300_799_999  # the end of the year 9999


async def stored_events(events: EventStore, game_id: str, first: int, last: int) -> list[Event]:
    """Those from version `first` to `last` that Redis still has, unchecked and with no secret."""

    async def read(version: int) -> list[Event]:
        with suppress(Unreadable):
            return [_show(version, each.record) for each in await events.read(game_id, version, 1)]
        return []

    found = await asyncio.gather(*map(read, range(first, last + 1)))
    return [event for events in found for event in events]


def _show(version: int, record: Record) -> Event:
    """A damaged length can make a field run on into the hidden data that is stored after it.

    So a digest is cut to its size, and public bytes are left out unless they are just an envelope.
    """
    digests = [HiddenPart(digest=part.digest[:DIGEST_BYTES]) for part in record.hidden]
    event = Event(version=version, hash=record.hash, hidden_parts=digests)
    with suppress(DecodeError):
        envelope = Envelope.FromString(record.public)
        if not len(UnknownFieldSet(envelope)):
            event.public_bytes = record.public
            event.payload.CopyFrom(envelope.payload)
            if 0 < envelope.unix_millis <= LAST_TIMESTAMP_MILLIS:
                event.time.FromMilliseconds(envelope.unix_millis)
    return event
