"""Reads and repairs the embedded Redis's append-only file (AOF), while Redis is not running.

A power cut can leave half a transaction at the end of the file. Redis's own repair drops only the
last, partial command and keeps the MULTI. The next EXEC completes that at the following restart,
so an event that nobody was told of takes the place of an acknowledged one.
"""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import hiredis

from rapsheet.support.object_store import replace_durably, sync_path

CHUNK = 16_384


def base_file(folder: Path) -> Path:
    """The snapshot that the AOF begins with, or a backup that Redis has yet to take in."""
    return _last_listed(folder, "b") or folder / "appendonly.aof"


def repair(folder: Path) -> int:
    """Removes what a crash left unfinished, and returns its size. It is kept in `torn.aof`.

    The file changes in one atomic step. One that is damaged in any other way is left alone.
    """
    if (path := _last_listed(folder, "i")) is None or not path.exists():
        return 0
    data = path.read_bytes()
    try:
        torn = _torn_parts(data)
    except hiredis.ProtocolError:
        return 0
    if not torn:
        return 0
    with suppress(OSError):  # the disk may be full
        (folder / "torn.aof").write_bytes(b"".join(data[start:end] for start, end in torn))
    if torn == [(torn[0][0], len(data))]:
        with path.open("r+b") as file:
            file.truncate(torn[0][0])
        sync_path(path)
    else:
        edges = [0, *(edge for part in torn for edge in part), len(data)]
        kept = zip(edges[::2], edges[1::2], strict=True)
        replace_durably(path, b"".join(data[start:end] for start, end in kept))
    return sum(end - start for start, end in torn)


def _last_listed(folder: Path, kind: str) -> Path | None:
    """The manifest's lines read `file NAME seq N type KIND`."""
    manifest = folder / "appendonlydir" / "appendonly.aof.manifest"
    lines = manifest.read_text(errors="replace").splitlines() if manifest.exists() else []
    names = [words[1] for words in map(str.split, lines) if words[4:6] == ["type", kind]]
    return manifest.with_name(Path(names[-1]).name) if names else None


def _torn_parts(data: bytes) -> list[tuple[int, int]]:
    """The byte ranges of the transactions without an EXEC, and of a partial last command.

    They lie in the middle if Redis has gone on writing after its own repair.
    """
    torn: dict[int, int] = {}
    # By stream: where a torn transaction begins, and the id that it gives its first event.
    torn_events: dict[bytes, tuple[int, bytes]] = {}
    opened: int | None = None
    first_event, previous, offset = None, b"", 0
    for command in _commands(data.rstrip(b"\0")):  # some file systems pad a cut with zeros
        name = command[0].upper()
        # Redis's first write after a start has a SELECT, before or just after its MULTI.
        restarted = name == b"MULTI" or (name == b"SELECT" and previous != b"MULTI")
        if restarted and opened is not None:
            torn[opened] = offset
            if first_event:
                torn_events[first_event[1]] = opened, first_event[2]
            opened = None
        if name == b"MULTI":
            opened, first_event = offset, None
        elif name == b"EXEC":
            opened = None
        elif name == b"XADD":
            first_event = first_event or command
            start, torn_id = torn_events.pop(command[1], (0, command[2]))
            if torn_id != command[2]:  # a restart completed it, and play has built on it since
                del torn[start]
        previous = name
        offset += len(hiredis.pack_command(tuple(command)))  # type: ignore[arg-type]
    if (whole := offset if opened is None else opened) < len(data):
        torn[whole] = len(data)
    return list(torn.items())


def _commands(data: bytes) -> Iterator[list[bytes]]:
    reader = hiredis.Reader()
    for start in range(0, len(data), CHUNK):
        reader.feed(data[start : start + CHUNK])
        while (command := reader.gets()) is not False:
            if not command or not isinstance(command, list) or not isinstance(command[0], bytes):
                raise hiredis.ProtocolError("not a command")
            yield command
