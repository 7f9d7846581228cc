"""Words for what a player must know besides the position: clocks, timeouts and takebacks."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from math import ceil

from rapsheet.client import Game, ServerClock, Update
from rapsheet.client.locales import text
from rapsheet.domain.phrases import joined, listing
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.game_pb2 import ON_EXPIRY_BOT, ON_EXPIRY_FORFEIT, Seat

LEVELS = {"random": text("random"), "greedy": text("greedy"), "strong": text("strong")}


def spell_time(left: timedelta) -> str:
    """To the second below an hour, and to the minute above."""
    minutes, seconds = divmod(ceil(left.total_seconds()), 60)
    return f"{minutes}:{seconds:02}" if minutes < 60 else f"{minutes // 60} h {minutes % 60} min"


def list_seats(seats: Iterable[int]) -> str:
    return listing(text("seat {seat}", seat=seat) for seat in seats)


def clocks_line(game: Game, server_clock: ServerClock) -> str:
    """Each player's time. Empty if the game has no clock."""
    running = text(" (running)")
    times = [
        joined(
            "",
            [f"seat {each.seat} {spell_time(left)}", running if each.HasField("deadline") else ""],
        )
        for each in game.seats
        if game.clock and not (each.bot or each.resigned or each.forfeited)
        if (left := server_clock.time_left(game, each.seat)) is not None
    ]
    return text("Clocks: {times}.", times=joined(", ", times)) if times else ""


def own_seat(game: Game) -> Seat:
    """The player's own seat, or an empty `Seat` for a spectator."""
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
        yield _timeout_notice(timeouts[-1], seat)
    if game.finished:
        return
    switched = any(
        isinstance(each, pb.AutopilotSet) and each.seat == game.your_seat for each in payloads
    )
    if seat.autopilot and (arriving or switched):
        yield text(
            "The {bot} bot is playing for you. Type `autopilot off` to take your seat back.",
            bot=LEVELS.get(seat.autopilot, seat.autopilot),
        )
    asked = arriving or any(isinstance(each, pb.TakebackRequested) for each in payloads)
    if game.takeback and asked:
        if game.can_answer_takeback:
            yield text(
                "Type `allow` or `decline` to answer seat {seat}'s takeback.",
                seat=game.takeback.seat,
            )
        else:
            yield text(
                "The takeback waits for {seats}.", seats=list_seats(game.takeback.waiting_for)
            )


def _timeout_notice(timeout: pb.ClockExpired | pb.TurnTimedOut, seat: Seat) -> str:
    if isinstance(timeout, pb.TurnTimedOut):
        if seat.resigned:
            return text("Your time ran out, so you are out.")
        return text("Your time ran out, so the server moved for you.")
    if timeout.on_expiry == ON_EXPIRY_FORFEIT:
        return text("Your time ran out, so you forfeit.")
    if timeout.on_expiry == ON_EXPIRY_BOT:
        return text("Your time ran out, so a bot took over.")
    return text("Your time ran out, so the server finished your turn.")
