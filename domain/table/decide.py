"""Decides a command: a table command such as `Join`, or a move, which goes to the game's rules."""

from collections.abc import Callable
from typing import Any

from google.protobuf.message import Message

from rapsheet.domain.locales import text
from rapsheet.domain.messages import by_url
from rapsheet.domain.refusal import NotNow
from rapsheet.domain.table import results
from rapsheet.domain.table.agreements import gifts, pauses, proposals, takebacks
from rapsheet.domain.table.flow import finish, play_on_without, proceed
from rapsheet.domain.table.guards import (
    require_not_paused,
    require_playing,
    require_running,
    require_server,
    require_time_left,
    require_unfinished,
)
from rapsheet.domain.table.lobby import declining, seats
from rapsheet.domain.table.lobby.stand_ins import replace_seat, require_no_autopilot, set_autopilot
from rapsheet.domain.table.moderation import forfeit_seat, kick_player
from rapsheet.domain.table.recorder import Commit, Recorder
from rapsheet.domain.table.results import no_show_result
from rapsheet.domain.table.state import SERVER, TableState
from rapsheet.domain.table.time.timeouts import give_back_time, time_out, time_out_and_abort
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.game_pb2 import GAME_STATUS_OPEN, Result


def decide(
    table: TableState,
    actor: str,
    command: Message,
    now: int,
    new_recorder: Callable[..., Recorder] = Recorder,
) -> Commit:
    """The events that follow from a command, up to the next decision. Raises a `Refusal`.

    `actor` is a player's id, or `SERVER` for what bots, timers and admins do.
    `now` is in Unix milliseconds. Only a test that scripts its draws gives `new_recorder`.
    """
    recorder = new_recorder(table, actor, command, now)
    _HANDLERS.get(type(command), _move)(recorder, actor, command)
    return recorder.commit()


def _move(recorder: Recorder, actor: str, move: Message) -> None:
    """Passes a move to the rules, if it comes from a seat that must decide or the server's bot."""
    table = recorder.table
    if actor == SERVER:
        require_running(table)
        if (seat := table.bot_seat) is None:
            require_not_paused(table)
            raise NotNow("NOT_YOUR_TURN", "The server moves only for bots.")
    else:
        seat = require_playing(table, actor)
        if seat not in table.deciding:
            require_not_paused(table)
            waiting = table.waiting_for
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


_HANDLERS: dict[type[Message], Callable[[Recorder, str, Any], None]] = {
    pb.Join: seats.join,
    pb.AddBot: seats.add_bot,
    pb.RemoveBot: seats.remove_bot,
    pb.Leave: seats.leave,
    pb.Decline: declining.decline,
    pb.Withdraw: declining.withdraw,
    pb.Start: seats.start,
    pb.Cancel: seats.cancel,
    pb.Resign: _resign,
    pb.TimeOut: time_out,
    pb.TimeOutAndDraw: time_out,
    pb.TimeOutAndAbort: time_out_and_abort,
    pb.GiveBackTime: give_back_time,
    pb.Expire: _expire,
    pb.Void: _void,
    pb.NoteRollback: _note_rollback,
    pb.RemovePlayer: seats.remove_player,
    pb.KickPlayer: kick_player,
    pb.ForfeitSeat: forfeit_seat,
    pb.SetAutopilot: set_autopilot,
    pb.ReplaceSeat: replace_seat,
    pb.RequestTakeback: takebacks.request_takeback,
    pb.AnswerTakeback: takebacks.answer_takeback,
    pb.GrantTakeback: takebacks.grant_takeback,
    pb.Propose: proposals.propose,
    pb.AnswerProposal: proposals.answer_proposal,
    pb.Resume: pauses.resume,
    pb.EndPause: pauses.end_pause,
    pb.GiveTime: gifts.give_time,
}
TABLE_COMMANDS = by_url(_HANDLERS)
