"""Renders a game and its events for one caller, with the players' names."""

import asyncio
from collections.abc import Iterable, Sequence
from typing import Protocol

from google.protobuf.internal.containers import RepeatedCompositeFieldContainer

from rapsheet.domain.rules import Sight
from rapsheet.domain.table.entry import Entry
from rapsheet.domain.table.show.games import add_own, show_event, show_game, show_table
from rapsheet.domain.table.state import TableState
from rapsheet.service.api.call import Call
from rapsheet.service.backend import Backend
from rapsheet.service.games.cache import CachedGame
from rapsheet.v1.game_pb2 import Event, Game, Seat
from rapsheet.v1.query_service_pb2 import Standing
from rapsheet.v1.rating_pb2 import Rating


class UpdateResponse(Protocol):
    """Any response that has events and the game after them."""

    @property
    def game(self) -> Game: ...
    @property
    def events(self) -> RepeatedCompositeFieldContainer[Event]: ...


async def render_game(call: Call, cached: CachedGame, table: TableState, sight: Sight) -> Game:
    backend = call.backend
    game = show_game(table, call.player_id, sight, await names_at(backend, table), call.language)
    _add_restarted_deadline(backend, game, cached)
    return game


async def render_update(
    call: Call,
    cached: CachedGame,
    table: TableState,
    entries: Sequence[Entry],
    response: UpdateResponse,
    event_sight: Sight | None = None,
) -> None:
    """Fills in `response`. A recent update is rendered once for all callers who see it alike.

    `event_sight` is for a watcher that is catching up, and may see more now than at the time.
    """
    names, sight = await names_at(call.backend, table), table.sight_of(call.player_id)
    event_sight, language = event_sight or sight, call.language
    shared, key = cached.rendered(table, entries), (sight, event_sight, language, *names.values())
    if (rendered := shared.get(key)) is None:
        events = [show_event(entry, table.rules, event_sight, language) for entry in entries]
        shown = show_table(table, sight, names, language).SerializeToString()
        rendered = shared[key] = [event.SerializeToString() for event in events], shown
    for event in rendered[0]:
        response.events.add().MergeFromString(event)
    game = response.game
    game.MergeFromString(rendered[1])
    add_own(game, table, call.player_id, language)
    _add_restarted_deadline(call.backend, game, cached)


async def fill_names(backend: Backend, named: Iterable[Seat | Standing | Rating]) -> None:
    """Adds display names to a query's result. Read models hold none, so that erasure is simple."""
    players = [each for each in named if each.player_id]
    ids = list({each.player_id for each in players})
    names = dict(zip(ids, await asyncio.gather(*map(backend.profiles.name_of, ids)), strict=True))
    for each in players:
        each.display_name = names[each.player_id] or ""


async def names_at(backend: Backend, table: TableState) -> dict[str, str]:
    """The display name of each seated player, by id."""
    names = {}
    for occupant in table.seating.seats:
        if occupant and (player_id := occupant.player_id):
            names[player_id] = await backend.profiles.name_of(player_id) or ""
    return names


def _add_restarted_deadline(backend: Backend, game: Game, cached: CachedGame) -> None:
    current = game.HasField("deadline") and game.version == cached.head.version
    if current and (deadline := backend.deadlines.restarted(cached.head)):
        game.deadline.FromMilliseconds(deadline)
        for seat in game.seats:
            if 0 < seat.deadline.ToMilliseconds() < deadline:
                seat.deadline.FromMilliseconds(deadline)
