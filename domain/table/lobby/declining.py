"""Ends an arranged table before its start, because one of its players will not come."""

from rapsheet.domain.locales import text
from rapsheet.domain.refusal import Forbidden, NotNow
from rapsheet.domain.table import results
from rapsheet.domain.table.flow import finish
from rapsheet.domain.table.guards import require_open, require_seat, require_server
from rapsheet.domain.table.recorder import Recorder
from rapsheet.domain.table.state import TableState
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.game_pb2 import GAME_STATUS_OPEN, Result


def is_rematch(table: TableState) -> bool:
    return bool(table.seating.terms and table.seating.terms.rematch_of)


def is_offer(table: TableState) -> bool:
    """Whether it is a rematch that waits for its players."""
    return table.seating.status == GAME_STATUS_OPEN and is_rematch(table)


def decline(recorder: Recorder, actor: str, _: pb.Decline) -> None:
    table = recorder.table
    if not table.seating.arranged or (seat := table.seat_for(actor)) is None:
        raise Forbidden("NOT_SEATED", text("No seat is reserved for you in this game."))
    require_open(table, text("resign instead"))
    if table.seat_of(actor) is not None:
        raise NotNow("ALREADY_SEATED", text("You have taken your seat; leave it first."), seat=seat)
    recorder.add([pb.SeatDeclined(seat=seat)])
    finish(recorder, Result(reason="cancelled", description=results.DECLINED.format(seat=seat)))


def withdraw(recorder: Recorder, actor: str, command: pb.Withdraw) -> None:
    """A seated player leaves a rematch. The server names one whose connection has ended."""
    table = recorder.table
    if command.player_id:
        require_server(actor)
    seat = require_seat(table, command.player_id or actor)
    require_open(table, text("resign instead"))
    if not is_rematch(table):
        raise NotNow("NOT_ALLOWED", "Only a rematch can be withdrawn.")
    recorder.add([pb.OfferWithdrawn(seat=seat)])
    finish(recorder, Result(reason="cancelled", description=results.WITHDRAWN.format(seat=seat)))
