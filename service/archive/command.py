"""`rapsheet archive`."""

import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from typing import Annotated, NamedTuple

import typer
from prometheus_client import CollectorRegistry, start_http_server

from rapsheet.domain.refusal import Unreadable
from rapsheet.service.archive.archiver import ARCHIVE_LAG, Archiver
from rapsheet.service.archive.games import ARCHIVE_FAILURES, ARCHIVED_GAMES, read_ending
from rapsheet.service.archive.restore import find_archived_games
from rapsheet.service.backend import Backend
from rapsheet.service.commands import common
from rapsheet.service.core.jobs import JOB_FAILURES
from rapsheet.service.core.telemetry import BUILD, log
from rapsheet.service.log.archive import (
    ARCHIVE_DAMAGED_READS,
    ARCHIVE_UNAVAILABLE,
    ARCHIVE_WRITTEN_BYTES,
    ArchiveUnavailable,
)
from rapsheet.service.log.archive_binding import ArchiveBinding
from rapsheet.service.log.feeds import SEGMENT_ENTRIES, FeedArchived, FeedDiverged
from rapsheet.service.log.pointers import is_ending
from rapsheet.service.recovery.command import PublicKeys, parse_public_keys, report_recovery
from rapsheet.service.recovery.recovery import LOST, Recovery
from rapsheet.support.terminal import FINDING, USAGE_ERROR, fail, printable

OPTIONS = (*common.STORE_OPTIONS, "redis_timeout", "log_level")
WRITING_OPTIONS = (*OPTIONS, "archive_after", "seal_key", "wait_replicas")


class ArchiveStatus(NamedTuple):
    """The fields are those of `status --json`."""

    archive: str | None  # None if this Redis has never had one
    error: str | None  # why it cannot be used
    archived_games: int
    archived_bytes: int
    waiting_games: int  # finished, and still in Redis
    oldest_waiting_seconds: float  # since that game ended
    archived_commits: int
    commits_in_redis: int
    left_behind: list[str]  # the games that could not be archived


def register(app: typer.Typer) -> None:
    common.add_group(app, "archive", "Where finished games go from Redis.", status, run, restore)


@common.with_settings(OPTIONS)
async def status(backend: Backend, as_json: common.AsJson = False) -> None:
    """Show what is archived and what waits. Exits with 1 if the archive needs attention."""
    found = await read_status(backend)
    for line in [json.dumps(found._asdict())] if as_json else _in_words(found):
        typer.echo(printable(line))
    raise typer.Exit(1 if found.error or found.left_behind else 0)


@common.with_settings([*WRITING_OPTIONS, "host"])
async def run(
    backend: Backend,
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
        _serve_metrics(backend.settings.host, metrics_port)
    archiver = await _archiver(backend)
    if follow:
        await common.run_until_stopped(
            "Running the archiver.", backend.redis_clock.job, archiver.job
        )
        return
    games, waiting = archiver.games, await waiting_games(backend)
    with common.showing_progress() as progress:
        now = backend.clock.now()
        stuck = await archiver.catch_up(
            now, lambda: progress("Archiving games", games.moved, waiting)
        )
    staying = await waiting_games(backend)
    typer.echo(f"Archived {games.moved:,} games. {staying:,} finished games are in Redis.")
    problems = [f"Game {each} could not be archived." for each in await left_behind(backend)]
    problems += [f"Partition {number}: {why}" for number, why in stuck.items()]
    if problems:
        fail("\n".join(problems), FINDING)


@common.with_settings([*WRITING_OPTIONS, "idle_expiry"])
async def restore(backend: Backend, public_key: PublicKeys = None) -> None:
    """Bring back the archived games that Redis lacks, in their old order in the ledger."""
    trusted = parse_public_keys(public_key)
    _require_location(backend)
    # Checked first, since a mistyped location must not become the archive.
    if not await find_archived_games(backend.archive):
        fail(f"{backend.archive.location} holds no games.")
    await _archiver(backend)
    with common.showing_progress() as progress:
        recovery = Recovery(backend, trusted, progress)
        async with recovery.exclusive():
            report = await recovery.run(LOST, only_if_restored=True)
    raise typer.Exit(report_recovery(report))


def _serve_metrics(host: str, port: int) -> None:
    """Only the archive's: nothing here sets the others, so they would say that Redis is down."""
    registry = CollectorRegistry()
    counters = ARCHIVED_GAMES, ARCHIVE_WRITTEN_BYTES, ARCHIVE_FAILURES, ARCHIVE_DAMAGED_READS
    for each in (BUILD, JOB_FAILURES, ARCHIVE_UNAVAILABLE, ARCHIVE_LAG, *counters):
        registry.register(each)
    try:
        server, _ = start_http_server(port, host.strip("[]"), registry)
    except (OSError, UnicodeError) as error:
        fail(f"Cannot serve metrics on {host}, port {port}: {error}")
    log.info("Serving metrics.", host=host, port=server.server_port)


def _require_location(backend: Backend) -> None:
    if not backend.archive.location:
        fail("Give --archive: a folder, or s3://BUCKET/PREFIX.", USAGE_ERROR)


async def _archiver(backend: Backend) -> Archiver:
    _require_location(backend)
    archive = backend.archive
    await ArchiveBinding(backend.database, archive).open(archive.location, writing=True)
    await archive.probe()
    if not backend.settings.seal_key and not await backend.signing_keys.secret("seal"):
        log.warning("The servers' RAPSHEET_SEAL_KEY is not set here; sealing with a new key.")
    return backend.new_archiver(await backend.signing_keys.load_seal_key())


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


async def read_status(backend: Backend) -> ArchiveStatus:
    archive, partitions, error = backend.archive, backend.feeds.partitions, None
    try:
        if archive.id:
            await archive.probe()
    except ArchiveUnavailable as outage:
        error = str(outage.cause)
    totals = [await backend.events.archived.totals(each) for each in partitions]
    moved = sum([(await backend.feeds.archived_up_to(each)).position for each in partitions])
    return ArchiveStatus(
        archive=archive.location if archive.id else None,
        error=error,
        archived_games=sum(each.games for each in totals),
        archived_bytes=sum(each.size for each in totals),
        waiting_games=await waiting_games(backend),
        oldest_waiting_seconds=max([await _oldest_waiting(backend, each) for each in partitions]),
        archived_commits=moved,
        commits_in_redis=sum(head.position for head in await backend.feeds.heads()) - moved,
        left_behind=await left_behind(backend),
    )


async def waiting_games(backend: Backend) -> int:
    """Counts the logs in Redis that have no due time."""
    count = 0
    for partition in backend.feeds.partitions:
        ids = list({each async for each in backend.events.game_ids(partition, archived=False)})
        for start in range(0, len(ids), 1000):
            count += len(await backend.due_times.not_pending(partition, ids[start : start + 1000]))
    return count


async def left_behind(backend: Backend) -> list[str]:
    games = backend.events.archived
    return [each for p in backend.feeds.partitions for each in await games.left_behind(p)]


async def _oldest_waiting(backend: Backend, partition: int) -> float:
    cursor = await backend.feeds.archived_up_to(partition)
    with suppress(FeedArchived, FeedDiverged, Unreadable):  # the archiver reports the last two
        while entries := await backend.feeds.read_recent(partition, cursor, SEGMENT_ENTRIES):
            cursor = entries[-1].cursor
            for ending in filter(is_ending, [pointer for _, pointer in entries]):
                ended, _ = await read_ending(backend.events, ending.game_id, ending.last_version)
                if ended:
                    return max(0, backend.clock.now() - ended) / 1000
    return 0.0
