"""`rapsheet backup`."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Annotated

import typer

from rapsheet.service.commands.options import STORE_OPTIONS, with_settings
from rapsheet.service.commands.progress import showing_progress
from rapsheet.service.commands.store_command import run_on_store
from rapsheet.service.core.errors import StartupError
from rapsheet.service.recovery.backup import Backup
from rapsheet.service.recovery.backup_file import BackupWriter, is_backup
from rapsheet.service.settings import Settings
from rapsheet.service.store import Store
from rapsheet.support.object_store import sync_path


def register(app: typer.Typer) -> None:
    app.command()(backup)


@with_settings([*STORE_OPTIONS, "redis_timeout"])
def backup(
    settings: Settings,
    output: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="FILE", help="The file to write; - for stdout."),
    ],
    without_archive: Annotated[
        bool, typer.Option("--without-archive", help="Leave out an archive that you copy yourself.")
    ] = False,
) -> None:
    """Copy a whole site into one file, while games go on. It holds keys and seeds: guard it."""

    async def work(store: Store) -> Backup:
        with _replacing(output) as file, showing_progress() as progress:
            copy = Backup(store, writer := BackupWriter(file), progress)
            await copy.run(with_archive=not without_archive)
            writer.finish()
        return copy

    made = run_on_store(settings, work)
    objects = f", and {made.objects:,} objects of the archive" if made.objects else ""
    summary = f"Backed up {len(made.games):,} games and {made.players:,} players{objects}."
    typer.echo(summary, err=str(output) == "-")


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    """An earlier backup of that name stays until the new one is whole, and on disk."""
    if str(path) == "-":
        yield sys.stdout.buffer
        return
    path = path.expanduser().resolve()
    if path.exists() and not (path.is_file() and (not path.stat().st_size or is_backup(path))):
        raise StartupError(f"{path} exists, and is no backup. Give another name.")
    try:
        with tempfile.TemporaryDirectory(prefix=".backup-", dir=path.parent) as folder:
            with (draft := Path(folder) / path.name).open("wb") as file:
                yield file
            sync_path(draft)
            draft.replace(path)
        sync_path(path.parent)
    except OSError as error:
        raise StartupError(f"Cannot write {path}: {error.strerror}.") from None
