"""Writes a game as JSON Lines, and reads those lines back. See docs/audit-format.md."""

import json
import re
from base64 import b64decode, b64encode
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from google.protobuf.any_pb2 import Any as Packed
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

from rapsheet.domain.audit.cheating import show
from rapsheet.domain.audit.seal import Seal, key_id, sign
from rapsheet.domain.table.entry import Entry, Record
from rapsheet.v1.envelope_pb2 import Envelope, HiddenPart

FORMAT = "rapsheet-export"
FORMAT_VERSION = 1
GAME_ID = re.compile(r"[!-~]{1,128}")
LONG_EVENT_BYTES = 512
NO_HEADER = "it does not begin with the header of a rapsheet export"

Json = dict[str, Any]
json_line = json.JSONEncoder(separators=(",", ":")).encode


class NotAnExport(Exception):
    """A file that cannot be verified: not an export, of an unknown version, or past a limit."""


class Malformed(Exception):
    """A line that breaks the format."""

    def __init__(self, expected: str, found: object) -> None:
        super().__init__(f"expected {expected}; found {show(found)}")
        self.expected = expected
        self.found = found


class Header(NamedTuple):
    game_id: str
    game_type: str


class EventLine(NamedTuple):
    version: int
    record: Record
    readable: Json


def write_export(header: Header, entries: Sequence[Entry], key: Ed25519PrivateKey) -> list[str]:
    """The lines of an export, without line feeds."""
    seal = sign(key, header.game_id, entries[-1].envelope.version, entries[-1].record.hash)
    return [header_line(header), *map(event_line, entries), seal_line(seal)]


def header_line(header: Header) -> str:
    return json_line({"format": FORMAT, "format_version": FORMAT_VERSION, **header._asdict()})


def event_line(entry: Entry) -> str:
    """One event's line. Every open hidden part is written, so redact the entry first."""
    public, hidden, event_hash = entry.record
    parts = [{"digest": p.digest.hex(), "data": b64encode(p.data).decode()} for p in hidden]
    fields = {
        "version": entry.envelope.version,
        "readable": readable_form(entry),
        "hash": event_hash.hex(),
        "public": b64encode(public).decode(),
        "hidden": parts,
    }
    return json_line(fields)


def seal_line(seal: Seal) -> str:
    fields = {**seal._asdict(), "key_id": key_id(seal.public_key)}
    return json_line(
        {"seal": {k: v.hex() if isinstance(v, bytes) else v for k, v in fields.items()}}
    )


def readable_form(entry: Entry) -> Json:
    """The envelope as JSON, with the open hidden parts merged into its payload.

    Its parts may be shared with other events' forms, so do not change them.
    """
    envelope = entry.envelope
    if entry.record.hidden:
        envelope = Envelope.FromString(entry.record.public)
        envelope.payload.value = entry.payload.SerializeToString()
    if entry.record.hidden or envelope.audiences or len(entry.record.public) > LONG_EVENT_BYTES:
        return _as_json(envelope)  # the cache below is to hold nothing secret, and nothing large
    # Protobuf's JSON is slow, but most commands and payloads recur, and the rest is plain.
    form: Json = {}
    for field, value in envelope.ListFields():
        if isinstance(value, Packed):
            form[field.name] = _packed_as_json(value.type_url, value.value)
        elif isinstance(value, Message):
            form[field.name] = _as_json(value)
        else:
            form[field.name] = str(value) if field.type == field.TYPE_UINT64 else value
    return form


@lru_cache(maxsize=8192)
def _packed_as_json(type_url: str, value: bytes) -> Json:
    return _as_json(Packed(type_url=type_url, value=value))


def _as_json(message: Message) -> Json:
    return MessageToDict(message, preserving_proto_field_name=True)


def read_header(line: object) -> Header:
    if isinstance(line, list):
        raise NotAnExport("it is a JSON array, not JSON Lines; jq -c '.[]' unwraps it")
    if not isinstance(line, dict) or line.get("format") != FORMAT:
        raise NotAnExport(NO_HEADER)
    version = line.get("format_version")
    if isinstance(version, bool) or version != FORMAT_VERSION:
        found = show(json.dumps(version))
        raise NotAnExport(f"its format version is {found}; this release reads {FORMAT_VERSION}")
    fields = _object(line, "format", "format_version", "game_id", "game_type")
    if not GAME_ID.fullmatch(game_id := _text(fields["game_id"])):
        raise Malformed("a game id", game_id)
    return Header(game_id, _text(fields["game_type"]))


def is_seal(line: object) -> bool:
    return isinstance(line, dict) and "seal" in line


def read_event(line: object) -> EventLine:
    fields = _object(line, "version", "hash", "public", "hidden", "readable")
    if not isinstance(fields["hidden"], list):
        raise Malformed("a list of hidden parts", json.dumps(fields["hidden"]))
    hidden = [_object(part, "digest", "data") for part in fields["hidden"]]
    parts = [HiddenPart(digest=_hex(part["digest"]), data=_base64(part["data"])) for part in hidden]
    record = Record(_base64(fields["public"]), parts, _hex(fields["hash"]))
    return EventLine(_number(fields["version"]), record, fields["readable"])


def read_seal(line: object) -> Seal:
    fields = _object(_object(line, "seal")["seal"], *Seal._fields, "key_id")
    public_key = _hex(fields["public_key"])
    if fields["key_id"] != key_id(public_key):
        raise Malformed(f"the key id {key_id(public_key)}", fields["key_id"])
    game_id, version = _text(fields["game_id"]), _number(fields["version"])
    return Seal(game_id, version, _hex(fields["head_hash"]), public_key, _hex(fields["signature"]))


def _object(value: object, *keys: str) -> Json:
    if not isinstance(value, dict):
        raise Malformed("a JSON object", json.dumps(value))
    if value.keys() != set(keys):
        raise Malformed(f"the keys {', '.join(sorted(keys))}", ", ".join(sorted(value)))
    return value


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise Malformed("a string", json.dumps(value))
    return value


def _number(value: object) -> int:
    if (
        isinstance(value, bool)
        or not isinstance(value, int | float)
        or not 0 <= value < 2**32
        or value % 1
    ):
        raise Malformed("a version number", json.dumps(value))
    return int(value)


# Python's decoders are lenient, so each value must also be the canonical encoding of its bytes.
def _hex(value: object) -> bytes:
    with suppress(ValueError):
        if (data := bytes.fromhex(_text(value))).hex() == value:
            return data
    raise Malformed("lower-case hex", value)


def _base64(value: object) -> bytes:
    with suppress(ValueError):
        if b64encode(data := b64decode(_text(value))).decode() == value:
            return data
    raise Malformed("base64", value)
