"""Turns tables and events into API messages, without the secrets that the reader may not see."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from google.protobuf.message import Message
from google.protobuf.timestamp_pb2 import Timestamp

from rapsheet.domain.catalog import TABLE_EVENT_TYPES
from rapsheet.domain.messages import pack, pack_into
from rapsheet.domain.rules import Rules, Sight
from rapsheet.domain.table.entry import Entry, redact
from rapsheet.domain.table.present_terms import (
    add_choices,
    add_terms,
    add_turns,
    describe_terms,
    spell_millis,
)
from rapsheet.domain.table.state import Occupant, TableState
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.game_pb2 import GAME_STATUS_OPEN, ON_EXPIRY_FORFEIT, Event, Game, GameSummary


def show_event(entry: Entry, rules: Rules[Any], sight: Sight) -> Event:
    """The `Event` message for a reader with this sight."""
    record, envelope, payload = redact(entry, sight)
    event = Event(
        version=envelope.version,
        hash=record.hash,
        payload=pack(payload) if record.hidden else envelope.payload,
        description=describe(payload, rules),
        time=_timestamp(envelope.unix_millis),
        public_bytes=record.public,
    )
    if record.hidden:
        event.hidden_parts.extend(record.hidden)
    return event


def show_game(table: TableState, player_id: str, sight: Sight, names: Mapping[str, str]) -> Game:
    """The `Game` message for one player. `names` maps player ids to display names."""
    game = show_table(table, sight, names)
    add_own(game, table, player_id)
    return game


def show_table(table: TableState, sight: Sight, names: Mapping[str, str]) -> Game:
    """The part of a `Game` that is the same for all readers with this sight, so can be shared."""
    created, seating = table.config.created, table.seating
    game = Game.FromString(_encoded_seats(seating.seats, tuple(names.items())))
    game.id = table.id
    game.status = seating.status
    game.version = table.version
    game.head_hash = table.head_hash
    game.game_type = created.game_type
    game.host = created.host
    game.private = created.private
    game.scenario = created.scenario
    if (waiting_for := table.waiting_for) is not None:
        game.waiting_for.append(waiting_for)
    if seating.result is not None:
        game.result.CopyFrom(seating.result)
    if table.state is not None:
        pack_into(game.view, table.rules.view(table.state, sight))
    if created.move_timeout_millis:
        game.move_timeout.FromMilliseconds(created.move_timeout_millis)
    if (deadline := table.deadline) is not None:
        game.deadline.FromMilliseconds(deadline)
    if seating.labels:
        game.labels.update(seating.labels)
    if seating.terms or table.turns or seating.timeouts:
        add_turns(game, table)
    return game


def add_own(game: Game, table: TableState, player_id: str) -> None:
    """Adds the fields that depend on the reader: their seat, legal moves and invite code."""
    if (seat := table.seat_of(player_id)) is not None:
        add_seat(game, table, seat)
    if game.private and takes_invitations(table) and takes_part(table, player_id):
        game.invite_code = table.config.seed.invite_code()


def add_seat(game: Game, table: TableState, seat: int) -> None:
    """Adds `your_seat`, and the legal moves if that seat must decide."""
    game.your_seat = seat
    if table.turns:
        add_choices(game, table, seat)
    elif seat == table.waiting_for:
        offers = table.rules.legal_moves(table.state)
        game.MergeFromString(b"".join([offer.encoded for offer in offers]))


def takes_invitations(table: TableState) -> bool:
    return table.seating.status == GAME_STATUS_OPEN and not table.seating.arranged


def summarise(table: TableState) -> GameSummary:
    """The `GameSummary` for feeds and lists. It holds no secret and no display name."""
    created, waiting_for, deadline = table.config.created, table.waiting_for, table.deadline
    summary = GameSummary(
        id=table.id,
        status=table.seating.status,
        result=table.seating.result,
        game_type=created.game_type,
        host=created.host,
        seat_count=len(table.seating.seats),
        seats=Game.FromString(_encoded_seats(table.seating.seats, ())).seats,
        waiting_for=[] if waiting_for is None else [waiting_for],
        private=created.private,
        scenario=created.scenario,
        create_time=_timestamp(table.config.created_at),
        labels=dict(table.seating.labels),
        deadline=None if deadline is None else _timestamp(deadline),
        finish_time=_timestamp(table.time) if table.finished else None,
    )
    if table.seating.terms or table.turns:
        add_terms(summary, table)
    return summary


def takes_part(table: TableState, player_id: str) -> bool:
    """Whether the player is the host, holds a seat or has one reserved."""
    is_host = bool(player_id) and player_id == table.config.created.host
    return is_host or table.seat_for(player_id) is not None


def describe(event: Message, rules: Rules[Any]) -> str:
    """One English sentence for a table event or an event of the game's own."""
    if type(event) not in TABLE_EVENT_TYPES:
        return rules.describe(event)
    match event:
        case pb.GameCreated():
            return f"A game of {rules.title} for {event.seat_count} is created."
        case pb.PlayerJoined():
            return f"Seat {event.seat} joins the game."
        case pb.PlayerLeft():
            return f"Seat {event.seat} leaves the game."
        case pb.BotAdded():
            return f"Seat {event.seat} joins as a {event.bot} bot."
        case pb.GameStarted():
            return f"The game starts with {event.seat_count} players."
        case pb.TurnTimedOut():
            return f"Seat {event.seat} runs out of time."
        case pb.SeatResigned():
            return f"Seat {event.seat} resigns."
        case pb.SeatsReserved():
            return "The seats are reserved."
        case pb.LabelsAttached():
            return "The game is labelled."  # a label's text could pass for a seat's name
        case pb.PlayerRemoved() if event.HasField("seat"):
            return f"Seat {event.seat} is removed, as the account was deleted."
        case pb.PlayerRemoved():
            return "The host's account was deleted."
        case pb.TermsSet():
            return describe_terms(event)
        case pb.BotRemoved():
            return f"The host removes the bot from seat {event.seat}."
        case pb.ClockExpired() if event.on_expiry == ON_EXPIRY_FORFEIT:
            return f"Seat {event.seat} runs out of time, and forfeits."
        case pb.ClockExpired():
            return f"Seat {event.seat} runs out of time."
        case pb.TimeGivenBack():
            return f"The clocks get back {spell_millis(event.millis)} that an outage took."
        case pb.AutopilotSet() if event.bot:
            return f"A {event.bot} bot plays for seat {event.seat}."
        case pb.AutopilotSet():
            return f"Seat {event.seat} takes over from the bot."
        case pb.SeatReplaced():
            holder = f"a {event.bot} bot" if event.bot else "another player"
            return f"An operator replaces seat {event.seat} with {holder}."
        case pb.TakebackRequested():
            return f"Seat {event.seat} asks to take a move back."
        case pb.TakebackAnswered():
            return f"Seat {event.seat} {'agrees to' if event.accept else 'declines'} the takeback."
        case pb.TakenBack():
            return f"Seat {event.seat} takes a move back: play returns to event {event.to_version}."
    assert isinstance(event, pb.GameFinished)
    return event.result.description


@lru_cache(maxsize=8192)
def _encoded_seats(seats: tuple[Occupant | None, ...], names: tuple[tuple[str, str], ...]) -> bytes:
    """A serialised `Game` with only its seats. Cached: every move sends them, few change them."""
    game = Game(seat_count=len(seats))
    for seat, occupant in enumerate(seats):
        if occupant:
            game.seats.add(
                seat=seat,
                player_id=occupant.player_id,
                bot=occupant.bot,
                display_name=dict(names).get(occupant.player_id, ""),
                resigned=occupant.resigned and not (occupant.removed or occupant.timed_out),
                timed_out=occupant.timed_out,
                autopilot=occupant.autopilot,
                removed=occupant.removed,
                reserved=occupant.reserved,
            )
    return game.SerializeToString()


@lru_cache(maxsize=64)
def _timestamp(unix_millis: int) -> Timestamp:
    return Timestamp(seconds=unix_millis // 1000, nanos=unix_millis % 1000 * 1_000_000)
