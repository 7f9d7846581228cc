"""Takes a deleted player out of a game, so that nobody waits for them."""

from rapsheet.domain.table import results
from rapsheet.domain.table.flow import finish, play_on_without
from rapsheet.domain.table.recorder import Recorder
from rapsheet.domain.table.state import TableState
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.game_pb2 import GAME_STATUS_OPEN, GAME_STATUS_RUNNING, Result


def needed_players(table: TableState) -> set[str]:
    """The players whom the game may yet wait for. A host is needed only until the start."""
    if table.finished:
        return set()
    players = {each.player_id for each in table.seating.seats if each and not each.resigned}
    if table.seating.status == GAME_STATUS_OPEN:
        players.add(table.config.created.host)
    return players - {""}


def remove_player(recorder: Recorder, player_id: str) -> None:
    """Records the removal of one of the `needed_players`, and what follows from it."""
    table = recorder.table
    seat = table.seat_for(player_id)
    recorder.add([pb.PlayerRemoved(player_id=player_id, seat=seat)])
    if seat is not None and table.seating.status == GAME_STATUS_RUNNING:
        play_on_without(recorder, seat, "abandoned")
    elif seat is None or table.seating.arranged or player_id == table.config.created.host:
        finish(recorder, Result(reason="cancelled", description=results.PLAYER_DELETED))
    else:
        recorder.add([pb.PlayerLeft(seat=seat)])  # which takes their client seed out of the draws
