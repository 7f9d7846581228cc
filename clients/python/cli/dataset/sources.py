"""Finds the files of each game, so that its copies can be compared before any row is written."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rapsheet.client.audit.evidence import export_beside
from rapsheet.client.audit.files import STANDARD_INPUT, read_lines
from rapsheet.client.cli.exports import exports_in
from rapsheet.client.cli.progress import with_progress
from rapsheet.domain.audit.archive_format import GAME_NAME
from rapsheet.domain.audit.export import read_header
from rapsheet.support.files import is_special
from rapsheet.support.object_store import normal_location, open_objects
from rapsheet.support.terminal import fail

MAX_PIPED_BYTES = 64 * 2**20
URL = re.compile(r"\s*(\w\w+:/|s3:)", re.IGNORECASE)

_open_once = cache(open_objects)


class Source(NamedTuple):
    """One export, or one game in an archive."""

    name: str  # for messages
    path: Path
    bucket: str = ""  # if it is set, the object is yet to be downloaded to `path`

    @contextmanager
    def fetched(self) -> Iterator[Path]:
        """Its file. Raises `OSError` if the bucket does not answer."""
        if not self.bucket:
            yield self.path
            return
        data = _open_once(self.bucket).get(self.name.removeprefix(f"{self.bucket}/"))
        if data is None:
            raise OSError(f"{self.name} is listed, but cannot be fetched.")
        self.path.write_bytes(data)
        yield self.path
        self.path.unlink()


class Copies(NamedTuple):
    """The files that claim to hold one game."""

    game_id: str  # empty for a file that names none
    sources: list[Source]


def find_games(typed: Sequence[str], scratch: Path) -> list[Copies]:
    """The games in these files, folders and archives. `scratch` is for pipes and downloads."""
    sources: list[Source] = []
    for number, text in enumerate(dict.fromkeys(typed)):
        sources += _sources_in(text, scratch / str(number))
    games, nameless = defaultdict[str, list[Source]](list), []
    sources = list(dict.fromkeys(sources))
    for source in with_progress(sources, "Finding games", len(sources)):
        if game_id := _claimed_id(source):
            games[game_id].append(source)
        else:
            nameless.append(Copies("", [source]))
    return nameless + [Copies(*each) for each in games.items()]


def _sources_in(typed: str, spare: Path) -> list[Source]:
    """`spare` is an unused path, for what must be copied."""
    try:
        location = normal_location(typed) if URL.match(typed) else typed
        if location.startswith("s3://"):
            return _objects_in(location, spare)
        given = Path(location)
        if given == STANDARD_INPUT or (is_special(given) and not given.is_dir()):
            spare.write_bytes(_read_stream(given))  # it can be read only once, and only here
            return [Source(typed, spare)]
    except (OSError, ValueError) as error:
        # A mistyped URL may have a password in it, so it is not repeated.
        fail(f"Cannot read {'the archive' if URL.match(typed) else typed}: {error}")
    return [Source(str(path), path) for path in map(export_beside, exports_in(given))]


def _objects_in(bucket: str, spare: Path) -> list[Source]:
    if not (names := sorted(_open_once(bucket).names("games"))):
        fail(f"{bucket} holds no archived game.")
    return [
        Source(f"{bucket}/{name}", spare.with_suffix(f".{number}"), bucket)
        for number, name in enumerate(names)
    ]


def _read_stream(given: Path) -> bytes:
    if given == STANDARD_INPUT:
        data = sys.stdin.buffer.read(MAX_PIPED_BYTES + 1) if sys.stdin else b""
    else:
        with given.open("rb") as stream:
            data = stream.read(MAX_PIPED_BYTES + 1)
    if len(data) > MAX_PIPED_BYTES:
        raise ValueError(f"it has more than {MAX_PIPED_BYTES:,} bytes; save it as a file.")
    return data


def _claimed_id(source: Source) -> str:
    if source.bucket:
        match = GAME_NAME.fullmatch(source.name.rpartition("/")[2])
        return match["game_id"] if match else ""
    # Whatever is wrong with the file, verifying it will say.
    with suppress(Exception), closing(read_lines(source.path)) as lines:
        return read_header(next(lines, None)).game_id
    return ""
