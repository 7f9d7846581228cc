"""Runs the projections, and reads what they wrote."""

import asyncio
from collections.abc import AsyncGenerator, Mapping

from rapsheet.domain.catalog import Catalog, GameType
from rapsheet.domain.refusal import NotNow, Unavailable, quote
from rapsheet.projections import campaign, games
from rapsheet.projections.model import Projection
from rapsheet.service.readmodels.generation import Generation
from rapsheet.service.readmodels.inboxes import Inboxes
from rapsheet.service.readmodels.pacing import Pacer
from rapsheet.service.readmodels.runner import Runner, installed_projections
from rapsheet.service.readmodels.status import feed_heads
from rapsheet.service.settings import Settings
from rapsheet.service.store.feed import Cursor
from rapsheet.service.store.opening import Store
from rapsheet.service.tail import Tail
from rapsheet.v1.game_pb2 import GameSummary
from rapsheet.v1.query_service_pb2 import ScenarioProgress

FIRST_PAUSE, LONGEST_PAUSE = 0.004, 0.1
LONGEST_WAIT = 20.0


class ReadModels:
    def __init__(self, settings: Settings, store: Store, catalog: Catalog, tail: Tail) -> None:
        self.inboxes = Inboxes(tail)
        self._settings = settings
        self._store = store
        self._catalog = catalog
        self._runner = Runner(store, catalog, installed_projections())
        self._pacer = Pacer(store, self._runner, tail)

    async def run(self) -> None:
        async with asyncio.TaskGroup() as group:
            if self._settings.projections:
                group.create_task(self._pacer.build())
                group.create_task(self._pacer.follow())
            group.create_task(self._pacer.report())

    async def fresh(
        self, projection: Projection, wanted: Mapping[int, int], deadline: float | None = None
    ) -> Generation:
        """A read model, once it is built and has reached these positions of the feeds."""
        name, clock = projection.name, asyncio.get_running_loop().time
        model, pause, checked = self._runner.live[name], FIRST_PAUSE, False
        give_up = deadline or clock() + LONGEST_WAIT
        while True:
            if checkpoint := await model.checkpoint():
                behind = {p: n for p, n in wanted.items() if checkpoint.cursors[p].position < n}
                lost = wanted.keys() if checkpoint.diverged else set()
                if checkpoint.halts.keys() & (behind.keys() | lost):
                    message = f"The read model `{name}` has halted before that write; try later."
                    raise Unavailable("PROJECTION_HALTED", message, projection=name)
                if not behind:
                    return model
                self._pacer.hurry()
                if not checked:
                    checked = True
                    await asyncio.gather(*[self._require_stored(*each) for each in behind.items()])
            if clock() + 2 * pause > give_up:
                state = "has not caught up" if checkpoint else "is not built"
                message = f"The read model `{name}` {state} yet; try again."
                raise Unavailable("PROJECTION_BEHIND", message, projection=name)
            await asyncio.sleep(pause)
            pause = min(pause * 1.5, LONGEST_PAUSE)

    async def find_games(
        self, model: Generation, search: games.Search, below: str, count: int
    ) -> AsyncGenerator[GameSummary, None]:
        """Newest first, from below a place on, reading `count` at a time."""
        shelves = search.shelves(self._catalog.names)
        while places := await model.places(shelves, below, count):
            for row in await model.rows([games.game_at(place) for place in places]):
                if row and search.matches(game := GameSummary.FromString(row)):
                    yield game
            if len(places) < count:
                return
            below = places[-1]

    async def require_unlocked(self, player_id: str, game_type: GameType, scenario: str) -> None:
        """A refusal is given only from a model that has every commit so far."""
        order = [each.id for each in game_type.rules.scenarios(game_type.default_content.message)]
        step = order.index(scenario)
        if not step:
            return
        model = self._runner.live[campaign.PROJECTION.name]
        if (await campaign_progress(model, player_id, game_type))[step].unlocked:
            return
        await self.fresh(campaign.PROJECTION, positions(await feed_heads(self._store)))
        if not (await campaign_progress(model, player_id, game_type))[step].unlocked:
            needed = order[step - 1]
            message = f"Meet the objective of {quote(needed)} first; that unlocks this scenario."
            raise NotNow("SCENARIO_LOCKED", message, needs=needed)

    async def _require_stored(self, partition: int, position: int) -> None:
        if (await self._store.feeds.head(partition)).position < position:
            message = (
                "The store does not hold the write of one of these freshness_tokens: it has lost "
                "writes, or the token is another server's. Drop your tokens and ask again."
            )
            raise NotNow("HISTORY_DIVERGED", message)


def positions(cursors: list[Cursor]) -> dict[int, int]:
    return {partition: cursor.position for partition, cursor in enumerate(cursors)}


async def campaign_progress(
    model: Generation, player_id: str, game_type: GameType
) -> list[ScenarioProgress]:
    rules = game_type.rules
    scenarios = rules.scenarios(game_type.default_content.message)
    rows = [row for each in scenarios for row in campaign.rows(player_id, rules.name, each.id)]
    return campaign.progress(scenarios, await model.counters(rows))
