"""Tables and events as the API's messages, showing a reader only what is theirs to see."""

from collections.abc import Mapping
from typing import Any

from google.protobuf.message import Message
from google.protobuf.timestamp_pb2 import Timestamp

from rapsheet.domain.messages import pack
from rapsheet.domain.rules import Rules, Sight
from rapsheet.domain.table.entry import Entry, redact
from rapsheet.domain.table.state import Table
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.game_pb2 import GAME_STATUS_OPEN, Event, Game, GameSummary, Seat


def timestamp(unix_millis: int) -> Timestamp:
    return Timestamp(seconds=unix_millis // 1000, nanos=unix_millis % 1000 * 1_000_000)


def show_event(entry: Entry, rules: Rules[Any], sight: Sight) -> Event:
    record, envelope, payload = redact(entry, sight)
    return Event(
        version=envelope.version,
        hash=record.hash,
        payload=pack(payload) if record.hidden else envelope.payload,
        description=describe(payload, rules),
        time=timestamp(envelope.unix_millis),
        public_bytes=record.public,
        hidden_parts=record.hidden,
    )


def show_game(table: Table, player_id: str, sight: Sight, names: Mapping[str, str]) -> Game:
    created, seating = table.charter.created, table.seating
    seat, waiting_for = table.seat_of(player_id), table.waiting_for
    game = Game(
        id=table.id,
        status=seating.status,
        version=table.version,
        head_hash=table.head_hash,
        waiting_for=[] if waiting_for is None else [waiting_for],
        result=seating.result,
        game_type=created.game_type,
        host=created.host,
        seat_count=len(seating.seats),
        seats=_seats(table, names),
        your_seat=seat,
        private=created.private,
        scenario=created.scenario,
    )
    if table.state is not None:
        game.view.CopyFrom(pack(table.rules.view(table.state, sight)))
    if seat is not None and seat == waiting_for:
        game.legal_moves.extend([offer.listed for offer in table.rules.legal_moves(table.state)])
    if created.move_timeout_millis:
        game.move_timeout.FromMilliseconds(created.move_timeout_millis)
    if (deadline := table.deadline) is not None:
        game.deadline.FromMilliseconds(deadline)
    if created.private and seating.status == GAME_STATUS_OPEN and takes_part(table, player_id):
        game.invite_code = table.charter.seed.invite_code()
    return game


def summarise(table: Table) -> GameSummary:
    created, waiting_for = table.charter.created, table.waiting_for
    return GameSummary(
        id=table.id,
        status=table.seating.status,
        result=table.seating.result,
        game_type=created.game_type,
        host=created.host,
        seat_count=len(table.seating.seats),
        seats=_seats(table, {}),
        waiting_for=[] if waiting_for is None else [waiting_for],
        private=created.private,
        scenario=created.scenario,
        create_time=timestamp(table.charter.created_at),
    )


def takes_part(table: Table, player_id: str) -> bool:
    return player_id == table.charter.created.host or table.seat_of(player_id) is not None


def describe(event: Message, rules: Rules[Any]) -> str:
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
        case pb.GameFinished():
            return event.result.description
    return rules.describe(event)


def _seats(table: Table, names: Mapping[str, str]) -> list[Seat]:
    return [
        Seat(
            seat=seat,
            player_id=occupant.player_id,
            bot=occupant.bot,
            display_name=names.get(occupant.player_id, ""),
            resigned=occupant.resigned,
        )
        for seat, occupant in enumerate(table.seating.seats)
        if occupant
    ]
