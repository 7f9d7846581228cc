"""The names and bytes of the archive's objects. docs/archive-format.md is the specification."""

import gzip
import re
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from google.protobuf.message import DecodeError, Message

from rapsheet.domain.audit.seal import Seal
from rapsheet.domain.chain import NO_HASH, event_hash
from rapsheet.domain.table.entry import Record
from rapsheet.storage.v1.archive_pb2 import ArchivedFeed, ArchivedGame
from rapsheet.storage.v1.storage_pb2 import StoredEvent

# An object's first line, once it is unzipped.
MAGIC = b"rapsheet-archive "
GAME_HEADER = MAGIC + b"game 1\n"
FEED_HEADER = MAGIC + b"feed 1\n"
COMPRESSION_LEVEL = 6

GAME_SUFFIX = ".game.gz"
GAME_NAME = re.compile(r"(?P<game_id>[0-9a-f]+)\.(?P<checksum>[0-9a-f]{64})\.game\.gz")


class BadObject(Exception):
    """The bytes are not an archive object of the expected kind and version."""


class GameObject(NamedTuple):
    events: Sequence[StoredEvent]
    records: list[Record]  # the same events, with their hashes
    seal: Seal


def checksum_of(data: bytes) -> str:
    return sha256(data).hexdigest()


def game_folder(game_id: str) -> str:
    return f"games/{game_id[:2]}"


def game_name(game_id: str, checksum: str) -> str:
    return f"{game_folder(game_id)}/{game_id}.{checksum}{GAME_SUFFIX}"


def feed_name(partition: int, first: int, last: int, checksum: str) -> str:
    return f"feeds/{partition}/{first:012}-{last:012}.{checksum}.feed.gz"


def pack_game(events: Sequence[StoredEvent], seal: Seal) -> bytes:
    game = ArchivedGame(
        game_id=seal.game_id,
        events=events,
        head_hash=seal.head_hash,
        public_key=seal.public_key,
        signature=seal.signature,
    )
    return _pack(GAME_HEADER, game)


def pack_feed(feed: ArchivedFeed) -> bytes:
    return _pack(FEED_HEADER, feed)


def parse_game(unzipped: bytes) -> GameObject:
    """Computes each event's hash again. It does not check the seal."""
    game = ArchivedGame()
    _parse(GAME_HEADER, unzipped, game)
    game_id, events, records, head = game.game_id, list(game.events), [], NO_HASH
    for event in events:
        public, hidden = event.public_bytes, event.hidden_parts or ()
        head = event_hash(game_id, head, public, [part.digest for part in hidden])
        records.append(Record(public, hidden, head))
    if not events:
        raise BadObject("it has no events")
    seal = Seal(game_id, len(events), game.head_hash, game.public_key, game.signature)
    return GameObject(events, records, seal)


def parse_feed(unzipped: bytes) -> ArchivedFeed:
    feed = ArchivedFeed()
    _parse(FEED_HEADER, unzipped, feed)
    return feed


def _pack(header: bytes, message: Message) -> bytes:
    """Packs repeatably: the same content gives the same bytes, and so the same object name."""
    content = header + message.SerializeToString(deterministic=True)
    return gzip.compress(content, COMPRESSION_LEVEL, mtime=0)


def _parse(header: bytes, unzipped: bytes, message: Message) -> None:
    if not unzipped.startswith(header):
        raise BadObject(f"it does not begin with '{header.decode().strip()}'")
    try:
        message.ParseFromString(unzipped[len(header) :])
    except DecodeError:
        raise BadObject("its bytes do not parse") from None
