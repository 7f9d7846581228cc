"""What makes the game in `rapsheet dev`, and making it again with the rules as they now are."""

import traceback
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple

from google.protobuf.empty_pb2 import Empty
from google.protobuf.message import DecodeError

from rapsheet.client.audit.files import read_lines
from rapsheet.domain.audit import export
from rapsheet.domain.audit.referee import decide_again
from rapsheet.domain.catalog import TABLE_EVENTS, GameType
from rapsheet.domain.chain import NO_HASH, event_hash, hidden_digest
from rapsheet.domain.content import BadContent, parse_message
from rapsheet.domain.messages import type_url
from rapsheet.domain.names import match_name
from rapsheet.domain.refusal import Invalid, Refusal, Unreadable, quote
from rapsheet.domain.table.decide import decide
from rapsheet.domain.table.entry import Entry, Record, read_entry
from rapsheet.domain.table.evolve import blank_table, fold
from rapsheet.domain.table.lobby.create import Terms
from rapsheet.domain.table.local import LocalTable, create_local
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import SERVER, TableState
from rapsheet.service.core.errors import StartupError
from rapsheet.support.content_files import parse_json
from rapsheet.v1.envelope_pb2 import Envelope
from rapsheet.v1.table_pb2 import GameCreated, GameStarted, ReplaceSeat

# A command as a log has it: the record of its first event, which names its actor and its time.
Command = Record


class Recipe(NamedTuple):
    """It holds no message of the game, whose protos may change."""

    game_type: str  # empty for the project's own
    seed: int
    seat_count: int
    options: str | None  # as JSON
    scenario: str
    # An export's id, and its commands up to the start. They stand in for the four fields above.
    game_id: str = ""
    opening: tuple[Command, ...] = ()
    moves: tuple[Command, ...] = ()  # every command after the start


class Replay(NamedTuple):
    commits: list[Commit]
    held: int  # how many of the recipe's moves the rules still accept
    objection: str  # why they refuse the next


def replay(recipe: Recipe, game_type: GameType) -> Replay:
    """Plays the recipe up to the first move that no longer holds. Bots then give up their seats."""
    commits = list(_open(recipe, game_type))
    held, objection = 0, ""
    for move in recipe.moves:
        try:
            commits.append(_again(commits[-1].after, move))
        except Refusal as refusal:
            objection = refusal.message
            break
        except Exception:
            objection = traceback.format_exc(limit=-3)
            break
        held += 1
    return Replay([*commits, *_unseat_bots(commits[-1].after)], held, objection)


def _open(recipe: Recipe, game_type: GameType) -> Iterator[Commit]:
    if recipe.opening:
        first, created = _creation(recipe.opening[0])
        if edited := game_type.builtin_content.get(created.content.name):
            created.content.digest = edited.pinned.digest
        table = blank_table(game_type, recipe.game_id, created, first.unix_millis)
        for command in recipe.opening:
            yield (commit := _again(table, command))
            table = commit.after
        return
    seats = recipe.seat_count or (0 if recipe.scenario else game_type.rules.min_seats)
    terms, random = Terms(seats, scenario=recipe.scenario), Random(recipe.seed)
    if recipe.options is not None:
        try:
            options = parse_message(game_type.rules.options_type, parse_json(recipe.options))
        except BadContent as bad:
            raise Invalid("BAD_OPTIONS", f"--options: {bad.without_file}") from None
        terms = terms._replace(options=options)
    yield (commit := create_local(game_type, terms, random))
    yield from LocalTable(commit.after, commit.entries, random).fill_seats()


def _again(table: TableState, command: Command) -> Commit:
    entries = decide_again(table, Entry(command, Envelope.FromString(command.public), Empty()))
    if entries is None:
        raise Unreadable("an event without its command")
    return Commit(table, entries, fold(table, [entry.record for entry in entries]))


def _unseat_bots(table: TableState) -> Iterator[Commit]:
    for seat in () if table.finished else table.in_play:
        if table.bot_of(seat):
            command = ReplaceSeat(seat=seat, player_id=f"author-{table.version}")
            yield (commit := decide(table, SERVER, command, table.time))
            table = commit.after


def split_commands(records: Iterable[Record]) -> tuple[tuple[Command, ...], tuple[Command, ...]]:
    """A log's whole commands: those up to the start, and those after it."""
    commands: list[Command] = []
    first, opening = None, None
    for record in records:
        envelope, first = Envelope.FromString(record.public), first or record
        if envelope.payload.type_url == type_url(GameStarted):
            opening = len(commands) + 1
        if envelope.ends_command:
            commands.append(first._replace(hidden=list(first.hidden)))  # so that it pickles
            first = None
    return (tuple(commands[:opening]), tuple(commands[opening:])) if opening else ((), ())


def without_last_move(moves: tuple[Command, ...]) -> tuple[Command, ...]:
    """Also drops the changes of seats after it, or `replay` would only make those again."""
    for index in reversed(range(len(moves))):
        if Envelope.FromString(moves[index].public).command.type_url != type_url(ReplaceSeat):
            return moves[:index]
    return ()


def from_export(recipe: Recipe, path: Path, at: int | None) -> Recipe:
    """The recipe for an exported game, up to the last decision at or before version `at`."""
    try:
        header, records = _read(path)
        opening, _ = split_commands(records)
        if not opening:
            raise export.NotAnExport("its game never started")
        if not _creation(opening[0])[1].seed:
            raise export.NotAnExport(
                "its game was still running, so it lacks the seed that repeats the dice. "
                "Export it again once it has ended, or has been voided"
            )
        if recipe.game_type and not match_name(recipe.game_type, [header.game_type]):
            raise export.NotAnExport(f"it is a game of {quote(header.game_type)}")
        if at and at > len(records):
            raise export.NotAnExport(f"it has versions 1 to {len(records)}, not {at}")
    except (export.NotAnExport, export.Malformed, Unreadable, DecodeError) as error:
        raise StartupError(f"--from {path}: {str(error).removesuffix('.')}.") from None
    _, moves = split_commands(records[:at])
    return recipe._replace(
        game_type=header.game_type, game_id=header.game_id, opening=opening, moves=moves
    )


def _read(path: Path) -> tuple[export.Header, list[Record]]:
    """Checks the hashes, but not the rules: they may be about to change, or have changed."""
    records: list[Record] = []
    with closing(read_lines(path)) as lines:
        header, head = export.read_header(next(lines)), NO_HASH
        for version, line in zip(count(1), lines):
            if export.is_seal(line):
                return header, records
            public, hidden, claimed = record = export.read_event(line).record
            digests = [hidden_digest(part.data) if part.data else part.digest for part in hidden]
            if (head := event_hash(header.game_id, head, public, digests)) != claimed:
                raise export.NotAnExport(f"event {version} does not match its hash")
            records.append(record)
    raise export.NotAnExport("it is cut off")


def _creation(first: Record) -> tuple[Envelope, GameCreated]:
    _, envelope, created = read_entry(first, TABLE_EVENTS)
    if not isinstance(created, GameCreated):
        raise Unreadable("a log that does not begin with GameCreated")
    return envelope, created
