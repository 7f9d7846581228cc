"""Reads a player's progress from the `campaign` read model."""

from rapsheet.domain.catalog import GameType
from rapsheet.domain.refusal import NotNow, quote
from rapsheet.projections import campaign
from rapsheet.service.readmodels.reader import ReadModels
from rapsheet.service.store.generation import Generation
from rapsheet.v1.query_service_pb2 import ScenarioProgress


async def campaign_progress(
    model: Generation, player_id: str, game_type: GameType
) -> list[ScenarioProgress]:
    rules = game_type.rules
    scenarios = rules.scenarios(game_type.default_content.message)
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
        message = f"Meet the objective of {quote(needed)} first; that unlocks this scenario."
        raise NotNow("SCENARIO_LOCKED", message, needs=needed)
