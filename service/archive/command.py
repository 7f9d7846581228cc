"""`rapsheet archive`."""

import asyncio
import json
import signal
from collections.abc import Iterator
from datetime import timedelta
from typing import Annotated

import typer

from rapsheet.service.archive.archiver import Archiver
from rapsheet.service.archive.restore import find_archived_games
from rapsheet.service.archive.status import (
    ArchiveStatus,
    left_behind,
    read_status,
    waiting_games,
)
from rapsheet.service.commands.options import STORE_OPTIONS, with_settings
from rapsheet.service.commands.progress import showing_progress
from rapsheet.service.commands.store_command import run_on_store
from rapsheet.service.core.logging import log
from rapsheet.service.core.metrics import serve_archiver_metrics
from rapsheet.service.players.keyring import load_seal_key
from rapsheet.service.recovery.recovery import LOST, Recovery, RecoveryReport
from rapsheet.service.settings import Settings
from rapsheet.service.store import Store
from rapsheet.support.plugins import installed_games
from rapsheet.support.terminal import FINDING, USAGE_ERROR, fail, printable

OPTIONS = (*STORE_OPTIONS, "redis_timeout", "log_level")
WRITING_OPTIONS = (*OPTIONS, "archive_after", "seal_key", "wait_replicas")

PublicKeys = Annotated[
    list[str] | None,
    typer.Option(metavar="HEX", help="A seal key of yours that Redis lacks. Repeatable."),
]


def register(app: typer.Typer) -> None:
    archive = typer.Typer(help="Where finished games go from Redis.", no_args_is_help=True)
    archive.command()(status)
    archive.command()(run)
    archive.command()(restore)
    app.add_typer(archive, name="archive")


@with_settings(OPTIONS)
def status(
    settings: Settings,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Show what is archived and what waits. Exits with 1 if the archive needs attention."""
    found = run_on_store(settings, read_status)
    for line in [json.dumps(found._asdict())] if as_json else _in_words(found):
        typer.echo(printable(line))
    raise typer.Exit(1 if found.error or found.left_behind else 0)


@with_settings([*WRITING_OPTIONS, "host"])
def run(
    settings: Settings,
    follow: Annotated[
        bool, typer.Option("--follow", help="Keep running, for servers with --no-archiver.")
    ] = False,
    metrics_port: Annotated[
        int | None,
        typer.Option(
            min=0, max=65535, metavar="N", help="Serve /metrics on this port; 0 takes a free one."
        ),
    ] = None,
) -> None:
    """Archive the games that ended at least --archive-after ago. Servers may be running."""
    if metrics_port is not None:
        _serve_metrics(settings.host, metrics_port)

    async def work(store: Store) -> list[str]:
        archiver = await _archiver(store, settings)
        if follow:
            await _follow(store, archiver)
            return []
        waiting = await waiting_games(store)
        with showing_progress() as progress:
            await archiver.catch_up(lambda: progress("Archiving games", archiver.moved, waiting))
        staying = await waiting_games(store)
        typer.echo(f"Archived {archiver.moved:,} games. {staying:,} finished games are in Redis.")
        games = [f"Game {each} could not be archived." for each in await left_behind(store)]
        return games + [f"Partition {number}: {why}" for number, why in archiver.stuck.items()]

    if problems := run_on_store(settings, work):
        fail("\n".join(problems), FINDING)


@with_settings([*WRITING_OPTIONS, "idle_expiry"])
def restore(settings: Settings, public_key: PublicKeys = None) -> None:
    """Bring back the archived games that Redis lacks, in their old order in the ledger."""
    trusted = parse_public_keys(public_key)

    async def work(store: Store) -> RecoveryReport:
        _require_location(store)
        # Checked first, since a mistyped location must not become the archive.
        if not await find_archived_games(store):
            fail(f"{store.archive.location} holds no games.")
        await _archiver(store, settings)
        with showing_progress() as progress:
            recovery = Recovery(settings, store, installed_games(), trusted, progress)
            async with recovery.exclusive():
                return await recovery.run(LOST, only_if_restored=True)

    raise typer.Exit(report_recovery(run_on_store(settings, work)))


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


def _serve_metrics(host: str, port: int) -> None:
    try:
        port = serve_archiver_metrics(host.strip("[]"), port)
    except (OSError, UnicodeError) as error:
        fail(f"Cannot serve metrics on {host}, port {port}: {error}")
    log.info("Serving metrics.", host=host, port=port)


def _require_location(store: Store) -> None:
    if not store.archive.location:
        fail("Give --archive: a folder, or s3://BUCKET/PREFIX.", USAGE_ERROR)


async def _archiver(store: Store, settings: Settings) -> Archiver:
    _require_location(store)
    await store.archive_binding.open(store.archive.location, writing=True)
    await store.archive.probe()
    signing_keys = store.signing_keys
    if not settings.seal_key and not await signing_keys.secret("seal"):
        log.warning("The servers' RAPSHEET_SEAL_KEY is not set here; sealing with a new key.")
    return Archiver(store, await load_seal_key(store, settings), settings.archive_after)


async def _follow(store: Store, archiver: Archiver) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(part.run()) for part in (store.redis_clock, archiver)]
        log.info("Running the archiver.", archive=store.archive.location)
        await stop.wait()
        for task in tasks:
            task.cancel()


def _in_words(found: ArchiveStatus) -> Iterator[str]:
    if found.archive is None:
        yield "This Redis has no archive. `rapsheet serve --archive FOLDER` begins one."
    else:
        state = f"CANNOT BE USED: {found.error}" if found.error else "answers"
        yield f"{found.archive}: {state}"
    yield f"  {found.archived_games:,} games archived, in {found.archived_bytes:,} bytes"
    age = timedelta(seconds=round(found.oldest_waiting_seconds))
    oldest = f"; the oldest ended {age} ago" if found.oldest_waiting_seconds else ""
    yield f"  {found.waiting_games:,} finished games in Redis{oldest}"
    yield f"  {found.archived_commits:,} feed entries archived, {found.commits_in_redis:,} in Redis"
    for game_id in found.left_behind:
        yield f"Game {game_id} could not be archived; `rapsheet archive run` says why."
