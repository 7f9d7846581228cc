"""Folds events into a `TableState`. Every reader, and the `Recorder`, goes through `Fold`."""

from collections.abc import Iterable, Iterator, Sized

from google.protobuf.message import DecodeError, Message
from msgspec.structs import replace

from rapsheet.domain.catalog import TABLE_EVENT_TYPES, TABLE_EVENTS, Catalog, GameType
from rapsheet.domain.chain import NO_HASH
from rapsheet.domain.dice import Seed
from rapsheet.domain.refusal import Unreadable
from rapsheet.domain.table.entry import Entry, Record, parse, read_entry
from rapsheet.domain.table.first_round import FirstRound
from rapsheet.domain.table.seating import evolve_seating
from rapsheet.domain.table.state import NO_COMMAND, DrawCounts, GameConfig, Seating, TableState
from rapsheet.domain.table.time.tracking import begin_turns, needs_turns, turns_after
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.envelope_pb2 import Envelope
from rapsheet.v1.game_pb2 import GAME_STATUS_RUNNING

# Any other event that a player causes resets their count of timeouts in a row.
KEEPS_TIMEOUTS = (
    pb.AutopilotSet,
    pb.TakebackRequested,
    pb.TakebackAnswered,
    pb.TakenBack,
    pb.TimeRenewed,
    pb.Proposed,
    pb.ProposalAnswered,
    pb.Paused,
    pb.ResumeRequested,
    pb.Resumed,
    pb.TimeGiven,
)
# A game without `Turns` gets them at one of these, so that its running deadline stays as it is.
NEED_TURNS = pb.PlayerRemoved, pb.SeatForfeited, pb.SeatReplaced, pb.Proposed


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


def read_created(first: Record) -> tuple[pb.GameCreated, int]:
    """Parses a log's first event, which needs no rules: its payload, and its time."""
    _, envelope, created = read_entry(first, TABLE_EVENTS)
    if not isinstance(created, pb.GameCreated):
        raise Unreadable("a log that does not begin with GameCreated")
    return created, envelope.unix_millis


def read_opening(catalog: Catalog, first: Record) -> tuple[GameType, pb.GameCreated, int]:
    """The game type that a log's first event pins, that event's payload, and its time."""
    created, time = read_created(first)
    return catalog.pinned(created.game_type, created.rules_version), created, time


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


def fold(table: TableState, records: Iterable[Record]) -> TableState:
    """The table after these stored events. Raises `Unreadable` for a damaged one."""
    folding, types, head_hash = Fold(table), table.config.game_type.events, table.head_hash
    for public, hidden, head_hash in records:  # noqa: B007
        envelope, payload = parse(public, hidden, types)
        folding.add(envelope, payload, hidden)
    return folding.table(head_hash)


def evolve(table: TableState, entry: Entry) -> TableState:
    """The table after one event that has been parsed already."""
    folding = Fold(table)
    folding.add(entry.envelope, entry.payload, entry.record.hidden)
    return folding.table(entry.record.hash)


