"""Searches the `games` read model."""

from collections.abc import AsyncGenerator

from rapsheet.domain.catalog import Catalog
from rapsheet.projections import games
from rapsheet.service.store.generation import Generation
from rapsheet.v1.game_pb2 import GameSummary


async def find_games(
    model: Generation, catalog: Catalog, search: games.Search, below: str, batch_size: int
) -> AsyncGenerator[GameSummary, None]:
    """The matching games, newest first, from below a sort key on."""
    prefixes = search.index_prefixes(catalog.names)
    while sort_keys := await model.sort_keys(prefixes, below, batch_size):
        for row in await model.rows([games.game_id_of(sort_key) for sort_key in sort_keys]):
            if row and search.matches(game := GameSummary.FromString(row)):
                yield game
        if len(sort_keys) < batch_size:
            return
        below = sort_keys[-1]
