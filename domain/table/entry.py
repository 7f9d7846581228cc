"""One event of a log: the bytes that were hashed, and what they say."""

from collections.abc import Sequence
from typing import NamedTuple

from google.protobuf.message import DecodeError, Message

from rapsheet.domain.messages import Types
from rapsheet.domain.refusal import Unreadable, quote
from rapsheet.domain.rules import Sight
from rapsheet.v1.envelope_pb2 import Envelope, HiddenFields, HiddenPart


class Record(NamedTuple):
    """An event as it is stored or exported, not yet parsed."""

    public: bytes
    hidden: Sequence[HiddenPart]
    hash: bytes


class Entry(NamedTuple):
    record: Record
    envelope: Envelope
    payload: Message  # with the hidden parts that the record holds open


def read_entry(record: Record, types: Types) -> Entry:
    try:
        envelope = Envelope.FromString(record.public)
        packed = envelope.payload
        payload_type = types.get(packed.type_url)
        if payload_type is None:
            raise Unreadable(f"event {envelope.version}, of type {quote(packed.type_url)}")
        payload = payload_type.FromString(packed.value)
        for part in record.hidden:
            payload.MergeFromString(HiddenFields.FromString(part.data).payload)
    except DecodeError:
        raise Unreadable("an event whose bytes do not parse") from None
    return Entry(record, envelope, payload)


def redact(entry: Entry, sight: Sight) -> Entry:
    """The entry with only the digests of the parts that `sight` does not cover."""
    if not entry.record.hidden or sight.everything:
        return entry
    hidden = [
        part if sight.seat in audience.seats else HiddenPart(digest=part.digest)
        for part, audience in zip(entry.record.hidden, entry.envelope.audiences, strict=True)
    ]
    types = {entry.envelope.payload.type_url: type(entry.payload)}
    return read_entry(entry.record._replace(hidden=hidden), types)
