"""`rapsheet archive`."""

import asyncio
import json
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress

from rapsheet.plugins import installed_games
from rapsheet.service.archive.archiver import Archiver
from rapsheet.service.archive.restore import Restorer, find_archived_games
from rapsheet.service.archive.status import (
    ArchiveStatus,
    left_behind,
    read_status,
    waiting_games,
)
from rapsheet.service.auth.keyring import load_seal_key
from rapsheet.service.runtime.options import STORE_OPTIONS, with_settings
from rapsheet.service.runtime.store_command import run_on_store
from rapsheet.service.settings import Settings
from rapsheet.service.store.store import Store
from rapsheet.service.telemetry.logging import log
from rapsheet.service.telemetry.metrics import serve_archiver_metrics
from rapsheet.service.timers.deadlines import Deadlines
from rapsheet.terminal import USAGE_ERROR, fail, printable

OPTIONS = (*STORE_OPTIONS, "redis_timeout", "log_level")
WRITING_OPTIONS = (*OPTIONS, "archive_after", "seal_key", "wait_replicas")
LINE_SECONDS = 2  # between lines of progress where there is no terminal
RESTORED_AT_ONCE = 16
RESTORED_BETWEEN_RUNS = 1000  # so that Redis need not hold all the games that come back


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
        with _progress("Archiving", await waiting_games(store)) as show:
            await archiver.catch_up(lambda: show(archiver.moved))
        staying = await waiting_games(store)
        typer.echo(f"Archived {archiver.moved:,} games. {staying:,} finished games are in Redis.")
        games = [f"Game {each} could not be archived." for each in await left_behind(store)]
        return games + [f"Partition {number}: {why}" for number, why in archiver.stuck.items()]

    if problems := run_on_store(settings, work):
        fail("\n".join(problems))


@with_settings([*WRITING_OPTIONS, "idle_expiry"])
def restore(
    settings: Settings,
    public_key: Annotated[
        list[str] | None,
        typer.Option(metavar="HEX", help="A seal key of yours that Redis lacks. Repeatable."),
    ] = None,
) -> None:
    """Bring back the archived games that a restored Redis lacks. Run it before the servers."""
    try:
        given = [bytes.fromhex(text) for text in public_key or []]
    except ValueError:
        fail("--public-key takes a key in hex, as this command prints it.", USAGE_ERROR)

    async def work(store: Store) -> Restorer:
        _require_location(store)
        games = list((await find_archived_games(store)).items())
        if not games:  # checked first, since a mistyped location must not become the archive
            fail(f"{store.archive.location} holds no games.")
        archiver = await _archiver(store, settings)
        trusted = [*given, *(await store.signing_keys.public_seal_keys()).values()]
        due_time = Deadlines(settings, store.due_times).due_time
        restorer, archived_at = Restorer(store, installed_games(), due_time, trusted), 0
        with _progress("Restoring", len(games)) as show:
            for start in range(0, len(games), RESTORED_AT_ONCE):
                batch = games[start : start + RESTORED_AT_ONCE]
                await asyncio.gather(*[restorer.restore(*game) for game in batch])
                show(start + len(batch))
                if restorer.restored >= archived_at + RESTORED_BETWEEN_RUNS:
                    archived_at = restorer.restored
                    await archiver.catch_up()
        typer.echo(f"Restored {restorer.restored:,} of the archive's {len(games):,} games.")
        return restorer

    if failures := run_on_store(settings, work).failures:
        fail("\n".join(f"Game {game_id}: {why}" for game_id, why in failures.items()))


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
        tasks = [group.create_task(part.run()) for part in (store.clock, archiver)]
        log.info("Running the archiver.", archive=store.archive.location)
        await stop.wait()
        for task in tasks:
            task.cancel()


@contextmanager
def _progress(doing: str, total: int) -> Iterator[Callable[[int], None]]:
    """Yields a function that shows how many games are done: by a bar, or else by lines."""
    console, printed = Console(stderr=True), 0.0
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bars:
        bar = bars.add_task(doing, total=total)

        def show(done: int) -> None:
            nonlocal printed
            bars.update(bar, completed=done)
            if not console.is_terminal and time.monotonic() - printed >= LINE_SECONDS:
                printed = time.monotonic()
                typer.echo(f"{done:,} of {total:,} games", err=True)

        yield show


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
