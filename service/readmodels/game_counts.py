"""Publishes how many games are open and running, on all replicas together."""

import asyncio
from contextlib import suppress

from rapsheet.domain.catalog import Catalog
from rapsheet.domain.refusal import Refusal
from rapsheet.projections import games
from rapsheet.service.core import metrics
from rapsheet.service.readmodels.reader import ReadModels
from rapsheet.v1.game_pb2 import GAME_STATUS_OPEN, GAME_STATUS_RUNNING

COUNT_SECONDS = 2.0
GAUGES = {GAME_STATUS_OPEN: metrics.GAMES_OPEN, GAME_STATUS_RUNNING: metrics.GAMES_RUNNING}


async def publish_game_counts(read_models: ReadModels, catalog: Catalog) -> None:
    """Counts entries of the `games` read model's index, which reads no game."""
    model = read_models.current(games.PROJECTION)
    while True:
        with suppress(Refusal):  # the monitor reports an outage
            for status, gauge in GAUGES.items():
                for game_type in catalog.names:
                    search = games.Search("", admin=True, game_type=game_type, status=status)
                    prefixes = search.index_prefixes(catalog.names)
                    gauge.labels(game_type).set(sum([await model.count(p) for p in prefixes]))
        await asyncio.sleep(COUNT_SECONDS)
