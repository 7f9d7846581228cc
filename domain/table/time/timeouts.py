"""Decides what happens when a deadline has passed, and gives back the time of an outage."""

from rapsheet.domain.refusal import NotNow
from rapsheet.domain.table.flow import finish, play_on_without, proceed
from rapsheet.domain.table.guards import require_running, require_server
from rapsheet.domain.table.recorder import Recorder
from rapsheet.domain.table.results import FIRST_MOVE_MISSED, no_show_result
from rapsheet.domain.table.state import TableState
from rapsheet.domain.table.time.clock import Change
from rapsheet.domain.table.time.default_moves import moves_to_draw_from
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.game_pb2 import (
    GAME_STATUS_OPEN,
    ON_EXPIRY_BOT,
    ON_EXPIRY_DEFAULT_MOVES,
    ON_EXPIRY_FORFEIT,
    Clock,
    Result,
)

TIMEOUTS_TO_RESIGN = 3  # how many `move_timeout`s in a row resign a seat
# Without these two limits, default moves alone could play a game for ever.
EXPIRIES_TO_FORFEIT = 1000  # how many clock expiries in a row forfeit
DEFAULT_MOVES_AT_ONCE = 50  # a longer turn continues at the next timeout


def timeout_command(table: TableState) -> pb.TimeOut | pb.TimeOutAndDraw | pb.TimeOutAndAbort:
    """The command that the server sends once the deadline has passed.

    `TimeOutAndDraw` draws a sealed default move in secret, and `TimeOutAndAbort` aborts. `TimeOut`
    does neither, and must stay that way for stored logs to verify.
    """
    if _absent_seats(table):
        return pb.TimeOutAndAbort()
    moves = table.deciding and (not table.clock or table.clock.on_expiry == ON_EXPIRY_DEFAULT_MOVES)
    may_draw = moves and not table.config.game_type.names_default_move
    return pb.TimeOutAndDraw() if may_draw else pb.TimeOut()


def time_out(recorder: Recorder, actor: str, command: pb.TimeOut | pb.TimeOutAndDraw) -> None:
    """Acts on the seat whose deadline passed first, or on the lowest of several.

    Before the start, the deadline is that of the reserved seats, and the game expires.
    """
    table = recorder.table
    _require_due(recorder, actor)
    if table.seating.status == GAME_STATUS_OPEN:
        finish(recorder, no_show_result(table))
        return
    late = _late_seats(table)
    seat, may_draw = late[0], isinstance(command, pb.TimeOutAndDraw)
    if _is_last_timeout(table, seat):
        # If all remaining seats time out together, remove them all, so that none of them wins.
        all_out = [each for each in late if _is_last_timeout(table, each)] == table.in_play
        _put_out(recorder, late if all_out else [seat])
    elif table.clock:
        _expire_clock(recorder, seat, table.clock, may_draw)
    else:
        recorder.add([pb.TurnTimedOut(seat=seat)])
        _make_default_move(recorder, seat, may_draw)


def time_out_and_abort(recorder: Recorder, actor: str, _: pb.TimeOutAndAbort) -> None:
    _require_due(recorder, actor)
    if not (absent := _absent_seats(recorder.table)):
        raise NotNow("NOT_DUE", "No clock has run out on a first move.")
    recorder.add([pb.FirstMoveMissed(seat=seat) for seat in absent])
    finish(recorder, Result(reason="aborted", description=FIRST_MOVE_MISSED, absent_seats=absent))


def give_back_time(recorder: Recorder, actor: str, command: pb.GiveBackTime) -> None:
    """Gives an outage's time back to the clocks: at most the time since the last event."""
    table = recorder.table
    require_server(actor)
    require_running(table)
    if not (table.clock and 0 < command.millis <= recorder.time - table.time):
        raise NotNow("NOT_DUE", "No clock has lost that much time.")
    recorder.add([pb.TimeGivenBack(millis=command.millis)])


def _require_due(recorder: Recorder, actor: str) -> None:
    require_server(actor)
    if (deadline := recorder.table.deadline) is None or recorder.time < deadline:
        raise NotNow("NOT_DUE", "No deadline has passed.")


def _late_seats(table: TableState) -> list[int]:
    """The seats whose deadline is the first."""
    deadline = table.deadline
    return [seat for seat in table.deciding if table.deadline_of(seat) == deadline]


def _absent_seats(table: TableState) -> list[int]:
    """The late seats that would forfeit without having made a move."""
    if not (table.clock and table.clock.on_expiry == ON_EXPIRY_FORFEIT):
        return []
    return [seat for seat in _late_seats(table) if seat in table.yet_to_move]


def _is_last_timeout(table: TableState, seat: int) -> bool:
    """Whether one more timeout puts the seat out of play."""
    count = table.seating.timeouts.count(seat) + 1
    if table.clock is None:
        return count >= TIMEOUTS_TO_RESIGN
    return table.clock.on_expiry == ON_EXPIRY_FORFEIT or count >= EXPIRIES_TO_FORFEIT


def _put_out(recorder: Recorder, seats: list[int]) -> None:
    """Takes these seats out of play. Several are passed only if no seat will be left.

    The rules are told of the first only, since they expect at least one seat to remain.
    """
    clocked = recorder.table.clock is not None
    for seat in seats:
        if clocked:
            recorder.add([pb.ClockExpired(seat=seat, on_expiry=ON_EXPIRY_FORFEIT)])
        else:
            recorder.add([pb.TurnTimedOut(seat=seat), pb.SeatResigned(seat=seat)])
    play_on_without(recorder, seats[0], "timed_out" if clocked else "resigned")


def _expire_clock(recorder: Recorder, seat: int, clock: Clock, may_draw: bool) -> None:
    waited_for = recorder.table.deciding
    recorder.add([pb.ClockExpired(seat=seat, on_expiry=clock.on_expiry)])
    if clock.on_expiry == ON_EXPIRY_BOT:
        recorder.add([pb.AutopilotSet(seat=seat, bot=clock.bot)])
    else:
        for _ in range(DEFAULT_MOVES_AT_ONCE):
            _make_default_move(recorder, seat, may_draw)
            change = Change(recorder.time, waited_for, recorder.fold.ask_who_decides(), seat)
            if change.ends_turn(seat):
                break


def _make_default_move(recorder: Recorder, seat: int, may_draw: bool) -> None:
    table = recorder.table
    if may_draw and (sealed := moves_to_draw_from(table, seat)):
        # Draw even if there is only one move, since the number of moves may be a secret too.
        move = recorder.pick_hidden(sealed)
        recorder.add([pb.DefaultMoveDrawn(seat=seat)])
    else:
        move = table.rules.default_move(table.position(seat))
    recorder.add(table.rules.decide(table.state, seat, move, recorder))
    proceed(recorder)
