"""`rapsheet ledger`."""

import json
from collections.abc import Awaitable, Callable
from typing import Annotated, TypeVar

import typer

from rapsheet.service.backend import Backend
from rapsheet.service.commands.common import (
    STORE_OPTIONS,
    AsJson,
    run_on_backend,
    showing_progress,
    with_settings,
)
from rapsheet.service.core.errors import StartupError
from rapsheet.service.core.pacing import Progress
from rapsheet.service.ledger.signer import LedgerStatus, last_checkpoint_note, read_ledger_status
from rapsheet.service.ledger.store import LedgerHead
from rapsheet.service.log.feeds import commits_behind
from rapsheet.service.recovery.site import remember_origin
from rapsheet.service.settings import Settings
from rapsheet.support.terminal import printable

OPTIONS = (*STORE_OPTIONS, "redis_timeout")
NO_LEDGER = "There is no ledger yet: the first server begins it."

Result = TypeVar("Result")


def register(app: typer.Typer) -> None:
    ledger = typer.Typer(
        help="The ledger of finished games, and the ratings.", no_args_is_help=True
    )
    for command in (status, new_origin, rebuild_ratings, rescan):
        ledger.command()(command)
    app.add_typer(ledger, name="ledger")


@with_settings(OPTIONS)
def status(settings: Settings, as_json: AsJson = False) -> None:
    """Show the ledger's size, and whether it may be signed. Exits with 1 if it may not."""

    async def read(backend: Backend) -> tuple[LedgerStatus, int]:
        found = await read_ledger_status(backend.ledger, backend.kept_checkpoints)
        heads, head = await backend.feeds.heads(), await backend.ledger.head()
        return found, commits_behind(heads, head.positions(len(heads)).cursors)

    found, lag = run_on_backend(settings, read)
    if as_json:
        note = found.last_checkpoint and found.last_checkpoint.note
        typer.echo(json.dumps(found._asdict() | {"lag_commits": lag, "last_checkpoint": note}))
    else:
        for line in _in_words(found, lag) if found.origin else [NO_LEDGER]:
            typer.echo(printable(line))
    raise typer.Exit(int(bool(found.halted)))


@with_settings([*OPTIONS, "seal_key"])
def new_origin(
    settings: Settings,
    force: Annotated[bool, typer.Option("--force", help="Even if signing goes on.")] = False,
) -> None:
    """Begin the ledger again under a new origin, after Redis has lost signed entries.

    Its first entry names the last checkpoint, and the entries that Redis has follow in their order.
    Every monitor will report it.
    """

    async def work(backend: Backend, progress: Progress) -> LedgerHead:
        found = await read_ledger_status(backend.ledger, backend.kept_checkpoints)
        if not (found.halted or force):
            raise StartupError(
                "The ledger extends every checkpoint that was found, so it needs no new origin. "
                "Give the servers' --data-dir or --archive, or else --force."
            )
        note = last_checkpoint_note(found, await backend.signing_keys.load_seal_key())
        head = await backend.rewriter.start_new_origin(note, progress)
        remember_origin(settings, head.origin)
        await backend.rewriter.rescan()  # for the games whose entries were deleted
        return head

    head = _rewriting(settings, work)
    typer.echo(f"The ledger goes on as {head.origin}, with {head.size:,} entries.")


@with_settings(OPTIONS)
def rebuild_ratings(settings: Settings) -> None:
    """Compute the ratings again from the ledger's entries. Servers may go on running."""
    head = _rewriting(
        settings, lambda backend, progress: backend.rewriter.rebuild_ratings(progress)
    )
    typer.echo(f"Rebuilt the ratings from {head.size:,} entries.")


@with_settings(OPTIONS)
def rescan(settings: Settings) -> None:
    """Have the servers look through all finished games, and enter those that the ledger lacks."""
    _rewriting(settings, lambda backend, _: backend.rewriter.rescan())
    typer.echo("The feeds will be read again. `rapsheet ledger status` shows how far that is.")


def _rewriting(
    settings: Settings, work: Callable[[Backend, Progress], Awaitable[Result]]
) -> Result:
    async def with_progress(backend: Backend) -> Result:
        if not (await backend.ledger.head()).origin:
            raise StartupError(NO_LEDGER)
        with showing_progress(lines=False) as progress:
            return await work(backend, progress)

    return run_on_backend(settings, with_progress)


def _in_words(found: LedgerStatus, lag: int) -> list[str]:
    last = found.last_checkpoint
    lines = [
        f"origin   {found.origin}",
        f"entries  {found.size:,}",
        f"signed   {last.size if last else 0:,}",
        f"unread   {lag:,} commits",
    ]
    if found.halted:
        advice = "Restore a newer Redis, or run `rapsheet ledger new-origin`."
        lines.append(f"SIGNING HAS STOPPED: {found.halted}. {advice}")
    return lines
