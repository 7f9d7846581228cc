"""Decides who plays in a player's stead: their autopilot, or whoever an admin gives the seat to."""

from rapsheet.domain.locales import text
from rapsheet.domain.refusal import Invalid, NotNow
from rapsheet.domain.table import guards
from rapsheet.domain.table.recorder import Recorder
from rapsheet.domain.table.state import TableState
from rapsheet.v1 import table_pb2 as pb


def set_autopilot(recorder: Recorder, actor: str, command: pb.SetAutopilot) -> None:
    """Switches an autopilot on or off. Off is always allowed, also after a clock has run out."""
    table = recorder.table
    seat = guards.require_playing(table, actor)
    if command.bot:
        if not (table.seating.terms and table.seating.terms.allow_autopilot):
            raise NotNow("NOT_ALLOWED", text("This game was created without allow_autopilot."))
        guards.require_request_left(table, seat)
        guards.require_bot(table.rules, command.bot)
        guards.require_time_left(table, [seat], recorder.time)
    elif not table.autopilot_of(seat):
        raise NotNow("NO_AUTOPILOT", text("No bot plays for you, so the seat is yours already."))
    recorder.add([pb.AutopilotSet(seat=seat, bot=command.bot)])


def require_no_autopilot(table: TableState, seat: int) -> None:
    if table.autopilot_of(seat):
        message = text("A bot plays for you; take the seat back with SetAutopilot first.")
        raise NotNow("ON_AUTOPILOT", message)


def replace_seat(recorder: Recorder, actor: str, command: pb.ReplaceSeat) -> None:
    table, seat, player_id = recorder.table, command.seat, command.player_id
    guards.require_server(actor)
    if bool(player_id) == bool(command.bot):
        raise Invalid("MISSING_FIELD", "Give either a player_id or a bot.", field="player_id")
    if command.bot:
        guards.require_bot(table.rules, command.bot)
    guards.require_in_play(table, seat)
    if (held := table.seat_of(player_id)) is not None:
        raise NotNow("ALREADY_SEATED", f"That player holds seat {held} of this game.", seat=held)
    for held, former in table.seating.former_holders:
        if former == player_id and held != seat:
            message = f"That player has held seat {held}, and knows its secrets; choose another."
            raise NotNow("HELD_ANOTHER_SEAT", message, seat=held)
    recorder.add([pb.SeatReplaced(seat=seat, player_id=player_id, bot=command.bot)])
