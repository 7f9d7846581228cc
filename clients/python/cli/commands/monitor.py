"""`rapsheet monitor`: audits a server from outside, through its public API."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from rapsheet.client import AsyncClient
from rapsheet.client.cli import session
from rapsheet.client.cli.options import PublicKeysOption, read_public_keys
from rapsheet.client.monitor.findings import MonitorReport
from rapsheet.client.monitor.run import MonitorRun
from rapsheet.client.monitor.state import BadState
from rapsheet.client.wire.connection import DEFAULT_SERVER
from rapsheet.support.terminal import FAILURE, FINDING, fail, printable, reporting_failures

PATIENCE = 10  # seconds
PROGRESS_SECONDS = 5  # between two lines, where there is no terminal for a bar


def register(app: typer.Typer) -> None:
    app.command()(monitor)


def monitor(
    state: Annotated[
        Path, typer.Option(metavar="FILE", help="What earlier runs saw. The first run makes it.")
    ],
    public_key: PublicKeysOption = None,
    accept: Annotated[
        bool,
        typer.Option("--accept", help="Take this run's findings as known, and move past them."),
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
    server: session.ServerOption = DEFAULT_SERVER,
    tls: session.TlsOption = False,
    token: session.TokenOption = "",
) -> None:
    """Check that the ledger only grew, verify each new public game, and compute the ratings again.

    Exits 0 if all holds, 1 with the evidence if not, and 2 if it could not finish.
    It may be interrupted, and goes on from there.
    """
    trusted, runs = read_public_keys(public_key), []

    async def work(client: AsyncClient) -> None:
        with _showing_progress() as progress:
            try:
                runs.append(MonitorRun(client, state.expanduser(), trusted, accept, progress))
                await runs[0].run()
            except BadState as error:
                fail(str(error))

    finished, login = True, session.Login(server, tls, session.DEFAULT_NAME, token)
    try:
        with reporting_failures():  # so that no error hides what was found before it
            session.run(login, work, create_guest=False, patience=PATIENCE)
    except typer.Exit as failure:  # its message has been printed already
        if failure.exit_code == session.INTERRUPTED:
            raise
        finished = False
    report = runs[0].report if runs else MonitorReport()
    status = "fails" if report.findings else "holds" if finished else "unfinished"
    if as_json:
        findings = [finding._asdict() for finding in report.findings]
        typer.echo(json.dumps({"status": status, **asdict(report), "findings": findings}))
    elif status != "unfinished":
        for line in _in_words(report):
            typer.echo(printable(line))
    raise typer.Exit({"holds": 0, "fails": FINDING}.get(status, FAILURE))


@contextmanager
def _showing_progress() -> Iterator[Callable[[int, int], None]]:
    console, next_line = Console(stderr=True), 0.0

    def show(done: int, size: int) -> None:
        nonlocal next_line
        bar.update(task, completed=done, total=size)
        if not console.is_terminal and (time.monotonic() > next_line or done == size):
            next_line = time.monotonic() + PROGRESS_SECONDS
            typer.echo(f"[{done}/{size}] entries checked", err=True)

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("Entries", total=None)
        yield show


def _in_words(report: MonitorReport) -> Iterator[str]:
    verdict = "DOES NOT HOLD" if report.findings else "holds"
    yield f"{report.origin or 'The ledger'}: {verdict}"
    yield f"  entries  {report.size:,}, of which {report.previous_size:,} were checked before"
    yield f"  games    {report.games_verified:,} verified, {report.private_entries:,} private"
    if report.rules_unchecked:
        yield f"  rules    NOT CHECKED in {report.rules_unchecked:,}: they are not installed here"
    yield f"  ratings  {report.ratings_checked:,} compared, {report.rated_games:,} games rated"
    if report.accepted:
        yield f"  accepted {report.accepted:,} findings"
    yield from report.notes
    for finding in report.findings:
        yield from ("", f"{finding.kind}: {finding.headline}")
        for name, value in finding.evidence.items():
            first, *rest = (value if isinstance(value, str) else json.dumps(value)).split("\n")
            yield from [f"  {name}:", first, *rest] if rest else [f"  {name}: {first}"]
