"""D22: meeting a scenario's objective unlocks the next."""

from random import Random

import pytest

from rapsheet.domain.table.decide import decide
from rapsheet.domain.table.lobby.create import Terms, create
from rapsheet.service.log.event_store import NO_IDEMPOTENCY_KEY
from rapsheet.v1.table_pb2 import Join
from tests.projections.waiting import start_waiting_call
from tests.projections.world import CATALOG
from tests.support.api import refused

DUEL = CATALOG.newest("duel")
FIRST, SECOND, THIRD = [s.id for s in DUEL.rules.scenarios(DUEL.default_content.message)[:3]]


def a_win(player, ended_by_bot):
    """The commits of a first scenario whose objective is met, against a careless opponent."""
    for seed in range(200):
        random = Random(seed)
        commits = [create(DUEL, f"{seed:020x}", player, Terms(scenario=FIRST), bytes(32), 1)]
        commits.append(decide(commits[-1].after, player, Join(), 1))
        while occupant := (table := commits[-1].after).on_turn:
            bot = DUEL.rules.bots["random" if occupant.bot else "greedy"]
            commits.append(decide(table, occupant.player_id, bot(table.position(), random), 1))
        last_mover = commits[-1].before.on_turn
        if table.seating.result.objective_met and bool(last_mover.bot) == ended_by_bot:
            return commits
    raise AssertionError("no such game")


def test_d22_only_the_first_scenario_is_open_at_first_and_a_loss_unlocks_nothing(api):
    player = api.guest()
    game = player.CreateGame(game_type="duel", scenario=FIRST).game
    player.JoinGame(game_id=game.id)
    player.Resign(game_id=game.id)

    with refused("FAILED_PRECONDITION", "SCENARIO_LOCKED") as refusal:
        player.CreateGame(game_type="duel", scenario=SECOND)

    assert refusal.metadata["needs"] == FIRST
    first, *others = player.GetCampaignProgress(game_type="duel").scenarios
    assert (first.unlocked, first.completed, first.attempts) == (True, False, 1)
    assert not any(step.unlocked for step in others)


@pytest.mark.parametrize("ended_by_bot", [False, True])
async def test_the_next_scenario_opens_the_moment_the_objective_is_met(site, ended_by_bot):
    player, other, *_ = site.guests
    *earlier, last = a_win(player.player_id, ended_by_bot)
    for commit in earlier:
        await site.store.events.append(commit, NO_IDEMPOTENCY_KEY)
    await site.settle()
    await site.store.events.append(last, NO_IDEMPOTENCY_KEY)

    creating = await start_waiting_call(site, player.CreateGame, game_type="duel", scenario=SECOND)
    await site.settle()

    assert (await creating).game.scenario == SECOND
    steps = player.GetCampaignProgress(game_type="duel").scenarios[:3]
    assert [(s.unlocked, s.completed) for s in steps] == [
        (True, True),
        (True, False),
        (False, False),
    ]
    await site.settle()
    for caller, scenario in [(player, THIRD), (other, SECOND)]:
        with refused("FAILED_PRECONDITION", "SCENARIO_LOCKED"):
            caller.CreateGame(game_type="duel", scenario=scenario)
