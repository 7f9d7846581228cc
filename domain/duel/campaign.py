"""The solo campaign (D21). The player has seat 0."""

from typing import NamedTuple

from rapsheet.domain.duel.descriptions import listing, plural
from rapsheet.domain.duel.settling import outcome
from rapsheet.domain.duel.state import DuelState
from rapsheet.domain.rules import Events, Setup
from rapsheet.games.duel.v1 import duel_pb2 as pb
from rapsheet.v1.game_pb2 import Scenario

SYNDICATE = "strong"


class Goal(NamedTuple):
    """One clause of an objective, and how it stands."""

    demand: str
    standing: str
    holds: bool


def scenario_of(setup: Setup) -> pb.Scenario | None:
    if not setup.scenario:
        return None
    return next((each for each in setup.content.scenarios if each.id == setup.scenario), None)


def scenario_message(scenario: pb.Scenario) -> Scenario:
    demands = [goal.demand for goal in _goals(pb.Progress(objective=scenario.objective))]
    return Scenario(
        id=scenario.id,
        title=scenario.title,
        story=scenario.story,
        objective=f"{listing(demands).capitalize()}.",
        opponents=[SYNDICATE],
    )


def head_starts(state: DuelState) -> Events:
    scenario = state.config.scenario
    given = [scenario.player, scenario.syndicate] if scenario else []
    return [
        pb.HeadStartGiven(seat=seat, head_start=head_start)
        for seat, head_start in enumerate(given)
        if head_start.ByteSize()
    ]


def judge(state: DuelState, resigned: bool = False) -> Events:
    """The `ObjectiveJudged` event of a scenario's end, unless it has been recorded already."""
    scenario = state.config.scenario
    if scenario is None or state.objective.objective_met is not None:
        return ()
    won = not resigned and outcome(state).winners == [0]
    met = won and all(goal.holds for goal in _goals(progress(state, scenario)))
    return [pb.ObjectiveJudged(scenario=scenario.id, met=met)]


def progress(state: DuelState, scenario: pb.Scenario) -> pb.Progress:
    player, syndicate = state.gangs
    kept = zip(player.kept, syndicate.kept, strict=True)
    standing = pb.Progress(
        objective=scenario.objective,
        lead=player.score - syndicate.score,
        monopolies=sum(own > 0 and other == 0 for own, other in kept),
        highest_wanted_level=state.objective.highest_wanted_level,
        centre_wins=state.objective.centre_wins,
        met=state.objective.objective_met,
    )
    clauses = [f"{goal.demand} ({goal.standing})" for goal in _goals(standing)]
    standing.description = f"{listing(clauses).capitalize()}."
    return standing


def _goals(now: pb.Progress) -> list[Goal]:
    asked = now.objective
    win = f"win by {plural(asked.margin, 'point')} or more" if asked.margin else "win"
    lead = f"{abs(now.lead)} {'ahead' if now.lead > 0 else 'behind'}" if now.lead else "level"
    goals = [Goal(win, f"now {lead}", now.lead >= asked.margin)]
    if asked.monopolies:
        demand = f"end with {plural(asked.monopolies, 'monopoly', 'monopolies')}"
        goals.append(Goal(demand, f"now {now.monopolies}", now.monopolies >= asked.monopolies))
    if asked.wanted_limit:
        demand = f"end no round with a wanted level above {asked.wanted_limit}"
        highest = now.highest_wanted_level
        goals.append(Goal(demand, f"highest so far {highest}", highest <= asked.wanted_limit))
    if asked.centre_wins:
        demand = f"take first place in the centre in {plural(asked.centre_wins, 'round')}"
        goals.append(
            Goal(demand, f"so far {now.centre_wins}", now.centre_wins >= asked.centre_wins)
        )
    return goals
