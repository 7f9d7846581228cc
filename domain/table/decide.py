"""Decides a command: a table command such as `Join`, or a move, which goes to the game's rules."""

from collections.abc import Callable
from typing import Any

from google.protobuf.message import Message

from rapsheet.domain.dice import SEED_BYTES
from rapsheet.domain.locales import text
from rapsheet.domain.messages import by_url
from rapsheet.domain.refusal import Invalid, NotNow
from rapsheet.domain.table import results
from rapsheet.domain.table.arrangement import no_show_result
from rapsheet.domain.table.flow import finish, play_on_without, proceed, start_if_full
from rapsheet.domain.table.guards import (
    occupant_of,
    require_bot,
    require_host,
    require_open,
    require_playing,
    require_running,
    require_seat,
    require_server,
    require_time_left,
    require_unfinished,
)
from rapsheet.domain.table.recorder import Commit, Recorder
from rapsheet.domain.table.removal import needed_players, remove_player
from rapsheet.domain.table.stand_ins import replace_seat, require_no_autopilot, set_autopilot
from rapsheet.domain.table.state import SERVER, TableState
from rapsheet.domain.table.takebacks import answer_takeback, request_takeback
from rapsheet.domain.table.timeouts import give_back_time, time_out
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.game_pb2 import GAME_STATUS_OPEN, Result


def decide(table: TableState, actor: str, command: Message, now: int) -> Commit:
    """The events that follow from a command, up to the next decision. Raises a `Refusal`.

    `actor` is a player's id, or `SERVER` for what bots, timers and admins do.
    `now` is in Unix milliseconds.
    """
    recorder = Recorder(table, actor, command, now)
    _HANDLERS.get(type(command), _move)(recorder, actor, command)
    return recorder.commit()


def _join(recorder: Recorder, actor: str, command: pb.Join) -> None:
    table = recorder.table
    if len(command.client_seed) not in (0, SEED_BYTES):
        raise Invalid("BAD_CLIENT_SEED", f"Give a client_seed of {SEED_BYTES} bytes, or none.")
    if actor == SERVER or (table.config.created.scenario and not table.seating.arranged):
        require_host(table, actor, text("join a campaign game"))
    require_unfinished(table)
    if (seat := table.seat_of(actor)) is not None:
        raise NotNow(
            "ALREADY_SEATED",
            text("You already hold seat {seat} of this game.", seat=seat),
            seat=seat,
        )
    seat = _seat_to_join(table, actor)
    recorder.add([pb.PlayerJoined(seat=seat, player_id=actor, client_seed=command.client_seed)])
    start_if_full(recorder)


def _add_bot(recorder: Recorder, actor: str, command: pb.AddBot) -> None:
    table = recorder.table
    require_host(table, actor, text("add a bot"))
    require_bot(table.rules, command.bot)
    require_unfinished(table)
    if table.seating.terms and table.seating.terms.rated:
        raise NotNow("NOT_ALLOWED", text("A rated game is between people, so it takes no bot."))
    seat = _free_seat(table)
    if table.config.created.scenario:
        raise NotNow("TABLE_FULL", text("The free seat of a campaign game is yours: join it."))
    recorder.add([pb.BotAdded(seat=seat, bot=command.bot)])
    start_if_full(recorder)


def _remove_bot(recorder: Recorder, actor: str, command: pb.RemoveBot) -> None:
    table, seat = recorder.table, command.seat
    require_host(table, actor, text("remove a bot"))
    require_open(table, text("its bots stay"))
    if not ((occupant := occupant_of(table, seat)) and occupant.bot):
        raise NotNow("NOT_A_BOT", text("Seat {seat} has no bot.", seat=seat), seat=seat)
    if table.config.created.scenario:
        raise NotNow("NOT_ALLOWED", text("The bots of a campaign game are part of its scenario."))
    # Witnesses of release 0.1 know only `PlayerLeft` as freeing a seat.
    recorder.add([pb.BotRemoved(seat=seat), pb.PlayerLeft(seat=seat)])


def _leave(recorder: Recorder, actor: str, _: pb.Leave) -> None:
    seat = require_seat(recorder.table, actor)
    require_open(recorder.table, text("resign instead"))
    recorder.add([pb.PlayerLeft(seat=seat)])


