"""Checks one public game against its entry in the ledger."""

from collections.abc import AsyncGenerator, Sequence
from contextlib import suppress
from functools import partial
from io import BytesIO
from typing import NamedTuple

from rapsheet.client.aio import AsyncClient
from rapsheet.client.audit.files import parse_lines
from rapsheet.client.audit.history import BAD_EXPORT, read_history
from rapsheet.client.monitor.findings import LedgerFinding
from rapsheet.client.monitor.state import EnteredGame
from rapsheet.domain.audit import export
from rapsheet.domain.audit.verify import Status, verify
from rapsheet.domain.ledger.leaves import game_leaf, read_leaf
from rapsheet.domain.ledger.results import ResultReader
from rapsheet.domain.refusal import NotFound, Refusal, Unreadable
from rapsheet.support.cores import fetch_and_map_on_cores
from rapsheet.support.plugins import installed_games
from rapsheet.v1.ledger_service_pb2 import LedgerEntry
from rapsheet.v1.rating_pb2 import RatedResult

DAMAGED = "UNREADABLE_GAME", "HISTORY_DIVERGED"  # refusal reasons that mean a damaged log


class GameCheck(NamedTuple):
    finding: LedgerFinding | None = None
    result: RatedResult | None = None  # as its log has it
    rules_checked: bool = False


def check_games(
    client: AsyncClient, entries: Sequence[LedgerEntry]
) -> AsyncGenerator[GameCheck, None]:
    """Yields the check of each entry's game, in order."""
    return fetch_and_map_on_cores(partial(_fetch, client), _check, entries)


async def _fetch(client: AsyncClient, entry: LedgerEntry) -> tuple[LedgerEntry, bytes] | GameCheck:
    """The entry with its game's export, or else the outcome."""
    try:
        return entry, (await client.export_game(entry.game_id)).encode()
    except Refusal as refusal:
        if isinstance(refusal, NotFound):
            what = "it is in the ledger, but the server no longer has it"
            return _fails(entry, "game_dropped", what)
        if refusal.reason not in DAMAGED:
            raise
        return _fails(entry, "game_fails", "the server cannot export it", refusal=refusal.message)


def _check(fetched: tuple[LedgerEntry, bytes] | GameCheck) -> GameCheck:
    if isinstance(fetched, GameCheck):
        return fetched
    entry, data = fetched
    try:
        lines, reader = list(parse_lines(BytesIO(data))), ResultReader()
        verdict = verify(
            lines, installed_games(), observe=lambda each, _: reader.see_envelope(each.envelope)
        )
        if verdict.failure:
            raise verdict.failure
        if verdict.status is Status.UNREADABLE:  # its chain, draws, seal and result need no rules
            read_history(iter(lines))
            reader = ResultReader()
            for line in lines[1:-1]:
                reader.see(export.read_event(line).record)
        seal = export.read_seal(lines[-1])
    except (*BAD_EXPORT, Unreadable) as failure:
        return _fails(entry, "game_fails", "its export does not hold", failure=str(failure))
    if seal[:3] != (entry.game_id, entry.version, entry.head_hash):
        what = "the server has another history of it than the ledger"
        return _fails(entry, "game_swapped", what, seal=export.seal_line(seal))
    if not reader.finished:
        return _fails(entry, "game_fails", "the ledger has it, though it is unfinished")
    return GameCheck(None, reader.result(), verdict.status is Status.HOLDS)


def _fails(entry: LedgerEntry, kind: str, what: str, **evidence: object) -> GameCheck:
    evidence = {"index": entry.index, "entry": entry.entry.hex(), **evidence}
    return GameCheck(LedgerFinding(kind, what, evidence, entry.game_id))


async def check_again(client: AsyncClient, game_id: str, game: EnteredGame) -> LedgerFinding | None:
    """Checks that a game from an earlier run is still there. It is exported only if in doubt."""
    with suppress(Refusal):
        if (await client.get_game(game_id)).proto.head_hash == game.head_hash:
            return None
    leaf = game_leaf(game_id, game.version, game.head_hash, private=False)
    return _check(await _fetch(client, read_leaf(game.entry_index, leaf))).finding


async def is_finished(client: AsyncClient, game_id: str) -> bool:
    try:
        return (await client.get_game(game_id)).finished
    except Refusal as refusal:
        if isinstance(refusal, NotFound) or refusal.reason in DAMAGED:
            return False
        raise


def find_change(game_id: str, old: EnteredGame, new: EnteredGame | None) -> LedgerFinding | None:
    """Compares a game's entry in an earlier ledger with its entry in the new ledger."""
    evidence = {"index": old.entry_index, "head_hash": old.head_hash.hex()}
    if new is None:
        what = "it was in the ledger, and is not in the one that has taken its place"
        return LedgerFinding("game_dropped", what, evidence, game_id)
    if new.head_hash != old.head_hash:
        what = "it has another history in this ledger than in the one before"
        return LedgerFinding("game_swapped", what, evidence, game_id)
    return None
