"""`rapsheet backup`, `rapsheet restore` and `rapsheet reindex`."""

import shlex
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, Annotated

import typer
import uvloop

from rapsheet.domain.refusal import Exhausted
from rapsheet.service.backend import Backend, open_backend
from rapsheet.service.commands import common
from rapsheet.service.commands.audit import check_all, report_audit
from rapsheet.service.core.errors import StartupError
from rapsheet.service.readmodels.command import rebuild_models
from rapsheet.service.recovery.backup import Backup
from rapsheet.service.recovery.backup_file import BackupWriter, is_backup
from rapsheet.service.recovery.recovery import FORGOTTEN, Recovery, RecoveryReport
from rapsheet.service.recovery.reindex import reindex
from rapsheet.service.recovery.restore import Contents, check_backup, load_backup
from rapsheet.service.redis.connect import connected
from rapsheet.service.redis.embedded.data_dir import redis_for_server
from rapsheet.service.settings import Settings
from rapsheet.support.object_store import sync_path
from rapsheet.support.terminal import USAGE_ERROR, fail, printable

PublicKeys = Annotated[
    list[str] | None,
    typer.Option(metavar="HEX", help="A seal key of yours that Redis lacks. Repeatable."),
]
SAME_ARCHIVE = (
    "This site now uses the original site's archive, {}. Never serve the original beside it: "
    "each would take the other's writes for a rollback. To try a backup out while the original "
    "runs, restore it with another --archive."
)
RESTORE_OPTIONS = (
    *("data_dir", "redis", "redis_prefix", "redis_timeout", "durability", "wait_replicas"),
    *("archive", "archive_after", "seal_key", "idle_expiry"),
)


def register(app: typer.Typer) -> None:
    app.command()(backup)
    app.command()(restore)
    app.command("reindex")(reindex_all)


@common.with_settings([*common.STORE_OPTIONS, "redis_timeout"])
async def backup(
    backend: Backend,
    output: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="FILE", help="The file to write; - for stdout."),
    ],
    without_archive: Annotated[
        bool, typer.Option("--without-archive", help="Leave out an archive that you copy yourself.")
    ] = False,
) -> None:
    """Copy a whole site into one file, while games go on. It holds keys and seeds: guard it."""
    with _replacing(output) as file, common.showing_progress() as progress:
        copy = Backup(backend, writer := BackupWriter(file), progress)
        await copy.run(with_archive=not without_archive)
        writer.finish()
    objects = f", and {copy.objects:,} objects of the archive" if copy.objects else ""
    summary = f"Backed up {len(copy.games):,} games and {copy.players:,} players{objects}."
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


@common.with_settings(RESTORE_OPTIONS)
def restore(
    settings: Settings,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="What `rapsheet backup` wrote.")],
    public_key: PublicKeys = None,
) -> None:
    """Restore a backup into a new --data-dir or an empty Redis, and audit it.

    Later games come back from the archive, unfinished games become casual, and the ledger begins a
    new origin. Exits with 1 if the audit has a finding, or an archived game cannot be brought back.
    """
    trusted, contents = parse_public_keys(public_key), check_backup(file := file.expanduser())
    header = contents.header
    known = {"partitions": header.partitions, "archive": settings.archive or header.archive}
    settings = settings.model_copy(update=known)
    with redis_for_server(settings) as url:
        raise typer.Exit(uvloop.run(_restore(settings, url, file, contents, trusted)))


async def _restore(
    settings: Settings, url: str, file: Path, contents: Contents, trusted: list[bytes]
) -> int:
    with common.showing_progress() as progress:
        async with connected(url, settings, checked=True) as database:
            try:
                await load_backup(database, file, contents, settings.archive, progress)
            except Exhausted:
                raise StartupError(
                    "Redis has no room for the backup, in memory or on disk. "
                    "Give it more, and run this again."
                ) from None
        async with open_backend(url, settings) as backend:
            recovery = Recovery(backend, trusted, progress)
            async with recovery.exclusive():
                report = await recovery.run(FORGOTTEN)
            await rebuild_models(backend, [], progress)
            audited = await check_all(backend, progress)
    made = datetime.fromtimestamp(contents.header.unix_millis // 1000, UTC)
    typer.echo(f"Restored the backup of {made:%Y-%m-%d %H:%M:%S} UTC.")
    codes = report_recovery(report), report_audit(*audited, with_dice=False)
    if settings.archive and settings.archive == contents.header.archive:
        typer.echo(SAME_ARCHIVE.format(printable(settings.archive)))
    typer.echo(f"Start the servers with: {shlex.join(['rapsheet', 'serve', *_flags(settings)])}")
    return min(filter(None, codes), default=0)  # a finding counts for more than a game unchecked


def _flags(settings: Settings) -> list[str]:
    """Those that the restored site needs. The Redis URL is left out: it may hold a password."""
    flags = ["--redis", "URL"] if settings.redis else ["--data-dir", str(settings.data_dir)]
    for name in ("redis_prefix", "partitions", "archive", "durability"):
        if (value := getattr(settings, name)) != Settings.model_fields[name].default:
            flags += common.flag(name), str(value)
    return flags


@common.with_settings([*common.STORE_OPTIONS, "idle_expiry"])
async def reindex_all(backend: Backend) -> None:
    """Rebuild the feeds and due times from the games' streams. Stop the servers first."""
    partitions, games = backend.database.keys.partitions, 0
    with common.showing_progress(lines=False) as progress:
        for partition in partitions:
            progress("Partitions", partition, len(partitions))
            games += await reindex(backend, partition)
    typer.echo(f"Reindexed {games} games.")


def parse_public_keys(typed: list[str] | None) -> list[bytes]:
    try:
        return [bytes.fromhex(text) for text in typed or []]
    except ValueError:
        fail("--public-key takes a key in hex, as this command prints it.", USAGE_ERROR)


def report_recovery(report: RecoveryReport) -> int:
    """Prints what was done, and returns the exit code."""
    if archived := report.archived_games:
        typer.echo(f"Restored {report.restored_games:,} of the archive's {archived:,} games.")
    if report.casual_games:
        typer.echo(f"{report.casual_games:,} unfinished games are now casual.")
    if report.erased_players:
        typer.echo(f"{report.erased_players:,} deleted players were erased again.")
    if report.new_origin:
        typer.echo(f"The ledger goes on as {report.new_origin}. Tell your auditors why.")
    for game_id, why in report.failures.items():
        typer.echo(printable(f"rapsheet: Game {game_id}: {why}"), err=True)
    return int(bool(report.failures))
