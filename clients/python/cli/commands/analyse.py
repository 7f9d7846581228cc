"""`rapsheet analyse`: tells luck from skill in exported games, without a server."""

import json
import sys
from functools import partial
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from rapsheet.client.audit import verify_file
from rapsheet.client.audit.evidence import export_beside
from rapsheet.client.cli import report
from rapsheet.client.cli.analysis import analysis_json, analysis_lines
from rapsheet.client.cli.exports import exports_in, map_files
from rapsheet.client.cli.options import LanguageOption
from rapsheet.domain.analysis.analyse import analyse as analyse_log
from rapsheet.domain.audit.verify import Status, exit_code
from rapsheet.domain.language import choose_language, translate
from rapsheet.domain.refusal import Refusal
from rapsheet.domain.table.entry import Record
from rapsheet.support.plugins import installed_games
from rapsheet.support.terminal import printable
from rapsheet.v1.analysis_pb2 import Analysis


class Studied(NamedTuple):
    """A file's analysis, or else why it has none."""

    status: Status
    game: dict[str, str]  # its id and type, if the file holds
    analysis: bytes = b""  # serialised
    error: str = ""


def register(app: typer.Typer) -> None:
    app.command()(analyse)


def analyse(
    files: Annotated[
        list[Path],
        typer.Argument(help="Exports of finished games, folders of them, or - for standard input."),
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON line per file.")] = False,
    language: LanguageOption = "",
) -> None:
    """Tell luck from skill in finished games, and show the moves that lost most.

    Each file is verified first. Exits 0 if all are analysed, 1 if one does not hold,
    2 if one cannot be read or analysed, and 3 if one is unfinished.
    """
    paths = [export_beside(path) for given in files for path in exports_in(given)]
    paths, language = list(dict.fromkeys(paths)), choose_language(language)
    # Where the output is not on the terminal, nothing else would show progress.
    counting = len(paths) > 1 and sys.stderr.isatty() and not sys.stdout.isatty()
    statuses = set()
    results = zip(paths, map_files(partial(_study, language), paths), strict=True)
    for number, (path, studied) in enumerate(results, start=1):
        statuses.add(studied.status)
        progress = f"[{number}/{len(paths)}] " if len(paths) > 1 else ""
        analysis = Analysis.FromString(studied.analysis)
        if studied.error:
            typer.echo(printable(f"rapsheet: {path}: {studied.error}"), err=True)
        if as_json:
            found = {"reason": studied.error} if studied.error else analysis_json(analysis)
            about = {"file": str(path), "status": studied.status.value, **studied.game}
            typer.echo(json.dumps(about | found))
        elif not studied.error:
            lines = [f"{progress}{path}: {analysis.result.description}", *analysis_lines(analysis)]
            lines += [""] * (number < len(paths))
            typer.echo("\n".join(printable(translate(line, language)) for line in lines))
        if counting:
            typer.echo(f"{progress}\r", nl=number == len(paths), err=True)
    raise typer.Exit(exit_code(statuses))


def _study(language: str, path: Path) -> Studied:
    records: list[Record] = []
    verdict = verify_file(path, observe=lambda entry, _: records.append(entry.record))
    if verdict.status in (Status.FAILS, Status.UNREADABLE) or not verdict.header:
        return Studied(verdict.status, {}, error=report.summary(verdict))
    game = {"game_id": verdict.header.game_id, "game_type": verdict.header.game_type}
    if verdict.status is Status.UNFINISHED:
        error = "the game has not ended in this export; export it again once it has."
        return Studied(verdict.status, game, error=error)
    try:
        analysis = analyse_log(installed_games(), verdict.header.game_id, records).worded(language)
    except Refusal as refusal:
        return Studied(Status.UNREADABLE, game, error=str(refusal.message))
    return Studied(verdict.status, game, analysis.SerializeToString())
