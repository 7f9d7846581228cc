"""Decides the commands that fill and free seats, and those that start or cancel a game."""

from rapsheet.domain.dice import SEED_BYTES
from rapsheet.domain.locales import text
from rapsheet.domain.refusal import Invalid, NotNow
from rapsheet.domain.table import results
from rapsheet.domain.table.flow import finish, play_on_without, proceed, start_if_full
from rapsheet.domain.table.guards import (
    occupant_of,
    require_bot,
    require_host,
    require_not_kicked,
    require_open,
    require_seat,
    require_server,
    require_unfinished,
)
from rapsheet.domain.table.recorder import Recorder
from rapsheet.domain.table.state import SERVER, TableState
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.game_pb2 import GAME_STATUS_OPEN, GAME_STATUS_RUNNING, Result


def join(recorder: Recorder, actor: str, command: pb.Join) -> None:
    table = recorder.table
    if len(command.client_seed) not in (0, SEED_BYTES):
        raise Invalid("BAD_CLIENT_SEED", f"Give a client_seed of {SEED_BYTES} bytes, or none.")
    if actor == SERVER or (table.config.created.scenario and not table.seating.arranged):
        require_host(table, actor, text("join a campaign game"))
    require_unfinished(table)
    if (seat := table.seat_of(actor)) is not None:
        raise NotNow(
            "ALREADY_SEATED",
            text("You already hold seat {seat} of this game.", seat=seat),
            seat=seat,
        )
    require_not_kicked(table, actor)
    seat = _seat_to_join(table, actor)
    recorder.add([pb.PlayerJoined(seat=seat, player_id=actor, client_seed=command.client_seed)])
    start_if_full(recorder)


def add_bot(recorder: Recorder, actor: str, command: pb.AddBot) -> None:
    table = recorder.table
    require_host(table, actor, text("add a bot"))
    require_bot(table.rules, command.bot)
    require_unfinished(table)
    if table.seating.terms and table.seating.terms.rated:
        raise NotNow("NOT_ALLOWED", text("A rated game is between people, so it takes no bot."))
    seat = _free_seat(table)
    if table.config.created.scenario:
        raise NotNow("TABLE_FULL", text("The free seat of a campaign game is yours: join it."))
    recorder.add([pb.BotAdded(seat=seat, bot=command.bot)])
    start_if_full(recorder)


def remove_bot(recorder: Recorder, actor: str, command: pb.RemoveBot) -> None:
    table, seat = recorder.table, command.seat
    require_host(table, actor, text("remove a bot"))
    require_open(table, text("its bots stay"))
    if not ((occupant := occupant_of(table, seat)) and occupant.bot):
        raise NotNow("NOT_A_BOT", text("Seat {seat} has no bot.", seat=seat), seat=seat)
    if table.config.created.scenario:
        raise NotNow("NOT_ALLOWED", text("The bots of a campaign game are part of its scenario."))
    # In the log's format, `PlayerLeft` is what frees a seat, so it follows `BotRemoved` too.
    recorder.add([pb.BotRemoved(seat=seat), pb.PlayerLeft(seat=seat)])


def leave(recorder: Recorder, actor: str, _: pb.Leave) -> None:
    seat = require_seat(recorder.table, actor)
    require_open(recorder.table, text("resign instead"))
    recorder.add([pb.PlayerLeft(seat=seat)])


def start(recorder: Recorder, actor: str, _: pb.Start) -> None:
    table = recorder.table
    require_host(table, actor, text("start the game"))
    require_open(table, text("there is no need to start it"))
    taken = sum(occupant is not None for occupant in table.seating.seats)
    needed = len(table.seating.seats) if table.config.created.scenario else table.rules.min_seats
    if taken < needed:
        message = text(
            "This game needs {needed} seats taken and has {taken}; wait, or add a bot.",
            needed=needed,
            taken=taken,
        )
        raise NotNow("TOO_FEW_PLAYERS", message)
    recorder.add([pb.GameStarted(seat_count=taken)])
    proceed(recorder)


def cancel(recorder: Recorder, actor: str, _: pb.Cancel) -> None:
    require_host(recorder.table, actor, text("cancel the game"))
    require_open(recorder.table, text("resign instead"))
    finish(recorder, Result(reason="cancelled", description=results.CANCELLED))


def needed_players(table: TableState) -> set[str]:
    """The players whom the game may yet wait for. A host is needed only until the start."""
    if table.finished:
        return set()
    players = {each.player_id for each in table.seating.seats if each and not each.resigned}
    if table.seating.status == GAME_STATUS_OPEN:
        players.add(table.config.created.host)
    return players - {""}


def remove_player(recorder: Recorder, actor: str, command: pb.RemovePlayer) -> None:
    """Takes a deleted player out of the game, so that nobody waits for them."""
    table, player_id = recorder.table, command.player_id
    require_server(actor)
    if player_id not in needed_players(table):
        raise NotNow("NOT_DUE", "The game does not wait for that player.")
    seat = table.seat_for(player_id)
    recorder.add([pb.PlayerRemoved(player_id=player_id, seat=seat)])
    if seat is not None and table.seating.status == GAME_STATUS_RUNNING:
        play_on_without(recorder, seat, "abandoned")
    else:
        start_without(recorder, player_id, results.PLAYER_DELETED)


def start_without(recorder: Recorder, player_id: str, why_cancelled: str) -> None:
    """Frees a removed player's seat, or cancels a game that cannot start without them."""
    table = recorder.table
    seat = table.seat_for(player_id)
    if seat is None or table.seating.arranged or player_id == table.config.created.host:
        finish(recorder, Result(reason="cancelled", description=why_cancelled))
    else:
        recorder.add([pb.PlayerLeft(seat=seat)])  # this also drops their client seed from the draws


def _seat_to_join(table: TableState, actor: str) -> int:
    if not table.seating.arranged:
        return _free_seat(table)
    if (seat := table.seat_for(actor)) is None:
        message = text(
            "Every seat is reserved for somebody else; watch this game, or join another."
        )
        raise NotNow("SEATS_RESERVED", message)
    return seat


def _free_seat(table: TableState) -> int:
    if None not in table.seating.seats:
        raise NotNow("TABLE_FULL", text("Every seat is taken; watch this game, or create another."))
    return table.seating.seats.index(None)
