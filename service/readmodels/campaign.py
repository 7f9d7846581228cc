"""Reads a player's progress from the `campaign` read model."""

from rapsheet.domain.catalog import GameType
from rapsheet.domain.language import ENGLISH
from rapsheet.domain.refusal import NotNow, quote
from rapsheet.projections import campaign
from rapsheet.service.locales import text
from rapsheet.service.readmodels.generation import Generation
from rapsheet.service.readmodels.reader import ReadModels
from rapsheet.v1.query_service_pb2 import ScenarioProgress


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
