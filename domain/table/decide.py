"""Decides a command: a table command such as `Join`, or a move, which goes to the game's rules."""

from collections.abc import Callable
from typing import Any

from google.protobuf.message import Message

from rapsheet.domain.dice import SEED_BYTES
from rapsheet.domain.messages import by_url
from rapsheet.domain.refusal import Forbidden, Invalid, NotNow
from rapsheet.domain.table.arrangement import no_show_result, require_bot
from rapsheet.domain.table.flow import finish, play_on_without, proceed, start_if_full
from rapsheet.domain.table.recorder import Commit, Recorder
from rapsheet.domain.table.removal import needed_players, remove_player
from rapsheet.domain.table.state import SERVER, TableState
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.game_pb2 import GAME_STATUS_OPEN, GAME_STATUS_RUNNING, Result

TIMEOUTS_TO_RESIGN = 3  # in a row


def decide(table: TableState, actor: str, command: Message, now: int) -> Commit:
    """The events that follow from a command, up to the next decision. Raises a `Refusal`.

    `actor` is a player's id, or `SERVER` for a bot's move, a timeout, an expiry, a voiding or a
    removal. `now` is in Unix milliseconds.
    """
    recorder = Recorder(table, actor, command, now)
    _HANDLERS.get(type(command), _move)(recorder, actor, command)
    return recorder.commit()


def require_playing(table: TableState, actor: str) -> int:
    """The seat of `actor`. Refuses unless the game is running and they have not resigned."""
    seat = _require_seat(table, actor)
    _require_running(table)
    if (occupant := table.seating.seats[seat]) and occupant.resigned:
        raise NotNow("RESIGNED", "You have resigned from this game, and can only watch it.")
    return seat


def _join(recorder: Recorder, actor: str, command: pb.Join) -> None:
    table = recorder.table
    if len(command.client_seed) not in (0, SEED_BYTES):
        raise Invalid("BAD_CLIENT_SEED", f"Give a client_seed of {SEED_BYTES} bytes, or none.")
    if actor == SERVER or (table.config.created.scenario and not table.seating.arranged):
        _require_host(table, actor, "join a campaign game")
    _require_unfinished(table)
    if (seat := table.seat_of(actor)) is not None:
        raise NotNow("ALREADY_SEATED", f"You already hold seat {seat} of this game.", seat=seat)
    seat = _seat_to_join(table, actor)
    recorder.add([pb.PlayerJoined(seat=seat, player_id=actor, client_seed=command.client_seed)])
    start_if_full(recorder)


def _add_bot(recorder: Recorder, actor: str, command: pb.AddBot) -> None:
    table = recorder.table
    _require_host(table, actor, "add a bot")
    require_bot(table.rules, command.bot)
    _require_unfinished(table)
    seat = _free_seat(table)
    if table.config.created.scenario:
        raise NotNow("TABLE_FULL", "The free seat of a campaign game is yours: join it.")
    recorder.add([pb.BotAdded(seat=seat, bot=command.bot)])
    start_if_full(recorder)


def _leave(recorder: Recorder, actor: str, _: pb.Leave) -> None:
    seat = _require_seat(recorder.table, actor)
    _require_open(recorder.table, "resign instead")
    recorder.add([pb.PlayerLeft(seat=seat)])


def _start(recorder: Recorder, actor: str, _: pb.Start) -> None:
    table = recorder.table
    _require_host(table, actor, "start the game")
    _require_open(table, "there is no need to start it")
    taken = sum(occupant is not None for occupant in table.seating.seats)
    needed = len(table.seating.seats) if table.config.created.scenario else table.rules.min_seats
    if taken < needed:
        message = f"This game needs {needed} seats taken and has {taken}; wait, or add a bot."
        raise NotNow("TOO_FEW_PLAYERS", message)
    recorder.add([pb.GameStarted(seat_count=taken)])
    proceed(recorder)


def _cancel(recorder: Recorder, actor: str, _: pb.Cancel) -> None:
    _require_host(recorder.table, actor, "cancel the game")
    _require_open(recorder.table, "resign instead")
    finish(recorder, Result(reason="cancelled", description="The host cancelled the game."))


def _move(recorder: Recorder, actor: str, move: Message) -> None:
    """Passes a move to the rules, if it comes from the seat on turn or the server's bot."""
    table = recorder.table
    if actor == SERVER:
        _require_running(table)
        if not (table.on_turn and table.on_turn.bot):
            raise NotNow("NOT_YOUR_TURN", "The server moves only for bots.")
        seat = table.rules.waiting_for(table.state)
    else:
        seat = require_playing(table, actor)
        if seat != (waiting := table.waiting_for):
            message = f"It is not your turn; wait until seat {waiting} has decided."
            raise NotNow("NOT_YOUR_TURN", message, waiting_for=waiting)
    recorder.add(table.rules.decide(table.state, seat, move, recorder))
    proceed(recorder)


