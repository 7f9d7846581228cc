"""`rapsheet audit`: checks every game in a Redis, while servers go on using it."""

import json
from collections.abc import Iterator
from typing import Annotated

import typer

from rapsheet.domain.audit.fairness import FACES, MIN_DICE, chi_squared
from rapsheet.domain.audit.verify import Status, exit_code
from rapsheet.service.backend import Backend
from rapsheet.service.commands import common
from rapsheet.service.core.pacing import Progress
from rapsheet.service.games.audit import Audit
from rapsheet.service.ledger.audit import LedgerAudit
from rapsheet.support.terminal import printable

BAR_WIDTH = 30


def register(app: typer.Typer) -> None:
    app.command()(audit)


@common.with_settings(common.STORE_OPTIONS)
async def audit(
    backend: Backend,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Check every stored game's chain, draws and moves, the ledger, and the dice for bias.

    Exits 0 if every game holds, 1 if one does not, and 2 if one could not be checked.
    """
    with common.showing_progress(lines=False) as progress:
        audited = await check_all(backend, progress)
    if as_json:
        typer.echo(json.dumps(_as_json(*audited)))
    raise typer.Exit(report_audit(*audited, quiet=as_json))


def report_audit(
    result: Audit, ledger: LedgerAudit, quiet: bool = False, with_dice: bool = True
) -> int:
    """Prints the report, and returns the exit code."""
    dice = ["", *_dice([result.faces[face] for face in FACES])] if with_dice else []
    for line in [] if quiet else [*_in_words(result, ledger), *dice]:
        typer.echo(printable(line))
    return exit_code([Status.HOLDS, *(finding.status for finding in result.findings)])


async def check_all(backend: Backend, progress: Progress) -> tuple[Audit, LedgerAudit]:
    result = Audit(backend.events, backend.feeds)
    ledger = LedgerAudit(backend.ledger, backend.ratings, backend.follower, backend.database.keys)
    await ledger.read_entries(backend.kept_checkpoints)
    found = await result.find_games()
    await result.check(found, progress)
    ledger.compare(found, result)
    result.findings += ledger.findings
    return result, ledger


def _as_json(result: Audit, ledger: LedgerAudit) -> dict[str, object]:
    faces = [result.faces[face] for face in FACES]
    test = chi_squared(faces)
    return {
        "games": result.games.total(),
        **{status.value: result.games[status] for status in Status},
        "events": result.events,
        "findings": [{**each._asdict(), "status": each.status.value} for each in result.findings],
        "ledger": {
            "entries": ledger.size,
            "waiting": ledger.waiting,
            "halted": ledger.halted or None,
            "ratings_outdated": ledger.ratings_outdated,
        },
        "dice": faces,
        "chi_squared": test and test._asdict(),
    }


def _in_words(result: Audit, ledger: LedgerAudit) -> Iterator[str]:
    games = result.games
    yield f"{games.total():,} games, {result.events:,} events checked"
    yield f"  {games[Status.HOLDS]:,} finished and hold"
    yield f"  {games[Status.UNFINISHED]:,} unfinished and hold so far"
    yield f"  {games[Status.FAILS]:,} do not hold"
    yield f"  {games[Status.UNREADABLE]:,} cannot be read"
    yield f"{ledger.size:,} entries of the ledger checked"
    if ledger.waiting:
        yield f"  {ledger.waiting:,} finished games are yet to be entered"
    if ledger.ratings_outdated:
        yield "  the ratings are of an outdated kind: NOT CHECKED until a server has redone them"
    if ledger.halted:
        yield f"  SIGNING HAS STOPPED: {ledger.halted}; see `rapsheet ledger status`"
    if result.findings:
        yield ""
    for _, game_id, version, what in result.findings:
        game = f"game {game_id}: " if game_id else ""
        event = f"event {version}: " if version else ""
        yield f"{game}{event}{what}"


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
