"""`rapsheet restore`."""

import shlex
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer
import uvloop

from rapsheet.domain.refusal import Exhausted
from rapsheet.service.archive.command import PublicKeys, parse_public_keys, report_recovery
from rapsheet.service.commands.audit import check_all, report_audit
from rapsheet.service.commands.options import with_settings
from rapsheet.service.commands.progress import showing_progress
from rapsheet.service.core.errors import StartupError
from rapsheet.service.readmodels.command import rebuild_models
from rapsheet.service.recovery.recovery import FORGOTTEN, Recovery
from rapsheet.service.recovery.restore import Contents, check_backup, load_backup
from rapsheet.service.redis.connect import connect_store, open_store
from rapsheet.service.redis.embedded.data_dir import redis_for_server
from rapsheet.service.settings import Settings
from rapsheet.support.plugins import installed_games

OPTIONS = (
    *("data_dir", "redis", "redis_prefix", "redis_timeout", "durability", "wait_replicas"),
    *("archive", "archive_after", "seal_key", "idle_expiry"),
)


def register(app: typer.Typer) -> None:
    app.command()(restore)


@with_settings(OPTIONS)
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
    with showing_progress() as progress:
        async with connect_store(url, settings, checked=True) as store:
            try:
                await load_backup(store, file, contents, settings.archive, progress)
            except Exhausted:
                raise StartupError(
                    "Redis has no room for the backup, in memory or on disk. "
                    "Give it more, and run this again."
                ) from None
        async with open_store(url, settings) as store:
            await store.redis_clock.synchronise()
            recovery = Recovery(settings, store, installed_games(), trusted, progress)
            async with recovery.exclusive():
                report = await recovery.run(FORGOTTEN)
            await rebuild_models(store, [], progress)
            audited = await check_all(store, settings.data_dir, progress)
    made = datetime.fromtimestamp(contents.header.unix_millis // 1000, UTC)
    typer.echo(f"Restored the backup of {made:%Y-%m-%d %H:%M:%S} UTC.")
    codes = report_recovery(report), report_audit(*audited, with_dice=False)
    typer.echo(f"Start the servers with: {shlex.join(['rapsheet', 'serve', *_flags(settings)])}")
    return min(filter(None, codes), default=0)  # a finding counts for more than a game unchecked


def _flags(settings: Settings) -> list[str]:
    """Those that the restored site needs. The Redis URL is left out: it may hold a password."""
    flags = ["--redis", "URL"] if settings.redis else ["--data-dir", str(settings.data_dir)]
    for name in ("redis_prefix", "partitions", "archive", "durability"):
        if (value := getattr(settings, name)) != Settings.model_fields[name].default:
            flags += f"--{name.replace('_', '-')}", str(value)
    return flags