class Fold:
    """The fields of a `TableState`, which events change in place.

    Making a new table after each event would cost about as much as the game's own `evolve`.
    """

    def __init__(self, table: TableState) -> None:
        self.config, self.seating, self.draws = table.config, table.seating, table.draws
        self.state, self.version, self.time = table.state, table.version, table.time
        self.at_command_end, self.turns, self.command = (
            table.at_command_end,
            table.turns,
            table.command,
        )
        self.first_round, self.rules = table.first_round, self.config.game_type.rules

    def table(self, head_hash: bytes = NO_HASH) -> TableState:
        return TableState(
            self.config,
            self.seating,
            self.draws,
            self.state,
            self.version,
            head_hash,
            self.time,
            self.at_command_end,
            self.ask_who_decides() if self.at_command_end and not self.seating.pause else (),
            self.turns,
            self.command,
            self.first_round,
        )

    def add(self, envelope: Envelope, payload: Message, hidden: Sized) -> None:
        version = self.version + 1
        if envelope.version != version:
            raise Unreadable(f"a log that holds event {envelope.version} in place of {version}")
        if self.seating.timeouts and envelope.actor and not isinstance(payload, KEEPS_TIMEOUTS):
            self._reset_timeouts(envelope.actor)
        if self.first_round and self.at_command_end:
            self._follow_first_round(self.first_round, envelope.actor, payload)
        if type(payload) in TABLE_EVENT_TYPES:
            self._add_table_event(payload, version)
        else:
            self.state = self.rules.evolve(self.state, payload)
        if hidden or "draw" in envelope or envelope.hidden_draws:
            self._count_draws(envelope, payload)
        self.version, self.time, self.at_command_end = version, envelope.unix_millis, False
        if envelope.ends_command:
            self.end_command(envelope)

    def end_command(self, last: Envelope) -> None:
        """Finishes a command. The `Recorder` calls it once it knows which event was the last."""
        self.at_command_end = True
        if self.turns:
            self.turns = turns_after(
                self.turns, self.command, last, self.seating, self.state, self.ask_who_decides()
            )
            self.command = NO_COMMAND

    def ask_who_decides(self) -> tuple[int, ...]:
        """The seats that must decide. Call it only when the rules' `proceed` has nothing left."""
        if self.seating.status != GAME_STATUS_RUNNING or not self.config.game_type.installed:
            return ()
        if self.seating.simultaneous:
            return tuple(sorted(self.rules.deciding_seats(self.state)))
        return (self.rules.waiting_for(self.state),)

    def _reset_timeouts(self, actor: str) -> None:
        seat, seating = self.table().seat_of(actor), self.seating
        self.seating = replace(seating, timeouts=tuple(s for s in seating.timeouts if s != seat))

    def _follow_first_round(self, first_round: FirstRound, actor: str, first: Message) -> None:
        """Notes whose move a command is, if it is one. A timeout counts as a move."""
        table = self.table()
        if type(first) not in TABLE_EVENT_TYPES:
            seat = table.seat_of(actor) if actor else table.bot_seat
        else:
            seat = first.seat if isinstance(first, pb.TurnTimedOut | pb.ClockExpired) else None
        if seat is not None:
            self.first_round = first_round.after_move(seat, table.deciding)

    def _add_table_event(self, event: Message, version: int) -> None:
        before = self.table()
        self.seating = evolve_seating(self.seating, event)
        if not self.config.game_type.installed:  # an outline has no position and no turns
            return
        match event:
            case pb.GameStarted():
                self.state = self.rules.initial(before.setup._replace(seat_count=event.seat_count))
                self.turns = begin_turns(before) if needs_turns(self.seating.terms) else None
                self.first_round = FirstRound(frozenset(range(event.seat_count)))
            case _ if isinstance(event, NEED_TURNS) and before.deciding and not self.turns:
                self.turns = begin_turns(before)
            case pb.TakenBack():
                decision = self.turns.last_decisions.get(event.seat) if self.turns else None
                if decision is None or decision.version != event.to_version:
                    raise Unreadable("a takeback to a version that is not the seat's last decision")
                self.state = decision.state
        if self.turns:
            events = {**self.command.table_events, version: event}
            self.command = replace(self.command, table_events=events)

    def _count_draws(self, envelope: Envelope, payload: Message) -> None:
        public, hidden, audiences = "draw" in envelope, envelope.hidden_draws, envelope.audiences
        self.draws = DrawCounts(
            self.draws.public_draws + public,
            self.draws.hidden_draws + hidden,
            self.draws.seats_with_secrets.union(*[each.seats for each in audiences]),
        )
        if self.turns and (public or hidden) and type(payload) is not pb.DefaultMoveDrawn:
            self.command = replace(self.command, drew=True)
        if self.turns and audiences:
            self.command = replace(self.command, had_secret=True)
