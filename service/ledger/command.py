"""`rapsheet ledger`."""

import json
from typing import Annotated

import typer

from rapsheet.service.backend import Backend
from rapsheet.service.commands import common
from rapsheet.service.core.errors import StartupError
from rapsheet.service.ledger.signer import LedgerStatus, last_checkpoint_note, read_ledger_status
from rapsheet.service.log.feeds import commits_behind
from rapsheet.service.recovery.site import remember_origin
from rapsheet.support.terminal import printable

OPTIONS = (*common.STORE_OPTIONS, "redis_timeout")
NO_LEDGER = "There is no ledger yet: the first server begins it."


def register(app: typer.Typer) -> None:
    summary = "The ledger of finished games, and the ratings."
    common.add_group(app, "ledger", summary, status, new_origin, rebuild_ratings, rescan)


@common.with_settings(OPTIONS)
async def status(backend: Backend, as_json: common.AsJson = False) -> None:
    """Show the ledger's size, and whether it may be signed. Exits with 1 if it may not."""
    found = await read_ledger_status(backend.ledger, backend.kept_checkpoints)
    heads, head = await backend.feeds.heads(), await backend.ledger.head()
    lag = commits_behind(heads, head.positions(len(heads)).cursors)
    if as_json:
        note = found.last_checkpoint and found.last_checkpoint.note
        typer.echo(json.dumps(found._asdict() | {"lag_commits": lag, "last_checkpoint": note}))
    else:
        for line in _in_words(found, lag) if found.origin else [NO_LEDGER]:
            typer.echo(printable(line))
    raise typer.Exit(int(bool(found.halted)))


@common.with_settings([*OPTIONS, "seal_key"])
async def new_origin(
    backend: Backend,
    force: Annotated[bool, typer.Option("--force", help="Even if signing goes on.")] = False,
) -> None:
    """Begin the ledger again under a new origin, after Redis has lost signed entries.

    Its first entry names the last checkpoint, and the entries that Redis has follow in their order.
    Every monitor will report it.
    """
    await _require_ledger(backend)
    found = await read_ledger_status(backend.ledger, backend.kept_checkpoints)
    if not (found.halted or force):
        raise StartupError(
            "The ledger extends every checkpoint that was found, so it needs no new origin. "
            "Give the servers' --data-dir or --archive, or else --force."
        )
    note = last_checkpoint_note(found, await backend.signing_keys.load_seal_key())
    with common.showing_progress(lines=False) as progress:
        head = await backend.rewriter.start_new_origin(note, progress)
    remember_origin(backend.settings, head.origin)
    await backend.rewriter.rescan()  # for the games whose entries were deleted
    typer.echo(f"The ledger goes on as {head.origin}, with {head.size:,} entries.")


@common.with_settings(OPTIONS)
async def rebuild_ratings(backend: Backend) -> None:
    """Compute the ratings again from the ledger's entries. Servers may go on running."""
    await _require_ledger(backend)
    with common.showing_progress(lines=False) as progress:
        head = await backend.rewriter.rebuild_ratings(progress)
    typer.echo(f"Rebuilt the ratings from {head.size:,} entries.")


@common.with_settings(OPTIONS)
async def rescan(backend: Backend) -> None:
    """Have the servers look through all finished games, and enter those that the ledger lacks."""
    await _require_ledger(backend)
    await backend.rewriter.rescan()
    typer.echo("The feeds will be read again. `rapsheet ledger status` shows how far that is.")


async def _require_ledger(backend: Backend) -> None:
    if not (await backend.ledger.head()).origin:
        raise StartupError(NO_LEDGER)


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