def _resign(recorder: Recorder, actor: str, _: pb.Resign) -> None:
    _resign_seat(recorder, require_playing(recorder.table, actor))


def _time_out(recorder: Recorder, actor: str, _: pb.TimeOut) -> None:
    """Makes the default move for a seat past its deadline, or resigns it after too many.

    Before the start, the deadline is that of the reserved seats, and the game expires.
    """
    table = recorder.table
    _require_server(actor)
    if table.deadline is None or recorder.time < table.deadline:
        raise NotNow("NOT_DUE", "No deadline has passed.")
    if table.seating.status == GAME_STATUS_OPEN:
        finish(recorder, no_show_result(table))
        return
    position = table.position()
    recorder.add([pb.TurnTimedOut(seat=position.seat)])
    if recorder.table.seating.timeouts.count(position.seat) >= TIMEOUTS_TO_RESIGN:
        _resign_seat(recorder, position.seat)
    else:
        move = table.rules.default_move(position)
        recorder.add(table.rules.decide(table.state, position.seat, move, recorder))
        proceed(recorder)


def _expire(recorder: Recorder, actor: str, _: pb.Expire) -> None:
    _require_server(actor)
    table = recorder.table
    _require_unfinished(table)
    if table.seating.arranged and table.seating.status == GAME_STATUS_OPEN:
        finish(recorder, no_show_result(table))
    else:
        finish(recorder, Result(reason="expired", description="The game lay idle and expired."))


def _remove_player(recorder: Recorder, actor: str, command: pb.RemovePlayer) -> None:
    _require_server(actor)
    if command.player_id not in needed_players(recorder.table):
        raise NotNow("NOT_DUE", "The game does not wait for that player.")
    remove_player(recorder, command.player_id)


def _void(recorder: Recorder, actor: str, command: pb.Void) -> None:
    _require_server(actor)
    _require_unfinished(recorder.table)
    description = "An operator voided the game" + (f": {command.note}" if command.note else ".")
    finish(recorder, Result(reason="voided", description=description))


def _resign_seat(recorder: Recorder, seat: int) -> None:
    recorder.add([pb.SeatResigned(seat=seat)])
    play_on_without(recorder, seat, "resigned")


def _seat_to_join(table: TableState, actor: str) -> int:
    if not table.seating.arranged:
        return _free_seat(table)
    if (seat := table.seat_for(actor)) is None:
        message = "Every seat is reserved for somebody else; watch this game, or join another."
        raise NotNow("SEATS_RESERVED", message)
    return seat


def _free_seat(table: TableState) -> int:
    if None not in table.seating.seats:
        raise NotNow("TABLE_FULL", "Every seat is taken; watch this game, or create another.")
    return table.seating.seats.index(None)


def _require_seat(table: TableState, actor: str) -> int:
    if (seat := table.seat_of(actor)) is None:
        raise Forbidden("NOT_SEATED", "You hold no seat in this game; join one first.")
    return seat


def _require_host(table: TableState, actor: str, action: str) -> None:
    if table.seating.arranged:  # its host is empty, as `SERVER` is
        raise Forbidden("NOT_HOST", f"An arranged game has no host, so nobody can {action}.")
    if actor != table.config.created.host:
        raise Forbidden("NOT_HOST", f"Only the host can {action}.")


def _require_server(actor: str) -> None:
    if actor != SERVER:
        raise Forbidden("NOT_ADMIN", "Only the server can do this.")


def _require_unfinished(table: TableState) -> None:
    if table.finished:
        raise NotNow("GAME_OVER", "This game is over; create another.")


def _require_open(table: TableState, advice: str) -> None:
    _require_unfinished(table)
    if table.seating.status != GAME_STATUS_OPEN:
        raise NotNow("ALREADY_STARTED", f"This game has started; {advice}.")


def _require_running(table: TableState) -> None:
    if table.seating.status != GAME_STATUS_RUNNING:
        _require_unfinished(table)
        raise NotNow("NOT_STARTED", "This game has not started; wait until its seats are taken.")


_HANDLERS: dict[type[Message], Callable[[Recorder, str, Any], None]] = {
    pb.Join: _join,
    pb.AddBot: _add_bot,
    pb.Leave: _leave,
    pb.Start: _start,
    pb.Cancel: _cancel,
    pb.Resign: _resign,
    pb.TimeOut: _time_out,
    pb.Expire: _expire,
    pb.Void: _void,
    pb.RemovePlayer: _remove_player,
}
TABLE_COMMANDS = by_url(_HANDLERS)
