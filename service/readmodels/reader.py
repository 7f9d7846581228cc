"""Gives queries a read model that is fresh enough, and reads the games' and the campaign's."""

import asyncio
from collections.abc import AsyncGenerator, Mapping

from rapsheet.domain.catalog import Catalog, GameType
from rapsheet.domain.language import ENGLISH
from rapsheet.domain.names import match_name
from rapsheet.domain.refusal import NotFound, NotNow, Unavailable, quote
from rapsheet.projections import campaign, games
from rapsheet.projections.model import Projection
from rapsheet.service.core.pacing import Meter, attempts, charge_rows, unmetered
from rapsheet.service.locales import text
from rapsheet.service.log.feeds import Feeds, not_reached, positions
from rapsheet.service.readmodels.generation import Generation
from rapsheet.service.readmodels.plugins import PluginProjections
from rapsheet.service.readmodels.runner import Runner
from rapsheet.v1.game_pb2 import GameSummary
from rapsheet.v1.query_service_pb2 import ScenarioProgress

LONGEST_WAIT = 20.0
MAX_TYPES = 1000


class ReadModels:
    def __init__(
        self, feeds: Feeds, runner: Runner, plugins: PluginProjections, catalog: Catalog
    ) -> None:
        self._feeds = feeds
        self._runner = runner
        self._plugins = plugins
        self._catalog = catalog

    def current(self, projection: Projection) -> Generation:
        """The read model as it is, which may be behind or not yet built."""
        return self._runner_of(projection).live[projection.name]

    async def plugin(self, typed: str, seconds: float) -> Projection:
        """The plug-in's projection of that name. It waits for those that are still loading."""
        plugins = self._plugins
        async for _ in attempts(min(seconds, LONGEST_WAIT)):
            name = match_name(typed, plugins.runners)
            if name and (name == typed or plugins.loaded):
                return plugins.runners[name].live[name].projection
            if name := match_name(typed, plugins.broken):
                raise _halted(name)
            if plugins.loaded or typed in self._runner.live:
                message = f"No plug-in has a read model {quote(typed)}; check its name."
                raise NotFound("PROJECTION_NOT_FOUND", message)
        raise _behind(quote(typed)[1:-1], text("is not built"))

    async def caught_up(self, projection: Projection, seconds: float = LONGEST_WAIT) -> Generation:
        """The read model, once it has every commit stored so far."""
        return await self.fresh(projection, positions(await self._feeds.heads()), seconds)

    async def fresh(
        self, projection: Projection, wanted: Mapping[int, int], seconds: float = LONGEST_WAIT
    ) -> Generation:
        """The read model, once it is built and has reached these positions of the feeds."""
        name, model, checked = projection.name, self.current(projection), False
        runner = self._runner_of(projection)
        async for _ in attempts(seconds):
            if checkpoint := await model.checkpoint():
                behind = not_reached(checkpoint.cursors, wanted)
                lost = wanted.keys() if checkpoint.diverged else set()
                if checkpoint.halts.keys() & (behind.keys() | lost):
                    raise _halted(name)
                if not behind:
                    return model
                runner.request_pass()
                if not checked:
                    checked = True
                    await asyncio.gather(*[self._require_stored(*each) for each in behind.items()])
            elif (
                (first := await runner.next[name].checkpoint())
                and first.halts
                and not first.diverged
            ):
                raise _halted(name)
        raise _behind(name, text("has not caught up") if checkpoint else text("is not built"))

    async def game_types(self) -> list[str]:
        """Those that are installed, and those that are not but have games."""
        stored = await self.current(games.PROJECTION).sort_keys([games.GAME_TYPES], "", MAX_TYPES)
        return sorted({*self._catalog.names, *stored})

    async def find_games(
        self, search: games.Search, below: str = "", batch_size: int = 100, meter: Meter = unmetered
    ) -> AsyncGenerator[GameSummary, None]:
        """The matching games that the model has now, newest first, from below a sort key on."""
        model = self.current(games.PROJECTION)
        if len(search.labels) > 1:
            search = await _rarest_label_first(model, search)
        checkpoint = await model.checkpoint() if search.labels or search.rules_version else None
        version = (checkpoint or games.PROJECTION).version
        if search.rules_version and version == 1:  # which knows none, and serves until rebuilt
            raise _behind(games.PROJECTION.name, text("is not built"))
        known = [] if search.game_type else await self.game_types()
        prefixes, read = search.index_prefixes(known, version), 0
        while sort_keys := await model.sort_keys(prefixes, below, batch_size):
            charge_rows(meter, len(sort_keys), read)
            read += len(sort_keys)
            for row in await model.rows([games.game_id_of(sort_key) for sort_key in sort_keys]):
                if row and search.matches(game := GameSummary.FromString(row)):
                    yield game
            if len(sort_keys) < batch_size:
                return
            below = sort_keys[-1]

    def _runner_of(self, projection: Projection) -> Runner:
        return self._plugins.runners.get(projection.name, self._runner)

    async def _require_stored(self, partition: int, position: int) -> None:
        if (await self._feeds.head(partition)).position < position:
            message = (
                "The store does not hold the write of one of these freshness_tokens: it has lost "
                "writes, or the token is another server's. Drop your tokens and ask again."
            )
            raise NotNow("HISTORY_DIVERGED", message)


def _halted(name: str) -> Unavailable:
    message = text("The read model `{name}` has halted; try later.", name=name)
    return Unavailable("PROJECTION_HALTED", message, projection=name)


def _behind(name: str, state: str) -> Unavailable:
    message = text("The read model `{name}` {state} yet; try again.", name=name, state=state)
    return Unavailable("PROJECTION_BEHIND", message, projection=name)


async def _rarest_label_first(model: Generation, search: games.Search) -> games.Search:
    prefixes = [games.label_owner(*label) for label in search.labels]
    # A space sorts below whatever follows the prefix, so this counts all of a label's entries.
    counts = await asyncio.gather(*[model.count_above(prefix, " ") for prefix in prefixes])
    ordered = sorted(zip(counts, search.labels, strict=True))
    return search._replace(labels=[label for _, label in ordered])


async def campaign_progress(
    model: Generation, player_id: str, game_type: GameType, language: str = ENGLISH
) -> list[ScenarioProgress]:
    rules = game_type.rules
    scenarios = rules.scenarios_in(game_type.default_content.message, language)
    rows = [row for each in scenarios for row in campaign.rows(player_id, rules.name, each.id)]
    return campaign.progress(scenarios, await model.counters(rows))


async def require_unlocked(
    read_models: ReadModels, player_id: str, game_type: GameType, scenario: str
) -> None:
    """Refuses a locked scenario, but only after the model has caught up with every commit."""
    order = [each.id for each in game_type.rules.scenarios(game_type.default_content.message)]
    step = order.index(scenario)

    async def unlocked_in(model: Generation) -> bool:
        return (await campaign_progress(model, player_id, game_type))[step].unlocked

    if not step or await unlocked_in(read_models.current(campaign.PROJECTION)):
        return
    if not await unlocked_in(await read_models.caught_up(campaign.PROJECTION)):
        needed = order[step - 1]
        message = text(
            "Meet the objective of {scenario} first; that unlocks this scenario.",
            scenario=quote(needed),
        )
        raise NotNow("SCENARIO_LOCKED", message, needs=needed)
