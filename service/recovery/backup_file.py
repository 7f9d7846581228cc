"""The bytes of a backup. docs/archive-format.md specifies them."""

import gzip
import stat
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any, Literal

import msgspec

from rapsheet.service.core.errors import StartupError

MAGIC = b"rapsheet-backup "
FIRST_LINE = MAGIC + b"1\n"
COMPRESSION_LEVEL = 3


class Header(msgspec.Struct, tag="header"):
    unix_millis: int
    partitions: int
    archive: str  # its location; empty if the site has none


class KeyPart(msgspec.Struct, tag="key"):
    """A Redis key, or a further part of one."""

    name: str  # without the prefix
    kind: Literal["string", "hash", "list", "set", "zset", "stream"]
    items: list[Any]  # as Redis lists them, with scores and values
    expires: int = 0  # in Unix milliseconds; 0 for never
    continues: bool = False  # otherwise it replaces what came before under that name


class ArchiveObject(msgspec.Struct, tag="object"):
    name: str
    data: bytes


class End(msgspec.Struct, tag="end"):
    pass


Record = Header | KeyPart | ArchiveObject | End


class BackupWriter:
    def __init__(self, file: IO[bytes]) -> None:
        self._zipped = gzip.GzipFile("", "wb", COMPRESSION_LEVEL, file)
        self._zipped.write(FIRST_LINE)

    def write(self, record: Record) -> None:
        data = msgspec.msgpack.encode(record)
        self._zipped.write(len(data).to_bytes(4) + data)

    def finish(self) -> None:
        self.write(End())
        self._zipped.close()


def is_backup(path: Path) -> bool:
    try:
        with gzip.open(path) as file:
            return file.read(len(MAGIC)) == MAGIC
    except (OSError, EOFError, zlib.error):
        return False


def read_backup(path: Path) -> Iterator[Record]:
    """Raises `StartupError` for a file that is damaged, which may show only at its end."""
    decoder = msgspec.msgpack.Decoder(Record)
    try:
        if not stat.S_ISREG(path.stat().st_mode):  # a pipe could not be read a second time
            raise StartupError(f"{path} is no regular file. Give the file that holds the backup.")
        with path.open("rb") as raw:
            if raw.read(5) in (b"REDIS", b"VALKE"):
                raise StartupError(
                    f"{path} is a snapshot of Redis. Copy it into a new folder as appendonly.aof, "
                    "and give that as --data-dir."
                )
        if not is_backup(path):
            raise StartupError(f"{path} is not a file that `rapsheet backup` wrote.")
        with gzip.open(path) as file:
            if file.readline(len(FIRST_LINE)) != FIRST_LINE:
                raise StartupError(f"{path} was written by a later release of rapsheet.")
            while not isinstance(record := decoder.decode(_next_frame(file)), End):
                yield record
            file.read()  # which checks the CRC
    except (gzip.BadGzipFile, EOFError, zlib.error, msgspec.DecodeError):
        raise StartupError(f"{path} is damaged, or was cut short.") from None
    except OSError as error:
        raise StartupError(f"Cannot read {path}: {error.strerror}.") from None


def _next_frame(file: gzip.GzipFile) -> bytes:
    return file.read(int.from_bytes(file.read(4)))
