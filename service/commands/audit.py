"""`rapsheet audit`: checks every game in a Redis, while servers go on using it."""

import json
from collections.abc import Iterator
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from rapsheet.domain.audit.fairness import FACES, MIN_DICE, chi_squared
from rapsheet.domain.audit.verify import Status, exit_code
from rapsheet.plugins import installed_games
from rapsheet.service.games.audit import Audit
from rapsheet.service.runtime.options import STORE_OPTIONS, with_settings
from rapsheet.service.runtime.store_command import run_on_store
from rapsheet.service.settings import Settings
from rapsheet.service.store.store import Store
from rapsheet.terminal import printable

BAR_WIDTH = 30


def register(app: typer.Typer) -> None:
    app.command()(audit)


@with_settings(STORE_OPTIONS)
def audit(
    settings: Settings,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Check every stored game's chain, draws and moves, and test the dice for bias.

    Exits 0 if every game holds, 1 if one does not, and 2 if one has rules that are not installed.
    """
    result = run_on_store(settings, _check_all)
    for line in [json.dumps(_as_json(result))] if as_json else _in_words(result):
        typer.echo(printable(line))
    raise typer.Exit(exit_code([Status.HOLDS, *(finding.status for finding in result.findings)]))


async def _check_all(store: Store) -> Audit:
    result, console = Audit(store, installed_games()), Console(stderr=True)
    games = sorted((await result.find_games()).items())
    for game_id, reached in track(
        games, "Checking games", console=console, transient=True, disable=not console.is_terminal
    ):
        await result.check(game_id, reached)
    return result


def _as_json(result: Audit) -> dict[str, object]:
    faces = [result.faces[face] for face in FACES]
    test = chi_squared(faces)
    return {
        "games": result.games.total(),
        **{status.value: result.games[status] for status in Status},
        "events": result.events,
        "findings": [{**each._asdict(), "status": each.status.value} for each in result.findings],
        "dice": faces,
        "chi_squared": test and test._asdict(),
    }


def _in_words(result: Audit) -> Iterator[str]:
    games = result.games
    yield f"{games.total():,} games, {result.events:,} events checked"
    yield f"  {games[Status.HOLDS]:,} finished and hold"
    yield f"  {games[Status.UNFINISHED]:,} unfinished and hold so far"
    yield f"  {games[Status.FAILS]:,} do not hold"
    yield f"  {games[Status.UNREADABLE]:,} cannot be read"
    if result.findings:
        yield ""
    for _, game_id, version, what in result.findings:
        game = f"game {game_id}: " if game_id else ""
        event = f"event {version}: " if version else ""
        yield f"{game}{event}{what}"
    yield ""
    yield from _dice([result.faces[face] for face in FACES])


def _dice(faces: list[int]) -> Iterator[str]:
    yield f"{sum(faces):,} dice"
    for face, count in zip(FACES, faces, strict=True) if any(faces) else ():
        bar = "#" * round(BAR_WIDTH * count / max(faces))
        yield f"  {face}  {count:>9,}  {count / sum(faces):6.1%}  {bar}"
    if test := chi_squared(faces):
        statistic, degrees, p = test
        yield f"chi-squared {statistic:.2f}, {degrees} degrees of freedom, p = {p:.3g}"
        yield f"Fair dice are at least this uneven in {p:.1%} of audits."
    else:
        yield f"A chi-squared test needs {MIN_DICE} or more."
