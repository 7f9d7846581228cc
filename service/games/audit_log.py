"""Checks one stored log, for `audit.py`. It runs in worker processes, so it imports no store."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from rapsheet.domain.audit.cheating import Cheating
from rapsheet.domain.audit.fairness import dice_of
from rapsheet.domain.audit.log_verifier import LogVerifier
from rapsheet.domain.audit.verify import Status
from rapsheet.domain.ledger.results import ResultReader
from rapsheet.domain.refusal import Unreadable
from rapsheet.domain.table.entry import Record
from rapsheet.support.plugins import installed_games
from rapsheet.v1.envelope_pb2 import HiddenPart
from rapsheet.v1.rating_pb2 import RatedResult

PlainRecord = tuple[bytes, list[HiddenPart], bytes]  # a `Record` that pickles, and quickly


class Finding(NamedTuple):
    """What was wrong with one game or feed. It never holds a secret of a game."""

    status: Status
    game_id: str | None
    version: int | None
    what: str


class GameEnding(NamedTuple):
    """What the ledger must have of a finished game."""

    version: int
    head_hash: bytes
    private: bool
    rated_result: RatedResult | None


class StoredLog(NamedTuple):
    game_id: str
    reached: int  # the version that its feed says it has reached
    records: list[PlainRecord]
    damage: Finding | None  # why no more could be read


@dataclass
class CheckedLog:
    game_id: str
    events: int = 0
    faces: Counter[int] = field(default_factory=Counter)
    finding: Finding | None = None
    ending: GameEnding | None = None


def check_log(log: StoredLog) -> CheckedLog:
    checked = CheckedLog(log.game_id)
    try:
        _check(log, checked)
    except Cheating as failure:
        # The expected value is left out: it can be a secret card or a future nonce.
        checked.finding = Finding(Status.FAILS, log.game_id, failure.version, failure.what)
    except Unreadable as error:
        checked.finding = Finding(Status.UNREADABLE, log.game_id, None, error.message)
    return checked


def _check(log: StoredLog, checked: CheckedLog) -> None:
    verifier, reader = LogVerifier(installed_games(), log.game_id), ResultReader()
    witness = verifier.witness
    for record in map(Record._make, log.records):
        entry, _ = verifier.see(record)
        if witness.seed is None:
            raise Cheating(1, "its seed is gone", "a seed", "none")
        reader.see_envelope(entry.envelope)
        checked.events += 1
        if "draw" in entry.envelope:
            checked.faces.update(dice_of(entry.payload))
    if log.damage:
        checked.finding = log.damage
        return
    verifier.close()
    if witness.version < log.reached:
        what = f"it is missing, though the feed has the game at version {log.reached}"
        raise Cheating(witness.version + 1, what, log.reached, witness.version)
    if witness.finished:
        head = witness.version, witness.head_hash, reader.created.private
        checked.ending = GameEnding(*head, reader.result())
