"""Fetches games from an archive by their ids, for `verify --archive` and `replay --archive`."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from rapsheet.client.wire.pasted import parse_game
from rapsheet.domain.audit.archive_format import GAME_NAME, checksum_of, game_folder
from rapsheet.domain.refusal import quote
from rapsheet.support.object_store import ObjectStore, normal_location, open_objects
from rapsheet.support.terminal import FINDING, fail

ArchiveOption = Annotated[
    str | None,
    typer.Option(
        metavar="URL", help="Read from this folder or s3:// archive: give game ids, not files."
    ),
]


def fetch_games(context: typer.Context, archive: str, typed_ids: list[Path]) -> dict[Path, str]:
    """Downloads the games to temporary files, which last until the command ends. Each has a URL."""
    folder, fetched = Path(context.with_resource(TemporaryDirectory())), {}
    try:
        location = normal_location(archive)
        objects = open_objects(location)
        for typed in typed_ids:
            for name, data in _objects_of(objects, parse_game(str(typed))[0]):
                path = folder / name.rpartition("/")[2]
                path.write_bytes(data)
                fetched[path] = f"{location}/{name}"
    except (OSError, ValueError) as error:
        fail(f"Cannot read the archive: {error}")
    return fetched


def _objects_of(objects: ObjectStore, game_id: str) -> Iterator[tuple[str, bytes]]:
    """A game's objects. There are several only if it was archived again, or under another key."""
    found = False
    for name in sorted(objects.names(game_folder(game_id)) if game_id[:2].isalnum() else ()):
        match = GAME_NAME.fullmatch(name.rpartition("/")[2])
        if match and match["game_id"] == game_id and (data := objects.get(name)) is not None:
            if checksum_of(data) != match["checksum"]:
                fail(f"{name}: DOES NOT HOLD: its bytes do not give the hash in its name.", FINDING)
            found = True
            yield name, data
    if not found:
        fail(f"The archive has no game {quote(game_id)}.")
