"""`rapsheet simulate`: bots against bots, without a server."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from time import perf_counter
from typing import Annotated, Any

import typer
from rich import box
from rich.console import Console
from rich.table import Table

from rapsheet.client.cli.arguments import (
    find_game_type,
    load_content,
    match_name,
    read_options,
    split_names,
)
from rapsheet.client.cli.contest import Played, Score, Series
from rapsheet.client.cli.progress import with_progress
from rapsheet.client.cli.saving import REPLACED, save
from rapsheet.domain.catalog import GameType
from rapsheet.domain.refusal import Refusal, quote
from rapsheet.domain.table.lobby.create import Terms
from rapsheet.support.cores import map_on_cores
from rapsheet.support.terminal import fail, printable
from rapsheet.v1.game_pb2 import Scenario


def register(app: typer.Typer) -> None:
    app.command()(simulate)


def simulate(
    game_type: Annotated[str, typer.Argument(help="The game, such as chase or duel.")],
    bots: Annotated[
        str, typer.Option(help="A bot for each seat, such as strong,greedy. A scenario takes one.")
    ] = "",
    games: Annotated[int, typer.Option(min=1, help="How many games to play.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    scenario: Annotated[str, typer.Option(help="The id of a campaign scenario.")] = "",
    options: Annotated[str | None, typer.Option(help="The game's options, as JSON.")] = None,
    content: Annotated[Path | None, typer.Option(help="A content file to play with.")] = None,
    folder: Annotated[
        Path | None,
        typer.Option("--save", metavar="FOLDER", help="Write each game there, as an export."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")] = False,
) -> None:
    """Play bots against each other without a server, and count their wins."""
    kind = find_game_type(game_type)
    campaign = {each.id: each for each in kind.rules.scenarios(kind.default_content.message)}
    scenario = match_name(scenario, campaign)
    terms = _terms(kind, scenario, options, content)
    names = _bot_names(kind, bots, scenario, campaign)
    series, began = Series(kind.rules.name, terms, names, seed, folder is not None), perf_counter()
    played = with_progress(map_on_cores(series.play, range(games)), kind.rules.title, games)
    endings: Counter[str] = Counter()
    totals, objectives_met = [Score() for _ in series.bots], 0
    try:
        for _, result, scores, _ in _saving(played, folder) if folder else played:
            for total, score in zip(totals, scores, strict=True):
                total.add(score)
            endings[result.reason] += 1
            objectives_met += result.objective_met
    except Refusal as refusal:
        fail(refusal.message)
    report: dict[str, Any] = {
        "games": games,
        "bots": series.bots,
        "wins": [each.wins for each in totals],
        "moves": sum(each.decisions for each in totals),
        "seconds": round(perf_counter() - began, 3),
        "ms_per_decision": [round(each.ms_per_decision, 4) for each in totals],
        "endings": dict(endings.most_common()),
    } | ({"objectives_met": objectives_met} if scenario else {})
    if as_json:
        typer.echo(json.dumps(report))
    else:
        _print_table(report)


def _saving(played: Iterable[Played], folder: Path) -> Iterator[Played]:
    """Yields each game once it is in the folder."""
    saved = replaced = 0
    for game in played:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            replaced += bool(save(game.export, folder / f"{game.game_id}.jsonl"))
        except OSError as error:
            cause = "it is no folder" if isinstance(error, FileExistsError) else error.strerror
            fail(f"Cannot write to {folder}: {cause}.")
        saved += 1
        yield game
    note = f" Earlier files of the same names are kept in {folder / REPLACED}." * bool(replaced)
    typer.echo(printable(f"Wrote {saved:,} to {folder}.{note}"), err=True)


def _terms(kind: GameType, scenario: str, options: str | None, path: Path | None) -> Terms:
    content = None
    if path:
        meant_for, content = load_content(path)
        if meant_for is not kind:
            fail(f"{path} is content for {meant_for.rules.name}, not for {kind.rules.name}.")
    parsed = None if options is None else read_options(kind.rules.options_type, options)
    return Terms(options=parsed, content=content, scenario=scenario)


def _bot_names(
    kind: GameType, bots: str, scenario: str, campaign: dict[str, Scenario]
) -> list[str]:
    rules = kind.rules
    names = split_names(bots, rules.bots)
    if scenario:
        if scenario not in campaign:
            fail(
                f"No scenario {quote(scenario)}; {rules.title} has {', '.join(campaign) or 'none'}."
            )
        names = [*(names or ["random"])[:1], *campaign[scenario].opponents]
    names = names or ["random"] * rules.min_seats
    for name in names:
        if name not in rules.bots:
            fail(f"No bot {quote(name)}; choose from {', '.join(rules.bots)}.")
    if not rules.min_seats <= len(names) <= rules.max_seats:
        span = " to ".join(map(str, sorted({rules.min_seats, rules.max_seats})))
        fail(f"{rules.title} has {span} seats; name a bot for each, with commas between.")
    return names


def _print_table(report: dict[str, Any]) -> None:
    games = report["games"]
    table = Table("Bot", box=box.SIMPLE_HEAD, show_edge=False)
    for heading in ("Wins", "Share", "ms a decision"):
        table.add_column(heading, justify="right")
    for bot, wins, ms in zip(
        report["bots"], report["wins"], report["ms_per_decision"], strict=True
    ):
        table.add_row(bot, f"{wins:,}", f"{wins / games:.1%}", f"{ms:.3f}")
    Console(markup=False).print(table)
    endings = ", ".join(f"{count:,} {reason}" for reason, count in report["endings"].items())
    typer.echo(f"\nGames: {games:,} ({endings}). Moves: {report['moves']:,}.", nl=False)
    typer.echo(f" Seconds: {report['seconds']:.1f}.")
    if (met := report.get("objectives_met")) is not None:
        typer.echo(f"Objective met: {met:,} ({met / games:.1%}).")
