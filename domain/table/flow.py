"""The steps that commands share: starting a game, carrying it on, and ending it."""

from rapsheet.domain.table import results
from rapsheet.domain.table.recorder import Recorder
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.game_pb2 import Result


def start_if_full(recorder: Recorder) -> None:
    seats = recorder.table.seating.seats
    if all(occupant and not occupant.reserved for occupant in seats):
        recorder.add([pb.GameStarted(seat_count=len(seats))])
        proceed(recorder)


def proceed(recorder: Recorder) -> None:
    """Records what happens without a move, until a seat must decide or the game has a result."""
    rules = recorder.table.rules
    while (result := rules.result(recorder.table.state)) is None:
        if not (events := rules.proceed(recorder.table.state, recorder)):
            return
        recorder.add(events)
    finish(recorder, result)


def play_on_without(recorder: Recorder, seat: int, reason: str) -> None:
    """Tells the rules that a seat is out. Ends the game for `reason` if fewer than two are left."""
    recorder.add(recorder.table.rules.resign(recorder.table.state, seat))
    if len(left := recorder.table.in_play) > 1:
        proceed(recorder)
    else:
        description = results.LAST_ONE_LEFT.format(seat=left[0]) if left else results.NOBODY_LEFT
        finish(recorder, Result(winners=left, reason=reason, description=description))


def finish(recorder: Recorder, result: Result) -> None:
    recorder.add([pb.GameFinished(result=result)])
