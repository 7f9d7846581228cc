"""The solo campaign (D21). The player has seat 0."""

from functools import lru_cache
from typing import NamedTuple

from rapsheet.domain.duel.locales import plural, text
from rapsheet.domain.duel.names import count_points
from rapsheet.domain.duel.settling import outcome
from rapsheet.domain.duel.state import DuelState
from rapsheet.domain.language import translate
from rapsheet.domain.phrases import listing, sentence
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


def scenario_message(scenario: pb.Scenario, language: str) -> Scenario:
    demands = [goal.demand for goal in _goals(pb.Progress(objective=scenario.objective))]
    return Scenario(
        id=scenario.id,
        title=translate(text(scenario.title), language),
        story=translate(text(scenario.story), language),
        objective=translate(sentence(listing(demands)), language),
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
    standing.description = _english(standing.SerializeToString())
    return standing


def describe(standing: pb.Progress) -> str:
    """The objective, and how each of its clauses stands."""
    clauses = [
        text("{demand} ({standing})", demand=goal.demand, standing=goal.standing)
        for goal in _goals(standing)
    ]
    return sentence(listing(clauses))


@lru_cache(maxsize=4096)
def _english(encoded: bytes) -> str:
    """The objective in English. Cached, since every view has it and few moves change it."""
    return str(describe(pb.Progress.FromString(encoded)))


def _goals(now: pb.Progress) -> list[Goal]:
    asked = now.objective
    win = text("win by {points} or more", points=count_points(asked.margin))
    goals = [Goal(win if asked.margin else text("win"), _lead(now.lead), now.lead >= asked.margin)]
    if asked.monopolies:
        demand = plural(
            "end with {count} monopoly", "end with {count} monopolies", asked.monopolies
        )
        standing = text("now {monopolies}", monopolies=now.monopolies)
        goals.append(Goal(demand, standing, now.monopolies >= asked.monopolies))
    if asked.wanted_limit:
        demand = text("end no round with a wanted level above {limit}", limit=asked.wanted_limit)
        standing = text("highest so far {level}", level=now.highest_wanted_level)
        goals.append(Goal(demand, standing, now.highest_wanted_level <= asked.wanted_limit))
    if asked.centre_wins:
        demand = plural(
            "take first place in the centre in {count} round",
            "take first place in the centre in {count} rounds",
            asked.centre_wins,
        )
        standing = text("so far {rounds}", rounds=now.centre_wins)
        goals.append(Goal(demand, standing, now.centre_wins >= asked.centre_wins))
    return goals


def _lead(points: int) -> str:
    if points > 0:
        return text("now {points} ahead", points=points)
    return text("now {points} behind", points=-points) if points else text("now level")
