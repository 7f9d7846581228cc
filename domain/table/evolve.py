"""Folds events into a `TableState`."""

from collections.abc import Iterable, Iterator

from google.protobuf.message import DecodeError, Message

from rapsheet.domain.catalog import TABLE_EVENTS, Catalog, GameType
from rapsheet.domain.chain import NO_HASH
from rapsheet.domain.dice import Seed
from rapsheet.domain.refusal import Unreadable
from rapsheet.domain.table.entry import Entry, Record, read_entry
from rapsheet.domain.table.state import DrawCounts, GameConfig, Occupant, Seating, TableState
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.envelope_pb2 import Envelope
from rapsheet.v1.game_pb2 import GAME_STATUS_FINISHED, GAME_STATUS_RUNNING

TABLE_EVENT_TYPES = frozenset(TABLE_EVENTS.values())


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


def check_next(version: int, found: int) -> None:
    """Refuses an event that is not the one after this version."""
    if found != version + 1:
        raise Unreadable(f"a log that holds event {found} in place of {version + 1}")


def evolve(table: TableState, entry: Entry) -> TableState:
    """The table after a stored event."""
    record, envelope, payload = entry
    table = apply(table, envelope, payload, record.hash)
    return table.end_command(record.hash) if envelope.ends_command else table


def apply(table: TableState, envelope: Envelope, payload: Message, head_hash: bytes) -> TableState:
    """The table after an event, left in mid-command: `end_command` is the caller's to call.

    The `Recorder` needs this half alone, as it learns only later which event is a command's last.
    """
    config, seating, draws, state, version = table[:5]
    if seating.timeouts and envelope.actor:
        # Any command from a player ends their run of timeouts.
        acting = table.seat_of(envelope.actor)
        seating = seating._replace(timeouts=tuple(s for s in seating.timeouts if s != acting))
    if seating.kept_clock and table.at_command_end:
        seating = seating._replace(kept_clock=None)
    if type(payload) not in TABLE_EVENT_TYPES:
        state = config.game_type.rules.evolve(state, payload)
    else:
        seating = _evolve_seating(seating, payload)
        if isinstance(payload, pb.GameStarted):
            state = table.rules.initial(table.setup._replace(seat_count=payload.seat_count))
        elif isinstance(payload, pb.PlayerRemoved):
            seating = seating._replace(kept_clock=(table.waiting_for, table.waiting_since))
    drew = envelope.HasField("draw")
    if drew or envelope.hidden_draws or envelope.audiences:
        draws = DrawCounts(
            draws.public_draws + drew,
            draws.hidden_draws + envelope.hidden_draws,
            draws.seats_with_secrets.union(*[audience.seats for audience in envelope.audiences]),
        )
    return TableState(
        config, seating, draws, state, version + 1, head_hash, envelope.unix_millis, False
    )


def _evolve_seating(seating: Seating, event: Message) -> Seating:
    match event:
        case pb.PlayerJoined():
            return _with_occupant(
                seating, event.seat, Occupant(event.player_id, "", event.client_seed)
            )
        case pb.BotAdded():
            return _with_occupant(seating, event.seat, Occupant(bot=event.bot))
        case pb.PlayerLeft():
            leaver = seating.seats[event.seat] if seating.arranged else None
            kept = leaver and Occupant(leaver.player_id, reserved=True)
            return _with_occupant(seating, event.seat, kept)
        case pb.SeatsReserved():
            return seating._replace(
                seats=tuple(Occupant(p, reserved=True) if p else None for p in event.player_ids),
                arranged=True,
                join_timeout_millis=event.join_timeout_millis,
            )
        case pb.LabelsAttached():
            return seating._replace(labels=tuple((each.key, each.value) for each in event.labels))
        case pb.GameStarted():  # free seats are dropped, so the others may be renumbered
            taken = tuple(filter(None, seating.seats))
            return seating._replace(seats=taken, status=GAME_STATUS_RUNNING)
        case pb.TurnTimedOut():
            return seating._replace(timeouts=(*seating.timeouts, event.seat))
        case pb.SeatResigned():
            occupant = seating.seats[event.seat]
            return _with_occupant(
                seating, event.seat, occupant and occupant._replace(resigned=True)
            )
        case pb.PlayerRemoved() if event.HasField("seat"):
            occupant = seating.seats[event.seat]
            return _with_occupant(
                seating, event.seat, occupant and occupant._replace(resigned=True, removed=True)
            )
        case pb.GameFinished():
            return seating._replace(status=GAME_STATUS_FINISHED, result=event.result)
    return seating


def _with_occupant(seating: Seating, seat: int, occupant: Occupant | None) -> Seating:
    return seating._replace(seats=(*seating.seats[:seat], occupant, *seating.seats[seat + 1 :]))
