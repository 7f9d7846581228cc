"""Decides gifts of time."""

from rapsheet.domain.locales import text
from rapsheet.domain.refusal import Exhausted, Invalid, NotNow
from rapsheet.domain.table import guards
from rapsheet.domain.table.recorder import Recorder
from rapsheet.domain.table.state import TableState, Turns
from rapsheet.domain.table.time.spans import DAY, MINUTE, spell_millis
from rapsheet.v1 import table_pb2 as pb

# The most that a seat can be given in a game, unless its clock starts with more. A third player
# has to wait too, and is not asked.
MOST_BETWEEN_TWO, MOST_AMONG_MORE = DAY, 10 * MINUTE


def give_time(recorder: Recorder, actor: str, command: pb.GiveTime) -> None:
    table, to_seat = recorder.table, command.seat
    if not command.millis:
        raise Invalid("MISSING_FIELD", "Set amount to the time to give.", field="amount")
    seat = guards.require_playing(table, actor)
    turns, people = require_may_give(table, seat), table.seating.people
    guards.require_in_play(table, to_seat)
    if to_seat == seat or to_seat not in people:
        raise NotNow("NOT_ALLOWED", text("You can give time only to another player."))
    guards.require_time_left(table, table.deciding, recorder.time)
    most = MOST_AMONG_MORE if len(people) > 2 else MOST_BETWEEN_TWO
    most = max(most, turns.control.free + turns.control.bank)
    if command.millis > (left := max(0, most - turns.used.given_millis.get(to_seat, 0))):
        message = text(
            "Seat {seat} can be given {time} more.", seat=to_seat, time=spell_millis(left)
        )
        raise Exhausted("TOO_MUCH_TIME", message, most_millis=left)
    recorder.add([pb.TimeGiven(seat=seat, to_seat=to_seat, millis=command.millis)])


def require_may_give(table: TableState, seat: int) -> Turns:
    guards.require_agreements(table)
    if not (table.clock and table.turns):
        raise NotNow("NOT_ALLOWED", text("This game has no clock to add time to."))
    guards.require_request_left(table, seat)
    return table.turns
