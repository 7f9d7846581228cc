"""`rapsheet projections`."""

import asyncio
import json
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table

from rapsheet.domain.names import match_name
from rapsheet.domain.refusal import quote
from rapsheet.service.backend import Backend
from rapsheet.service.commands import common
from rapsheet.service.core.pacing import Progress
from rapsheet.service.readmodels import generation
from rapsheet.service.readmodels.plugin_child import NAME_FORM
from rapsheet.service.readmodels.plugins import SPACES
from rapsheet.service.readmodels.runner import (
    BATCH_SECONDS,
    PassResult,
    Runner,
    installed_projections,
)
from rapsheet.service.readmodels.status import ModelStatus, StatusReporter
from rapsheet.support.terminal import FINDING, USAGE_ERROR, fail, printable

OPTIONS = (*common.STORE_OPTIONS, "redis_timeout", "log_level")


def register(app: typer.Typer) -> None:
    common.add_group(
        app, "projections", "The read models behind the queries.", run, status, rebuild, drop
    )


@common.with_settings(OPTIONS)
async def run(backend: Backend) -> None:
    """Keep the read models up to date, for servers started with --no-projections."""
    jobs = *backend.follower.polls, *backend.projections.jobs, backend.projection_status.job
    plugins = backend.plugin_projections.job(run=True)
    await common.run_until_stopped("Running the projections.", *jobs, plugins)


@common.with_settings(OPTIONS)
async def status(backend: Backend, as_json: common.AsJson = False) -> None:
    """Show how far behind each read model is. Exits with 1 if one has halted."""
    await backend.plugin_projections.load()
    statuses = await backend.projection_status.read()
    if as_json:
        typer.echo(json.dumps({"projections": [_as_json(each) for each in statuses]}))
    else:
        table = Table("projection", "state", "applied", "behind", "lag", box=None, pad_edge=False)
        for each in statuses:
            table.add_row(each.name, _state(each), *_figures(each))
        Console().print(table)
        _say_deferred(statuses)
    _require_no_halt({each.name: each.halts for each in statuses})


@common.with_settings(OPTIONS)
async def rebuild(
    backend: Backend,
    names: Annotated[list[str] | None, typer.Argument(help="Projections; all by default.")] = None,
) -> None:
    """Build read models afresh from the feeds, while the old ones go on serving."""
    plugins = backend.plugin_projections
    if not names or not all(match_name(typed, backend.projections.live) for typed in names):
        await plugins.load()
    known = [*backend.projections.live, *plugins.runners, *plugins.broken]
    names = [match_name(typed, known) or typed for typed in names or known]
    for name in set(names).difference(known):
        fail(f"No projection {quote(name)}; choose from {', '.join(known)}.", USAGE_ERROR)
    with common.showing_progress() as progress:
        halts = await rebuild_models(backend, names, progress)
        for name in sorted(plugins.runners.keys() & names):
            halts |= await _rebuild(backend, plugins.runners[name], progress)
    _require_no_halt(halts | {name: [why] for name, why in plugins.broken.items() if name in names})
    typer.echo(f"Rebuilt {', '.join(names)}.")
    _say_deferred([each for each in await backend.projection_status.read() if each.name in names])


@common.with_settings(OPTIONS)
async def drop(
    backend: Backend, name: Annotated[str, typer.Argument(help="The projection's exact name.")]
) -> None:
    """Delete the rows of a plug-in's read model. One that is still installed is built again."""
    spaces = SPACES.values() if NAME_FORM.fullmatch(name := name.strip()) else ()
    if not any([await generation.drop(backend.database, space + name) for space in spaces]):
        fail(f"No plug-in has stored a read model {quote(name)}.", USAGE_ERROR)
    typer.echo(f"Dropped {name}.")


async def rebuild_models(
    backend: Backend, names: list[str], progress: Progress
) -> dict[str, list[str]]:
    """Rebuilds the built-in ones with these names, or else all. Returns why any has halted."""
    chosen = [each for each in installed_projections() if not names or each.name in names]
    runner = Runner(backend.database, backend.follower, backend.feed_folder, chosen)
    return await _rebuild(backend, runner, progress)


async def _rebuild(backend: Backend, runner: Runner, progress: Progress) -> dict[str, list[str]]:
    """Rebuilds in this process, so no server is needed. If interrupted, servers finish the job."""
    reporter = StatusReporter(runner, backend.follower, backend.clock, [])
    for each in runner.next.values():
        await each.begin()
    while building := [each.next for each in await reporter.read() if each.next]:
        slowest = min(building, key=lambda each: each.applied_commits)
        done = slowest.applied_commits
        progress("Building the read models", done, done + slowest.lag_commits)
        outcome = await runner.build()
        if outcome is PassResult.DONE:
            return {s.name: s.next.halts for s in await reporter.read() if s.next}
        if outcome is PassResult.BLOCKED:
            await asyncio.sleep(BATCH_SECONDS)
    return {}


def _as_json(status: ModelStatus) -> dict[str, object]:
    live, building = (each and each._asdict() for each in (status.live, status.next))
    return {"name": status.name, "live": live, "next": building, "error": status.error}


def _state(status: ModelStatus) -> str:
    state = "halted" if status.halts else "serving" if status.live else "not built"
    if status.live and status.live.version > status.version:
        state += f" version {status.live.version}, but {status.version} is installed"
    if building := status.next:
        share = building.applied_commits / (building.applied_commits + building.lag_commits or 1)
        state += f", building ({share:.0%})"
    return state


def _figures(status: ModelStatus) -> list[str]:
    if (live := status.live) is None:
        return []
    return [f"{live.applied_commits:,}", f"{live.lag_commits:,}", f"{live.lag_seconds:.1f} s"]


def _say_deferred(statuses: list[ModelStatus]) -> None:
    for each in statuses:
        for rules, count in each.live.deferred.items() if each.live else ():
            what = f"{count:,} finished game{'s' * (count != 1)}"
            typer.echo(printable(f"{each.name} lacks {what}, until {rules} is installed."))


def _require_no_halt(halts: dict[str, list[str]]) -> None:
    if lines := [f"{name} has halted. {why}" for name, whys in halts.items() for why in whys]:
        fail("\n".join(lines), FINDING)
