"""One event of a log, as stored bytes (`Record`) and parsed (`Entry`)."""

from collections.abc import Sequence
from typing import NamedTuple

from google.protobuf.message import DecodeError, Message

from rapsheet.domain.messages import Types
from rapsheet.domain.refusal import Unreadable, quote
from rapsheet.domain.rules import Sight
from rapsheet.v1.envelope_pb2 import Envelope, HiddenFields, HiddenPart

BROKEN_BYTES = "an event whose bytes do not parse"
_parse_envelope = Envelope.FromString  # bound once, since looking it up for each event is slow


class Record(NamedTuple):
    """An event as it is stored or exported, not yet parsed."""

    public: bytes
    hidden: Sequence[HiddenPart]
    hash: bytes


class Entry(NamedTuple):
    """A record with its parsed envelope and payload."""

    record: Record
    envelope: Envelope
    payload: Message  # the public fields, merged with every hidden part that is not redacted


def read_entry(record: Record, types: Types) -> Entry:
    return Entry(record, *parse(record.public, record.hidden, types))


def parse(public: bytes, hidden: Sequence[HiddenPart], types: Types) -> tuple[Envelope, Message]:
    """Raises `Unreadable` for broken bytes, or a payload that is not among `types`."""
    try:
        envelope = _parse_envelope(public)
        packed = envelope.payload
        payload_type = types.get(packed.type_url)
        if payload_type is None:
            raise Unreadable(f"event {envelope.version}, of type {quote(packed.type_url)}")
        payload = payload_type.FromString(packed.value)
        for part in hidden:
            payload.MergeFromString(HiddenFields.FromString(part.data).payload)
    except DecodeError:
        raise Unreadable(BROKEN_BYTES) from None
    return envelope, payload


def redact(entry: Entry, sight: Sight) -> Entry:
    """The entry as a reader may see it: hidden parts outside `sight` keep only their digests."""
    if not entry.record.hidden or sight.everything:
        return entry
    hidden = [
        part if sight.seat in audience.seats else HiddenPart(digest=part.digest)
        for part, audience in zip(entry.record.hidden, entry.envelope.audiences, strict=True)
    ]
    types = {entry.envelope.payload.type_url: type(entry.payload)}
    return read_entry(entry.record._replace(hidden=hidden), types)
