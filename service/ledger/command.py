"""`rapsheet ledger`."""

import json
from collections.abc import Awaitable, Callable
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress

from rapsheet.service.commands.options import STORE_OPTIONS, with_settings
from rapsheet.service.commands.store_command import run_on_store
from rapsheet.service.core.errors import StartupError
from rapsheet.service.ledger import rewrite
from rapsheet.service.ledger.status import LedgerStatus, last_checkpoint_note, read_ledger_status
from rapsheet.service.ledger.store import LedgerHead
from rapsheet.service.players.keyring import load_seal_key
from rapsheet.service.recovery.recovery import remember_origin
from rapsheet.service.settings import Settings
from rapsheet.service.store import Store
from rapsheet.support.terminal import printable

OPTIONS = (*STORE_OPTIONS, "redis_timeout")
NO_LEDGER = "There is no ledger yet: the first server of this release begins it."


def register(app: typer.Typer) -> None:
    ledger = typer.Typer(
        help="The ledger of finished games, and the ratings.", no_args_is_help=True
    )
    for command in (status, new_origin, rebuild_ratings, rescan):
        ledger.command()(command)
    app.add_typer(ledger, name="ledger")


@with_settings(OPTIONS)
def status(
    settings: Settings,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Show the ledger's size, and whether it may be signed. Exits with 1 if it may not."""
    found = run_on_store(settings, lambda store: read_ledger_status(store, settings.data_dir))
    if as_json:
        last = found.last_checkpoint
        typer.echo(json.dumps(found._asdict() | {"last_checkpoint": last and last.note}))
    else:
        for line in _in_words(found) if found.origin else [NO_LEDGER]:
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

    async def work(store: Store, report: rewrite.Report) -> LedgerHead:
        found = await read_ledger_status(store, settings.data_dir)
        if not (found.halted or force):
            raise StartupError(
                "The ledger extends every checkpoint that was found, so it needs no new origin. "
                "Give the servers' --data-dir or --archive, or else --force."
            )
        note = last_checkpoint_note(found, await load_seal_key(store, settings))
        head = await rewrite.start_new_origin(store, note, report)
        remember_origin(settings, head.origin)
        await rewrite.rescan(store)  # for the games whose entries were deleted
        return head

    head = _rewriting(settings, work)
    typer.echo(f"The ledger goes on as {head.origin}, with {head.size:,} entries.")


@with_settings(OPTIONS)
def rebuild_ratings(settings: Settings) -> None:
    """Compute the ratings again from the ledger's entries. Servers may go on running."""
    head = _rewriting(settings, rewrite.rebuild_ratings)
    typer.echo(f"Rebuilt the ratings from {head.size:,} entries.")


@with_settings(OPTIONS)
def rescan(settings: Settings) -> None:
    """Have the servers look through all finished games, and enter those that the ledger lacks."""

    async def work(store: Store) -> None:
        await _require_ledger(store)
        await rewrite.rescan(store)

    run_on_store(settings, work)
    typer.echo("The feeds will be read again. `rapsheet ledger status` shows how far that is.")


def _rewriting(
    settings: Settings, work: Callable[[Store, rewrite.Report], Awaitable[LedgerHead]]
) -> LedgerHead:
    async def with_progress(store: Store) -> LedgerHead:
        await _require_ledger(store)
        console = Console(stderr=True)
        with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task("Entries", total=None)
            return await work(store, lambda done, of: bar.update(task, completed=done, total=of))

    return run_on_store(settings, with_progress)


async def _require_ledger(store: Store) -> None:
    if not (await store.ledger.head()).origin:
        raise StartupError(NO_LEDGER)


def _in_words(found: LedgerStatus) -> list[str]:
    last = found.last_checkpoint
    lines = [
        f"origin   {found.origin}",
        f"entries  {found.size:,}",
        f"signed   {last.size if last else 0:,}",
        f"unread   {found.lag_commits:,} commits",
    ]
    if found.halted:
        advice = "Restore a newer Redis, or run `rapsheet ledger new-origin`."
        lines.append(f"SIGNING HAS STOPPED: {found.halted}. {advice}")
    return lines
