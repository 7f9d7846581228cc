"""A game and its events as one caller sees them, with the players' names."""

from collections.abc import Sequence
from typing import Protocol

from google.protobuf.internal.containers import RepeatedCompositeFieldContainer

from rapsheet.domain.rules import Sight
from rapsheet.domain.table.entry import Entry
from rapsheet.domain.table.present import add_own, show_event, show_game, show_table
from rapsheet.domain.table.state import TableState
from rapsheet.service.api.call import Call
from rapsheet.service.backend import Backend
from rapsheet.service.live import LiveGame
from rapsheet.v1.game_pb2 import Event, Game


class Update(Protocol):
    """Any response that has events and the game after them."""

    @property
    def game(self) -> Game: ...
    @property
    def events(self) -> RepeatedCompositeFieldContainer[Event]: ...


async def show(
    backend: Backend, call: Call, live: LiveGame, table: TableState, sight: Sight
) -> Game:
    game = show_game(table, call.player_id, sight, await _names(backend, table))
    _add_restarted_deadline(game, live)
    return game


async def show_update(
    backend: Backend,
    call: Call,
    live: LiveGame,
    table: TableState,
    entries: Sequence[Entry],
    response: Update,
    event_sight: Sight | None = None,
) -> None:
    """The last commit is put into words and views once for all who see it alike.

    `event_sight` is for one who is catching up, and may by now see more than they could then.
    """
    names, sight = await _names(backend, table), table.sight_of(call.player_id)
    is_last = live.last_commit is not None and entries is live.last_commit.entries
    key = sight, *names.values()
    if not is_last or (shown := live.shown.get(key)) is None:
        events = [show_event(entry, table.rules, event_sight or sight) for entry in entries]
        shown = events, show_table(table, sight, names)
        if is_last:
            live.shown[key] = shown
    response.events.extend(shown[0])
    game = response.game
    game.CopyFrom(shown[1])
    add_own(game, table, call.player_id)
    _add_restarted_deadline(game, live)


async def _names(backend: Backend, table: TableState) -> dict[str, str]:
    names = {}
    for occupant in table.seating.seats:
        if occupant and (player_id := occupant.player_id):
            names[player_id] = await backend.store.profiles.name_of(player_id) or ""
    return names


def _add_restarted_deadline(game: Game, live: LiveGame) -> None:
    if live.restarted_deadline and game.version == live.head.version and game.HasField("deadline"):
        game.deadline.FromMilliseconds(live.restarted_deadline)
