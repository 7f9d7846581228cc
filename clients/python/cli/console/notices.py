"""Words for what a player must know besides the position: clocks, timeouts and requests."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from math import ceil

from rapsheet.client import Game, ServerClock, Update
from rapsheet.client.locales import text
from rapsheet.domain.phrases import joined, listing
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.game_pb2 import ON_EXPIRY_BOT, ON_EXPIRY_FORFEIT, Proposal, Seat, Takeback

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
    news = {type(each) for each in payloads}
    if game.takeback and (arriving or pb.TakebackRequested in news):
        yield _takeback_notice(game.takeback, game.can_answer_takeback)
    if game.proposal and (arriving or pb.Proposed in news):
        yield _proposal_notice(game.proposal, game.can_answer_proposal)
    if game.can_resume and (arriving or news & {pb.Paused, pb.ResumeRequested}):
        yield text("Type `resume` when you are ready to play on.")


def _takeback_notice(takeback: Takeback, is_asked: bool) -> str:
    if is_asked:
        return text(
            "Type `allow` or `decline` to answer seat {seat}'s takeback.", seat=takeback.seat
        )
    return text("The takeback waits for {seats}.", seats=list_seats(takeback.waiting_for))


def _proposal_notice(proposal: Proposal, is_asked: bool) -> str:
    if is_asked:
        return text(
            "Type `allow` or `decline` to answer seat {seat}'s proposal.", seat=proposal.seat
        )
    return text("The proposal waits for {seats}.", seats=list_seats(proposal.waiting_for))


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
