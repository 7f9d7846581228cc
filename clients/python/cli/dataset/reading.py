"""Verifies the files of one game, and makes its rows. This is the work that the cores share."""

from collections.abc import Sequence
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from rapsheet.client.audit.history import ForkFinder, SealedHistory, verify_with_history
from rapsheet.client.cli import report
from rapsheet.client.cli.dataset.sources import Copies, Source
from rapsheet.client.cli.dataset.tables import Rows, installed_layout, rows_of
from rapsheet.domain.audit.verify import Status, Verdict
from rapsheet.domain.ledger.notes import TrustedKey
from rapsheet.domain.table.entry import Entry
from rapsheet.domain.table.state import TableState


class Skipped(Enum):
    """Why a file that holds adds no rows."""

    REPEATED = "whose game is in another file too"
    UNFINISHED = "whose game is unfinished"
    PRIVATE = "whose game is private, for lack of --private"
    FORKED = "whose game has another history in another file"


class Problem(NamedTuple):
    status: Status
    message: str


class Reading(NamedTuple):
    rows: Rows  # empty if the game is left out
    skipped: list[tuple[Skipped, str]]  # with each file's name
    problems: list[Problem]


class Checked(NamedTuple):
    verdict: Verdict
    history: SealedHistory | None
    rows: Rows  # empty unless it is finished, and holds


def read_game(keys: Sequence[TrustedKey], with_private: bool, copies: Copies) -> Reading:
    """Accounts for each file: it gives the rows, is skipped, or has a problem.

    Of two histories that contradict each other, neither is taken: nothing says which is true.
    """
    forks, forked, problems, sound = ForkFinder(), False, [], []
    for source in copies.sources:
        verdict, history, rows = _check(source, copies.game_id, keys)
        if history:
            forks.see(Path(source.name), history, verdict)
            forked |= verdict.status is Status.FAILS
        if verdict.status in (Status.HOLDS, Status.UNFINISHED):
            sound.append((source.name, verdict, rows))
        else:
            problems.append(Problem(verdict.status, f"{source.name}: {report.summary(verdict)}"))

    taken: Rows = {}
    skipped = []
    for name, verdict, rows in sound:
        if forked:
            skipped.append((Skipped.FORKED, name))
        elif verdict.status is Status.UNFINISHED:  # it may hold secrets of a game that is running
            skipped.append((Skipped.UNFINISHED, name))
        elif verdict.private and not with_private:
            skipped.append((Skipped.PRIVATE, name))
        elif taken:
            skipped.append((Skipped.REPEATED, name))
        else:
            taken = rows
    return Reading(taken, skipped, problems)


def _check(source: Source, game_id: str, keys: Sequence[TrustedKey]) -> Checked:
    entries: list[Entry] = []
    last: list[TableState] = []

    def observe(entry: Entry, table: TableState) -> None:
        entries.append(entry)
        last[:] = [table]

    with source.fetched() as path:
        verdict, history = verify_with_history(path, keys, (), observe)
    if history and history.game_id != game_id:  # it would escape the comparison with its copies
        reason = f"it holds the game {history.game_id}, but is named for another or has changed"
        return Checked(Verdict(reason=reason), None, {})
    if verdict.status is not Status.HOLDS or verdict.seal is None:
        return Checked(verdict, history, {})
    try:
        return Checked(
            verdict, history, rows_of(installed_layout(), entries, last[0], verdict.seal)
        )
    except (ValueError, OverflowError) as error:  # such as a time after the year 9999
        return Checked(Verdict(reason=f"it has a value that fits no column: {error}"), history, {})