def _start(recorder: Recorder, actor: str, _: pb.Start) -> None:
    table = recorder.table
    require_host(table, actor, text("start the game"))
    require_open(table, text("there is no need to start it"))
    taken = sum(occupant is not None for occupant in table.seating.seats)
    needed = len(table.seating.seats) if table.config.created.scenario else table.rules.min_seats
    if taken < needed:
        message = text(
            "This game needs {needed} seats taken and has {taken}; wait, or add a bot.",
            needed=needed,
            taken=taken,
        )
        raise NotNow("TOO_FEW_PLAYERS", message)
    recorder.add([pb.GameStarted(seat_count=taken)])
    proceed(recorder)


def _cancel(recorder: Recorder, actor: str, _: pb.Cancel) -> None:
    require_host(recorder.table, actor, text("cancel the game"))
    require_open(recorder.table, text("resign instead"))
    finish(recorder, Result(reason="cancelled", description=results.CANCELLED))


def _move(recorder: Recorder, actor: str, move: Message) -> None:
    """Passes a move to the rules, if it comes from a seat that must decide or the server's bot."""
    table = recorder.table
    if actor == SERVER:
        require_running(table)
        if (seat := table.bot_seat) is None:
            raise NotNow("NOT_YOUR_TURN", "The server moves only for bots.")
    else:
        seat = require_playing(table, actor)
        if seat != (waiting := table.waiting_for) and seat not in table.deciding:
            message = text("It is not your turn; wait until seat {seat} has decided.", seat=waiting)
            raise NotNow("NOT_YOUR_TURN", message, waiting_for=waiting)
        if table.turns:
            require_no_autopilot(table, seat)
            require_time_left(table, [seat], recorder.time)
    recorder.add(table.rules.decide(table.state, seat, move, recorder))
    proceed(recorder)


def _resign(recorder: Recorder, actor: str, _: pb.Resign) -> None:
    seat = require_playing(recorder.table, actor)
    recorder.add([pb.SeatResigned(seat=seat)])
    play_on_without(recorder, seat, "resigned")


def _expire(recorder: Recorder, actor: str, _: pb.Expire) -> None:
    require_server(actor)
    table = recorder.table
    require_unfinished(table)
    if table.seating.arranged and table.seating.status == GAME_STATUS_OPEN:
        finish(recorder, no_show_result(table))
    else:
        finish(recorder, Result(reason="expired", description=results.IDLE))


def _remove_player(recorder: Recorder, actor: str, command: pb.RemovePlayer) -> None:
    require_server(actor)
    if command.player_id not in needed_players(recorder.table):
        raise NotNow("NOT_DUE", "The game does not wait for that player.")
    remove_player(recorder, command.player_id)


def _void(recorder: Recorder, actor: str, command: pb.Void) -> None:
    require_server(actor)
    require_unfinished(recorder.table)
    note = command.note
    description = results.VOIDED_WITH_NOTE.format(note=note) if note else results.VOIDED
    finish(recorder, Result(reason="voided", description=description))


def _note_rollback(recorder: Recorder, actor: str, _: pb.NoteRollback) -> None:
    require_server(actor)
    require_unfinished(recorder.table)
    recorder.add([pb.RollbackNoted()])


def _seat_to_join(table: TableState, actor: str) -> int:
    if not table.seating.arranged:
        return _free_seat(table)
    if (seat := table.seat_for(actor)) is None:
        message = text(
            "Every seat is reserved for somebody else; watch this game, or join another."
        )
        raise NotNow("SEATS_RESERVED", message)
    return seat


def _free_seat(table: TableState) -> int:
    if None not in table.seating.seats:
        raise NotNow("TABLE_FULL", text("Every seat is taken; watch this game, or create another."))
    return table.seating.seats.index(None)


_HANDLERS: dict[type[Message], Callable[[Recorder, str, Any], None]] = {
    pb.Join: _join,
    pb.AddBot: _add_bot,
    pb.RemoveBot: _remove_bot,
    pb.Leave: _leave,
    pb.Start: _start,
    pb.Cancel: _cancel,
    pb.Resign: _resign,
    pb.TimeOut: time_out,
    pb.TimeOutAndDraw: time_out,
    pb.GiveBackTime: give_back_time,
    pb.Expire: _expire,
    pb.Void: _void,
    pb.NoteRollback: _note_rollback,
    pb.RemovePlayer: _remove_player,
    pb.SetAutopilot: set_autopilot,
    pb.ReplaceSeat: replace_seat,
    pb.RequestTakeback: request_takeback,
    pb.AnswerTakeback: answer_takeback,
}
TABLE_COMMANDS = by_url(_HANDLERS)
