"""`rapsheet projections`."""

import asyncio
import json
import signal
import time
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress as ProgressBars
from rich.table import Table

from rapsheet.domain.refusal import quote
from rapsheet.plugins import installed_games
from rapsheet.service.logs import log
from rapsheet.service.operating import run_on_store
from rapsheet.service.options import STORE_OPTIONS, with_settings
from rapsheet.service.readmodels import ReadModels
from rapsheet.service.readmodels.pacing import BATCH_SECONDS
from rapsheet.service.readmodels.runner import Pass, Runner, installed_projections
from rapsheet.service.readmodels.status import Status, survey
from rapsheet.service.settings import Settings
from rapsheet.service.store.opening import Store
from rapsheet.service.tail import Tail
from rapsheet.terminal import USAGE_ERROR, fail

OPTIONS = (*STORE_OPTIONS, "redis_timeout", "log_level")
LINE_SECONDS = 2  # between lines of progress where there is no terminal


def register(app: typer.Typer) -> None:
    projections = typer.Typer(help="The read models behind the queries.", no_args_is_help=True)
    projections.command()(run)
    projections.command()(status)
    projections.command()(rebuild)
    app.add_typer(projections, name="projections")


@with_settings(OPTIONS)
def run(settings: Settings) -> None:
    """Keep the read models up to date, for servers started with --no-projections."""
    # The servers' RAPSHEET_PROJECTIONS=false may well be in this process's environment too.
    settings = settings.model_copy(update={"projections": True})

    async def run_until_stopped(store: Store) -> None:
        stop, tail = asyncio.Event(), Tail(store)
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
        await tail.start()
        read_models = ReadModels(settings, store, installed_games(), tail)
        async with asyncio.TaskGroup() as group:
            chores = [group.create_task(part.run()) for part in (tail, read_models)]
            log.info("Running the projections.")
            await stop.wait()
            for chore in chores:
                chore.cancel()

    run_on_store(settings, run_until_stopped)


@with_settings(OPTIONS)
def status(
    settings: Settings,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Show how far behind each read model is. Exits with 1 if one has halted."""
    statuses = run_on_store(settings, lambda store: survey(store, _runner(store, [])))
    if as_json:
        typer.echo(json.dumps({"projections": [_as_json(each) for each in statuses]}))
    else:
        table = Table("projection", "state", "applied", "behind", "lag", box=None, pad_edge=False)
        for each in statuses:
            table.add_row(each.name, _state(each), *_figures(each))
        Console().print(table)
    _require_no_halt({each.name: each.halts for each in statuses})


@with_settings(OPTIONS)
def rebuild(
    settings: Settings,
    names: Annotated[list[str] | None, typer.Argument(help="Projections; all by default.")] = None,
) -> None:
    """Build read models afresh from the feeds, while the old ones go on serving."""
    known = [each.name for each in installed_projections()]
    for name in set(names or ()).difference(known):
        fail(f"No projection {quote(name)}; choose from {', '.join(known)}.", USAGE_ERROR)
    halts = run_on_store(settings, lambda store: _rebuild(store, _runner(store, names or [])))
    _require_no_halt(halts)
    typer.echo(f"Rebuilt {', '.join(names or known)}.")


async def _rebuild(store: Store, runner: Runner) -> dict[str, list[str]]:
    """Does the work here, so no server is needed. If this is stopped, the servers carry on."""
    for generation in runner.next.values():
        await generation.begin()
    console, printed = Console(stderr=True), 0.0
    with ProgressBars(console=console, transient=True, disable=not console.is_terminal) as bars:
        bar = bars.add_task("Rebuilding")
        while building := {
            each.name: each.next for each in await survey(store, runner) if each.next
        }:
            slowest = min(building.values(), key=lambda each: each.applied_commits)
            done, total = slowest.applied_commits, slowest.applied_commits + slowest.lag_commits
            bars.update(bar, completed=done, total=total)
            if not console.is_terminal and time.monotonic() - printed >= LINE_SECONDS:
                printed = time.monotonic()
                typer.echo(f"{done:,} of {total:,} commits", err=True)
            outcome = await runner.build()
            if outcome is Pass.DONE:
                return {s.name: s.next.halts for s in await survey(store, runner) if s.next}
            if outcome is Pass.BLOCKED:
                await asyncio.sleep(BATCH_SECONDS)
    return {}


def _runner(store: Store, names: list[str]) -> Runner:
    chosen = [each for each in installed_projections() if not names or each.name in names]
    return Runner(store, installed_games(), chosen)


def _as_json(status: Status) -> dict[str, object]:
    live, building = (each and each._asdict() for each in (status.live, status.next))
    return {"name": status.name, "live": live, "next": building}


def _state(status: Status) -> str:
    state = "halted" if status.halts else "serving" if status.live else "not built"
    if building := status.next:
        share = building.applied_commits / (building.applied_commits + building.lag_commits or 1)
        state += f", building ({share:.0%})"
    return state


def _figures(status: Status) -> list[str]:
    if (live := status.live) is None:
        return []
    return [f"{live.applied_commits:,}", f"{live.lag_commits:,}", f"{live.lag_seconds:.1f} s"]


def _require_no_halt(halts: dict[str, list[str]]) -> None:
    if lines := [f"{name} has halted. {why}" for name, whys in halts.items() for why in whys]:
        fail("\n".join(lines))
