"""Decides the commands that put somebody out of a game against their will."""

from rapsheet.domain.locales import text
from rapsheet.domain.refusal import NotNow
from rapsheet.domain.table import guards, results
from rapsheet.domain.table.flow import play_on_without
from rapsheet.domain.table.lobby.seats import needed_players, start_without
from rapsheet.domain.table.recorder import Recorder
from rapsheet.domain.table.state import SERVER
from rapsheet.v1 import table_pb2 as pb


def kick_player(recorder: Recorder, actor: str, command: pb.KickPlayer) -> None:
    """Removes a player before the start, for good. Only the server can remove the host."""
    table, player_id = recorder.table, command.player_id
    if actor != SERVER:
        guards.require_host(table, actor, text("remove a player"))
    guards.require_open(table, text("its players stay"))
    if player_id not in needed_players(table):
        raise NotNow("NOT_AT_TABLE", text("That player is not at this table."))
    if player_id == actor:
        raise NotNow("NOT_ALLOWED", text("You are the host; leave your seat, or cancel the game."))
    recorder.add([pb.PlayerKicked(player_id=player_id, seat=table.seat_for(player_id))])
    start_without(recorder, player_id, results.PLAYER_KICKED)


def forfeit_seat(recorder: Recorder, actor: str, command: pb.ForfeitSeat) -> None:
    table = recorder.table
    guards.require_server(actor)
    guards.require_running(table)
    seat = table.seat_of(command.player_id) if command.player_id else command.seat
    if seat is None:
        raise NotNow("NOT_AT_TABLE", text("That player is not at this table."))
    guards.require_in_play(table, seat)
    recorder.add([pb.SeatForfeited(seat=seat, note=command.note)])
    play_on_without(recorder, seat, "forfeited")
