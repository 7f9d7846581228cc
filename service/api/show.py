"""A game as one caller sees it, with the players' names."""

from rapsheet.domain.rules import Sight
from rapsheet.domain.table.present import show_game
from rapsheet.domain.table.state import Table
from rapsheet.service.api.call import Call
from rapsheet.service.backend import Backend
from rapsheet.service.games import LiveGame
from rapsheet.v1.game_pb2 import Game


async def show(backend: Backend, call: Call, table: Table, sight: Sight | None = None) -> Game:
    name_of = backend.store.profiles.name_of
    names = {
        occupant.player_id: await name_of(occupant.player_id) or ""
        for occupant in table.seating.seats
        if occupant and occupant.player_id
    }
    return show_game(table, call.player_id, sight or table.sight_of(call.player_id), names)


async def show_live(
    backend: Backend, call: Call, live: LiveGame, table: Table, sight: Sight | None = None
) -> Game:
    """Like `show`, with the deadline that holds now if the clock was restarted."""
    restarted = live.restarted_deadline if table.version == live.head.version else 0
    game = await show(backend, call, table, sight)
    if restarted and game.HasField("deadline"):
        game.deadline.FromMilliseconds(restarted)
    return game
