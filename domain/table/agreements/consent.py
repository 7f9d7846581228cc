"""The one way of asking the other players, which takebacks and proposals share.

One request is open at a time. A no ends it, and so does any move, timeout or change of seats. A
seat may ask for each kind of thing once between two of its own moves.
"""

from rapsheet.domain.locales import text
from rapsheet.domain.refusal import NotNow
from rapsheet.domain.table import guards
from rapsheet.domain.table.state import TAKEBACK, Request, TableState


def others(table: TableState, asker: int) -> list[int]:
    """The seats that must agree: every other player, even on autopilot. Bots are not asked."""
    return [seat for seat in table.seating.people if seat != asker]


def require_may_ask(table: TableState, seat: int, kind: int) -> None:
    if (turns := table.turns) is None:
        return
    if (seat, kind) in turns.used.since_move:
        raise NotNow("ALREADY_ASKED", text("You have asked for that already; make a move first."))
    if (request := turns.request) and request.kind == TAKEBACK:
        message = text(
            "Seat {seat} has asked for a takeback; that is answered first.", seat=request.seat
        )
        raise NotNow("TAKEBACK_PENDING", message)
    if request:
        message = text(
            "Seat {seat} has made a proposal; that is answered first.", seat=request.seat
        )
        raise NotNow("PROPOSAL_PENDING", message)
    guards.require_request_left(table, seat)


def open_request(table: TableState, *, takeback: bool) -> Request | None:
    """The takeback, or else the proposal, that awaits answers."""
    request = table.turns.request if table.turns and table.at_command_end else None
    return request if request and (request.kind == TAKEBACK) == takeback else None


def request_to_answer(table: TableState, seat: int, version: int, *, takeback: bool) -> Request:
    """Refuses unless the request of that version, or with 0 any, waits for the seat's answer."""
    request = open_request(table, takeback=takeback)
    if request is None or version not in (0, request.version):
        message = text("No such request awaits an answer; any move cancels one.")
        raise NotNow("NO_TAKEBACK", message) if takeback else NotNow("NO_PROPOSAL", message)
    if seat not in request.unanswered:
        raise NotNow("NOT_ASKED", text("This request does not wait for your answer."))
    return request
