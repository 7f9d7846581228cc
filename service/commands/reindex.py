"""`rapsheet reindex`."""

import typer
from rich.console import Console
from rich.progress import track

from rapsheet.service.commands.options import STORE_OPTIONS, with_settings
from rapsheet.service.commands.store_command import run_on_store
from rapsheet.service.games.reindex import reindex
from rapsheet.service.games.timers.deadlines import Deadlines
from rapsheet.service.settings import Settings
from rapsheet.service.store import Store
from rapsheet.support.plugins import installed_games


def register(app: typer.Typer) -> None:
    app.command("reindex")(reindex_all)


@with_settings([*STORE_OPTIONS, "idle_expiry"])
def reindex_all(settings: Settings) -> None:
    """Rebuild the feeds and due times from the games' streams. Stop the servers first."""

    async def work(store: Store) -> int:
        console, due_time = (
            Console(stderr=True),
            Deadlines(settings, store.due_times, store.clock).due_time,
        )
        quiet = not console.is_terminal
        partitions = track(store.keys.partitions, "Partitions", console=console, disable=quiet)
        return sum([await reindex(store, installed_games(), due_time, p) for p in partitions])

    typer.echo(f"Reindexed {run_on_store(settings, work)} games.")
