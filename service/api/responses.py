"""Renders a game and its events for one caller, with the players' names."""

import asyncio
from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import Any

from rapsheet.domain.rules import Sight
from rapsheet.domain.table.entry import Entry
from rapsheet.domain.table.show.games import TableEncoder, encode_event, encode_own, show_game
from rapsheet.domain.table.state import TableState
from rapsheet.domain.wire import bytes_field
from rapsheet.service.api.call import Call
from rapsheet.service.backend import Backend
from rapsheet.service.games.cache import CachedGame
from rapsheet.v1.game_pb2 import Game, Seat
from rapsheet.v1.query_service_pb2 import Standing
from rapsheet.v1.rating_pb2 import Rating


async def render_game(call: Call, cached: CachedGame, table: TableState, sight: Sight) -> Game:
    backend = call.backend
    game = show_game(table, call.player_id, sight, await names_at(backend, table), call.language)
    _postpone(game, restarted_deadline(backend, cached, table))
    return game


async def encode_update(
    call: Call,
    cached: CachedGame,
    table: TableState,
    entries: Sequence[Entry],
    response_type: Any,
    event_sight: Sight | None = None,
    presence: bytes = b"",
) -> bytes:
    """A serialised response with these `events`, and the `game` after them.

    A recent update is rendered once for all callers who see it alike. `event_sight` is for a
    watcher that is catching up, and may see more now than at the time. `presence` is a serialised
    `Game` with only its `away_seats`.
    """
    backend, identity, language = call.backend, call.identity, call.language
    names, sight = await names_at(backend, table), table.sight_of(identity.player_id)
    event_sight = event_sight or sight
    shared, key = cached.rendered(table, entries), (sight, event_sight, language, *names.values())
    if (rendered := shared.get(key)) is None:
        if cached.encoder is None or not cached.encoder.fits(table, names):
            cached.encoder = TableEncoder(table, names)
        rules = table.rules
        events = [encode_event(entry, rules, event_sight, language) for entry in entries]
        rendered = shared[key] = events, cached.encoder.encode(table, sight, language)
    game = rendered[1] + encode_own(table, identity.player_id, language) + presence
    if (deadline := restarted_deadline(backend, cached, table)) or identity.admin:
        _postpone(shown := Game.FromString(game), deadline)
        if identity.admin:
            await backend.profiles.fill_for_admin(shown.seats)
        game = shown.SerializeToString()
    fields = map(bytes_field, repeat(response_type.EVENTS_FIELD_NUMBER), rendered[0])
    return b"".join([*fields, bytes_field(response_type.GAME_FIELD_NUMBER, game)])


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


def restarted_deadline(backend: Backend, cached: CachedGame, table: TableState) -> int:
    """The deadline of a table at the game's head, if an outage has restarted it. Otherwise 0."""
    current = cached.table is not None and cached.table.version == table.version
    return backend.deadlines.restarted(table) if current else 0


def _postpone(game: Game, deadline: int) -> None:
    if deadline:
        game.deadline.FromMilliseconds(deadline)
        for seat in game.seats:
            if 0 < seat.deadline.ToMilliseconds() < deadline:
                seat.deadline.FromMilliseconds(deadline)
