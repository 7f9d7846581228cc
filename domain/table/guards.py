"""The checks that table commands share. Each raises a `Refusal`."""

from collections.abc import Iterable

from rapsheet.domain.locales import text
from rapsheet.domain.refusal import Exhausted, Forbidden, Invalid, NotNow, quote
from rapsheet.domain.rules import Rules
from rapsheet.domain.table.state import SERVER, Occupant, TableState
from rapsheet.v1.game_pb2 import GAME_STATUS_OPEN, GAME_STATUS_RUNNING

# The most autopilots, takebacks, proposals and gifts of one seat, so that no log grows for ever.
MAX_REQUESTS = 200


def require_playing(table: TableState, actor: str) -> int:
    """The seat of `actor`. Refuses unless the game is running and they have not resigned."""
    seat = require_seat(table, actor)
    require_running(table)
    if (occupant := table.seating.seats[seat]) and occupant.resigned:
        if occupant.forfeited:
            raise NotNow("FORFEITED", text("Your seat is forfeited, and you can only watch."))
        if occupant.timed_out:
            raise NotNow(
                "OUT_OF_TIME", text("Your time ran out, and you can only watch this game.")
            )
        if seat in table.seating.timeouts:  # resigning by choice would have cleared its timeouts
            message = text("You ran out of time too often, and can only watch this game.")
            raise NotNow("RESIGNED", message)
        raise NotNow("RESIGNED", text("You have resigned from this game, and can only watch it."))
    return seat


def require_seat(table: TableState, actor: str) -> int:
    if (seat := table.seat_of(actor)) is None:
        raise Forbidden("NOT_SEATED", text("You hold no seat in this game; join one first."))
    return seat


def require_in_play(table: TableState, seat: int) -> None:
    """For a seat that a request names."""
    occupant = occupant_of(table, seat)
    require_running(table)
    if occupant is None or occupant.resigned:
        raise NotNow("SEAT_OUT_OF_PLAY", f"Seat {seat} is out of play for good.", seat=seat)


def require_not_kicked(table: TableState, actor: str) -> None:
    if actor in table.seating.kicked:
        raise Forbidden("KICKED", text("You were removed from this table; join another."))


def require_host(table: TableState, actor: str, action: str) -> None:
    if table.seating.arranged:  # its host is "", so `SERVER` would pass the check below
        raise Forbidden(
            "NOT_HOST", text("An arranged game has no host, so nobody can {action}.", action=action)
        )
    if actor != table.config.created.host:
        raise Forbidden("NOT_HOST", text("Only the host can {action}.", action=action))


def require_server(actor: str) -> None:
    if actor != SERVER:
        raise Forbidden("NOT_ADMIN", "Only the server can do this.")


def require_unfinished(table: TableState) -> None:
    if table.finished:
        raise NotNow("GAME_OVER", text("This game is over; create another."))


def require_open(table: TableState, advice: str) -> None:
    require_unfinished(table)
    if table.seating.status != GAME_STATUS_OPEN:
        raise NotNow("ALREADY_STARTED", text("This game has started; {advice}.", advice=advice))


def require_running(table: TableState) -> None:
    if table.seating.status != GAME_STATUS_RUNNING:
        require_unfinished(table)
        raise NotNow(
            "NOT_STARTED", text("This game has not started; wait until its seats are taken.")
        )


def require_agreements(table: TableState) -> None:
    if not table.seating.allow_agreements:
        raise NotNow("NOT_ALLOWED", text("This game was arranged without allow_agreements."))


def require_not_paused(table: TableState) -> None:
    if table.seating.pause:
        raise NotNow("PAUSED", text("This game is paused; it goes on once all players resume."))


def require_bot(rules: Rules[object], bot: str) -> None:
    if bot not in rules.bots:
        raise Invalid(
            "UNKNOWN_BOT",
            text(
                "No bot {bot}; choose from {choices}.",
                bot=quote(bot),
                choices=", ".join(rules.bots),
            ),
        )


def require_time_left(table: TableState, seats: Iterable[int], now: int) -> None:
    """Refuses if one of these seats' clocks has run out, even before the server records that."""
    for seat in seats if table.clock else ():
        if (deadline := table.deadline_of(seat)) is not None and now >= deadline:
            raise NotNow(
                "OUT_OF_TIME", text("Seat {seat} has run out of time.", seat=seat), seat=seat
            )


def require_request_left(table: TableState, seat: int) -> None:
    if table.turns and table.turns.used.requests.count(seat) >= MAX_REQUESTS:
        message = text(
            "A seat may make {most} requests in a game; play on.",
            most=MAX_REQUESTS,
        )
        raise Exhausted("TOO_MANY_REQUESTS", message)


def occupant_of(table: TableState, seat: int) -> Occupant | None:
    """Whoever holds a seat that a request names."""
    seats = table.seating.seats
    if seat >= len(seats):
        raise Invalid("NO_SUCH_SEAT", f"Set seat from 0 to {len(seats) - 1}.", field="seat")
    return seats[seat]
