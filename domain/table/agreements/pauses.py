"""Decides how long a pause may be, and its end."""

from rapsheet.domain.locales import text
from rapsheet.domain.refusal import Exhausted, NotNow
from rapsheet.domain.table import guards
from rapsheet.domain.table.recorder import Recorder
from rapsheet.domain.table.state import TableState
from rapsheet.domain.table.time.spans import DAY, spell_millis
from rapsheet.v1 import table_pb2 as pb

MAX_PAUSED_MILLIS = 30 * DAY  # all pauses of a game together


def length_of_pause(table: TableState, wanted: int) -> int:
    """With 0, a day or as much of one as is left. Refuses a pause that is longer than that rest."""
    left = MAX_PAUSED_MILLIS - (table.turns.used.paused_millis if table.turns else 0)
    if left < max(1, wanted):
        left = max(0, left)
        message = text("This game can be paused for {time} more.", time=spell_millis(left))
        raise Exhausted("TOO_MUCH_TIME", message, most_millis=left)
    return wanted or min(DAY, left)


def resume(recorder: Recorder, actor: str, _: pb.Resume) -> None:
    table = recorder.table
    seat = guards.require_playing(table, actor)
    if table.seating.pause is None:
        raise NotNow("NOT_PAUSED", text("This game is not paused; play on."))
    if seat not in (awaited := not_ready(table)):
        raise NotNow("ALREADY_ASKED", text("You are ready already; wait for the other players."))
    recorder.add([pb.ResumeRequested(seat=seat)])
    if awaited == [seat]:
        recorder.add([pb.Resumed()])


def end_pause(recorder: Recorder, actor: str, _: pb.EndPause) -> None:
    guards.require_server(actor)
    if (end := recorder.table.pause_end) is None or recorder.time < end:
        raise NotNow("NOT_DUE", "No pause is over.")
    recorder.add([pb.Resumed()])


def not_ready(table: TableState) -> list[int]:
    """The seats whose players have yet to call Resume."""
    pause = table.seating.pause
    return [seat for seat in table.seating.people if seat not in pause.ready] if pause else []
