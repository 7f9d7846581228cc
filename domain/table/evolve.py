"""Folds events into a `TableState`."""

from collections.abc import Iterable, Iterator
from typing import Any

from google.protobuf.message import DecodeError, Message

from rapsheet.domain.catalog import TABLE_EVENT_TYPES, TABLE_EVENTS, Catalog, GameType
from rapsheet.domain.chain import NO_HASH
from rapsheet.domain.dice import Seed
from rapsheet.domain.refusal import Unreadable
from rapsheet.domain.table.entry import Entry, Record, read_entry
from rapsheet.domain.table.seating import evolve_seating
from rapsheet.domain.table.state import DrawCounts, GameConfig, Seating, Step, TableState, Turns
from rapsheet.domain.table.time.tracking import begin_turns, end_tracked_command, needs_turns
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.envelope_pb2 import Envelope
from rapsheet.v1.game_pb2 import GAME_STATUS_RUNNING

# What a player may do without that ending their run of timeouts.
KEEPS_TIMEOUTS = pb.AutopilotSet, pb.TakebackRequested, pb.TakebackAnswered, pb.TakenBack


def blank_table(
    game_type: GameType, game_id: str, created: pb.GameCreated, time: int
) -> TableState:
    """The table at version 0, configured from `created` but with no event applied yet."""
    try:
        options = game_type.rules.options_type.FromString(created.options.value)
        content = game_type.resolve(created.content)
    except DecodeError:
        raise Unreadable("this game's options or content") from None
    if created.seat_count > game_type.rules.max_seats:
        raise Unreadable(f"a game of {created.seat_count} seats")
    seed = Seed(game_id, created.seed)
    config = GameConfig(game_id, game_type, created, time, options, content, seed)
    return TableState(
        config, Seating((None,) * created.seat_count), DrawCounts(), None, 0, NO_HASH, time, True
    )


def read_opening(catalog: Catalog, first: Record) -> tuple[GameType, pb.GameCreated, int]:
    """Parses a log's first event: the game type that it pins, its payload, and its time."""
    _, envelope, created = read_entry(first, TABLE_EVENTS)
    if not isinstance(created, pb.GameCreated):
        raise Unreadable("a log that does not begin with GameCreated")
    return catalog.pinned(created.game_type, created.rules_version), created, envelope.unix_millis


def table_before(catalog: Catalog, game_id: str, first: Record) -> TableState:
    """The table at version 0 of a recorded game, from its first record."""
    game_type, created, time = read_opening(catalog, first)
    return blank_table(game_type, game_id, created, time)


def replay(
    catalog: Catalog, game_id: str, records: Iterable[Record]
) -> Iterator[tuple[Entry, TableState]]:
    """Yields each event of a log, from the first, with the table after it."""
    table = None
    for record in records:
        table = table or table_before(catalog, game_id, record)
        entry = read_entry(record, table.config.game_type.events)
        table = evolve(table, entry)
        yield entry, table


def read_next(table: TableState, record: Record) -> Entry:
    """Parses a record, and refuses it unless it is the event after the table's version."""
    entry = read_entry(record, table.config.game_type.events)
    if (found := entry.envelope.version) != table.version + 1:
        raise Unreadable(f"a log that holds event {found} in place of {table.version + 1}")
    return entry


def evolve(table: TableState, entry: Entry) -> TableState:
    """The table after a stored event."""
    record, envelope, payload = entry
    table = apply(table, envelope, payload, record.hash)
    return end_command(table, record.hash) if envelope.ends_command else table


def end_command(table: TableState, head_hash: bytes) -> TableState:
    """The table after a command's last event. Only then are the rules asked who must decide."""
    config, seating, draws, state, version, _, time, _, _, turns, _ = table
    if turns:
        return end_tracked_command(table, turns, head_hash)
    running = seating.status == GAME_STATUS_RUNNING
    seat = config.game_type.rules.waiting_for(state) if running else None
    return TableState(config, seating, draws, state, version, head_hash, time, True, seat)


def apply(table: TableState, envelope: Envelope, payload: Message, head_hash: bytes) -> TableState:
    """The table after an event, left in mid-command: `end_command` is the caller's to call.

    The `Recorder` needs this half alone, as it learns only later which event is a command's last.
    """
    config, seating, draws, state, version, _, _, _, _, turns, steps = table
    if seating.timeouts and envelope.actor and not isinstance(payload, KEEPS_TIMEOUTS):
        acting = table.seat_of(envelope.actor)
        seating = seating._replace(timeouts=tuple(s for s in seating.timeouts if s != acting))
    if type(payload) not in TABLE_EVENT_TYPES:
        state = config.game_type.rules.evolve(state, payload)
    else:
        seating = evolve_seating(seating, payload)
        state, turns = _after_table_event(table, payload)
    if turns:
        steps = (*steps, Step(table, envelope, payload))
    drew = envelope.HasField("draw")
    if drew or envelope.hidden_draws or envelope.audiences:
        draws = DrawCounts(
            draws.public_draws + drew,
            draws.hidden_draws + envelope.hidden_draws,
            draws.seats_with_secrets.union(*[audience.seats for audience in envelope.audiences]),
        )
    time = envelope.unix_millis
    return TableState(
        config, seating, draws, state, version + 1, head_hash, time, False, None, turns, steps
    )


def _after_table_event(table: TableState, event: Message) -> tuple[Any, Turns | None]:
    """The rules' state and the `Turns`, which a few table events set."""
    match event:
        case pb.GameStarted():
            state = table.rules.initial(table.setup._replace(seat_count=event.seat_count))
            tracked = needs_turns(table.seating.terms)
            return state, begin_turns(table, event.seat_count) if tracked else None
        case pb.PlayerRemoved() | pb.SeatReplaced() if table.deciding and not table.turns:
            return table.state, begin_turns(table, len(table.seating.seats))
        case pb.TakenBack():
            decision = table.turns.last_decisions.get(event.seat) if table.turns else None
            if decision is None or decision.version != event.to_version:
                raise Unreadable("a takeback to a version that is not the seat's last decision")
            return decision.state, table.turns
    return table.state, table.turns
