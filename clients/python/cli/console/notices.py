"""Words for what a player must know besides the position: clocks, timeouts and takebacks."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from math import ceil

from rapsheet.client import Game, ServerClock, Update
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.game_pb2 import ON_EXPIRY_BOT, ON_EXPIRY_FORFEIT, Seat

TAKE_SEAT_BACK = "Type `autopilot off` to take your seat back."


def spell_time(left: timedelta) -> str:
    """To the second below an hour, and to the minute above."""
    minutes, seconds = divmod(ceil(left.total_seconds()), 60)
    return f"{minutes}:{seconds:02}" if minutes < 60 else f"{minutes // 60} h {minutes % 60} min"


def list_seats(seats: Iterable[int]) -> str:
    *most, last = (f"seat {seat}" for seat in seats)
    return f"{', '.join(most)} and {last}" if most else last


def clocks_line(game: Game, server_clock: ServerClock) -> str:
    """Each player's time. Empty if the game has no clock."""
    times = [
        f"seat {each.seat} {spell_time(left)}{' (running)' * each.HasField('deadline')}"
        for each in game.seats
        if game.clock and not (each.bot or each.resigned)
        if (left := server_clock.time_left(game, each.seat)) is not None
    ]
    return f"Clocks: {', '.join(times)}." if times else ""


def own_seat(game: Game) -> Seat:
    """An empty one for a spectator."""
    return next((each for each in game.seats if each.seat == game.your_seat), Seat())


def notices(update: Update, arriving: bool) -> Iterator[str]:
    """What was done for the player in this update, and what they are asked."""
    game, payloads = update.game, [event.payload for event in update.events]
    seat = own_seat(game)
    timeouts = [
        each
        for each in payloads
        if isinstance(each, pb.ClockExpired | pb.TurnTimedOut) and each.seat == game.your_seat
    ]
    if timeouts and (seat.timeouts or not arriving):
        yield f"Your time ran out, so {_consequence(timeouts[-1], seat)}."
    if game.finished:
        return
    switched = any(
        isinstance(each, pb.AutopilotSet) and each.seat == game.your_seat for each in payloads
    )
    if seat.autopilot and (arriving or switched):
        yield f"The {seat.autopilot} bot is playing for you. {TAKE_SEAT_BACK}"
    asked = arriving or any(isinstance(each, pb.TakebackRequested) for each in payloads)
    if game.takeback and asked:
        if game.can_answer_takeback:
            yield f"Type `allow` or `decline` to answer seat {game.takeback.seat}'s takeback."
        else:
            yield f"The takeback waits for {list_seats(game.takeback.waiting_for)}."


def _consequence(timeout: pb.ClockExpired | pb.TurnTimedOut, seat: Seat) -> str:
    if isinstance(timeout, pb.TurnTimedOut):
        return "you are out" if seat.resigned else "the server moved for you"
    words = {ON_EXPIRY_FORFEIT: "you forfeit", ON_EXPIRY_BOT: "a bot took over"}
    return words.get(timeout.on_expiry, "the server finished your turn")
