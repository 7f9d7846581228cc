"""Searches the `games` read model."""

import asyncio
from collections.abc import AsyncGenerator

from rapsheet.domain.catalog import Catalog
from rapsheet.projections import games
from rapsheet.service.core.pacing import charge_rows
from rapsheet.service.readmodels.generation import Generation
from rapsheet.v1.game_pb2 import GameSummary


async def find_games(
    model: Generation,
    catalog: Catalog,
    search: games.Search,
    below: str = "",
    batch_size: int = 100,
) -> AsyncGenerator[GameSummary, None]:
    """The matching games, newest first, from below a sort key on."""
    if len(search.labels) > 1:
        search = await _rarest_label_first(model, search)
    prefixes, read = search.index_prefixes(catalog.names), 0
    while sort_keys := await model.sort_keys(prefixes, below, batch_size):
        charge_rows(len(sort_keys), read)
        read += len(sort_keys)
        for row in await model.rows([games.game_id_of(sort_key) for sort_key in sort_keys]):
            if row and search.matches(game := GameSummary.FromString(row)):
                yield game
        if len(sort_keys) < batch_size:
            return
        below = sort_keys[-1]


async def _rarest_label_first(model: Generation, search: games.Search) -> games.Search:
    prefixes = [games.label_owner(*label) for label in search.labels]
    # A space sorts below whatever follows the prefix, so this counts all of a label's entries.
    counts = await asyncio.gather(*[model.count_above(prefix, " ") for prefix in prefixes])
    ordered = sorted(zip(counts, search.labels, strict=True))
    return search._replace(labels=[label for _, label in ordered])
