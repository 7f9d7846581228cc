"""The sentences of the results that the table decides. They are hashed: never reword one."""

from rapsheet.domain.language import mark
from rapsheet.domain.table.state import TableState
from rapsheet.v1.game_pb2 import Result

CANCELLED = mark("The host cancelled the game.")
PLAYER_DELETED = mark("The game is cancelled: it cannot start without a player who was deleted.")
PLAYER_KICKED = mark("The game is cancelled: an operator removed a player whom it needs.")
DECLINED = mark("Seat {seat} declined to play.")
WITHDRAWN = mark("Seat {seat} left, so the rematch is off.")
IDLE = mark("The game lay idle and expired.")
VOIDED = mark("An operator voided the game.")
VOIDED_WITH_NOTE = mark("An operator voided the game: {note}")
LAST_ONE_LEFT = mark("Seat {seat} is the last one left, and wins.")
NOBODY_LEFT = mark("Nobody wins.")
AGREED_DRAW = mark("The players agree on a draw.")
AGREED_ABORT = mark("The players agree to abort the game.")
ABORTED_BY = mark("Seat {seat} aborts the game before everyone has moved.")
FIRST_MOVE_MISSED = mark("The game is aborted: a first move was not made in time.")

CALLED_OFF = "cancelled", "expired", "voided", "aborted"  # these games count for nothing
SENTENCES = (
    CANCELLED,
    PLAYER_DELETED,
    PLAYER_KICKED,
    DECLINED,
    WITHDRAWN,
    IDLE,
    VOIDED,
    VOIDED_WITH_NOTE,
    LAST_ONE_LEFT,
    NOBODY_LEFT,
    AGREED_DRAW,
    AGREED_ABORT,
    ABORTED_BY,
    FIRST_MOVE_MISSED,
)


def no_show_result(table: TableState) -> Result:
    """The result of an arranged game that expires before its start. It names who was missing."""
    seats = enumerate(table.seating.seats)
    *others, last = [f"seat {seat}" for seat, each in seats if each and each.reserved]
    missing = f"{', '.join(others)} and {last}" if others else last
    return Result(reason="expired", description=f"{missing.capitalize()} did not join in time.")
