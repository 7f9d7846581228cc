"""Each seat's chance of winning, for the analysis. It builds on the strong bot's search.

A campaign's objective is ignored: the chances are those of winning on points.
"""

from collections.abc import Sequence
from heapq import nlargest
from math import sqrt
from operator import attrgetter
from random import Random

from msgspec.structs import replace

from rapsheet.domain.analysis.fitted import Features, Fitted
from rapsheet.domain.analysis.playing import Dice
from rapsheet.domain.duel import settling
from rapsheet.domain.duel.bots.district_values import SIGN
from rapsheet.domain.duel.bots.observation import changes_of
from rapsheet.domain.duel.bots.planner import BREADTH, Planner, best_value
from rapsheet.domain.duel.bots.potion_policy import PotionPolicy
from rapsheet.domain.duel.bots.strong import settling_move
from rapsheet.domain.duel.bots.weights import expected_bonus, weights_for
from rapsheet.domain.duel.city import SEATS, SUPPLY
from rapsheet.domain.duel.decide import decide
from rapsheet.domain.duel.evolve import EVOLVERS
from rapsheet.domain.duel.legal_moves import legal_moves
from rapsheet.domain.duel.potions import POTIONS, can_drink
from rapsheet.domain.duel.proceed import proceed
from rapsheet.domain.duel.state import PLACEMENT, ROUNDS, TURNS, TURNS_EACH, DuelState
from rapsheet.domain.rules import Events
from rapsheet.games.duel.v1 import duel_pb2 as pb

FITTED = Fitted(__package__)

SETTLING = pb.PHASE_REINFORCEMENT, pb.PHASE_TILES
NO_DRAWS = Dice(0)  # for steps of the rules that draw nothing
CHAOS_TRUST = 0.5  # the bot takes the best of few trial rolls, which flatters that potion


def estimate_chances(state: DuelState) -> Sequence[float] | None:
    if (found := features(state)) is None:
        return None
    options = [found]
    if state.phase == pb.PHASE_ACTION_DIE and can_drink(state):
        # Otherwise a seat that saves its potion for the second die would seem to waste it.
        drunk = _evolve(state, decide(state, pb.DrinkPotion(), NO_DRAWS))
        options.append(features(drunk) or found)
    wins = [FITTED.chances(each, len(SEATS)) for each in options]
    return max(wins, key=lambda win: win[state.seat])


def features(state: DuelState) -> Features | None:
    """Seat 0's leads, each divided by how far the final lead may still swing."""
    if state.phase == pb.PHASE_PREPARING:
        return None
    if state.config.scenario:
        state = replace(state, config=replace(state.config, scenario=None))
    if state.phase in SETTLING:
        state = _settled(state)
    first, second = state.gangs
    if state.phase == pb.PHASE_OVER:
        winners = settling.outcome(state).winners
        margin = first.score - second.score + sum(SIGN[seat] / 2 for seat in winners)
        return Features("last settling", {0: {"margin": margin}, 1: {}})
    leads: dict[str, float] = {}
    turns = TURNS
    if not state.round:
        state = replace(state, round=1)  # the start seat is yet to be drawn
    elif state.dice:
        leads, turns = _in_a_turn(state)
    else:
        leads = _before_the_roll(state)
    later = ROUNDS - state.round
    points = first.score - second.score + expected_bonus(state) + leads.get("city", 0)
    potions = _usable_potions(state, 0) - _usable_potions(state, 1)
    leads |= {"points": points, "potions": potions, pb.Recipe.Name(state.config.recipe): potions}
    leads |= {
        "points in the last round": points * (not later),
        "points early": points * turns / TURNS,
    }
    swing = sqrt(0.5 + TURNS * later + turns)
    return Features("playing", {0: {name: lead / swing for name, lead in leads.items()}, 1: {}})


def _usable_potions(state: DuelState, seat: int) -> int:
    """How many of its potions a seat can still drink, in the turns that have not begun."""
    begun = state.turns_played + _under_way(state)
    this_round = [(state.start_seat + turn) % 2 for turn in range(begun, TURNS)].count(seat)
    return min(state.gangs[seat].potions, this_round + TURNS_EACH * (ROUNDS - state.round))


def _under_way(state: DuelState) -> bool:
    return bool(state.dice) and (state.phase != pb.PHASE_MOVEMENT_DIE or state.potion_drunk)


def _before_the_roll(state: DuelState) -> dict[str, float]:
    leads: dict[str, float] = {"starts": SIGN[state.start_seat]}
    if all(state.tiles[1:]):
        planner = Planner(replace(state, config=replace(state.config, lair=0)), weights_for(state))
        return leads | {"city": planner.evaluator.value(state.pieces, planner.root.turns, 0)}
    return leads | {"henchmen left over": state.pieces[SUPPLY][1] - state.pieces[SUPPLY][0]}


def _in_a_turn(state: DuelState) -> tuple[dict[str, float], int]:
    """The city's value after the best plan, and how many turns lie beyond that plan.

    Once a turn is under way, its plans include the rival's reply. So all the moves of one decision
    are compared after the same number of turns.
    """
    seat, gain = state.seat, 0.0
    planner = Planner(state, weights_for(state))
    turns = planner.root.turns
    if state.phase == pb.PHASE_ACTION:
        plans = list(planner.actions(changes_of(each.move, seat) for each in legal_moves(state)))
    else:
        pattern = POTIONS[state.config.recipe].placement if state.potion_drunk else PLACEMENT
        plans = list(planner.plans(planner.root, pattern))
    value, planned = best_value(plans), 1
    if state.phase == pb.PHASE_POTION:
        gain = _potion_gain(state, planner, value)
    if len(turns) > 1 and _under_way(state):
        promising = nlargest(BREADTH, plans, key=attrgetter("value"))
        value, planned = max(-best_value(planner.plans(plan.after)) for plan in promising), 2
    leads: dict[str, float] = {
        "city": SIGN[seat] * (value + gain),
        "turns planned": sum(SIGN[each] for each in turns[:planned]),
        "turns unplanned": sum(SIGN[each] for each in turns[planned:]),
        "last turn unplanned": SIGN[turns[-1]] * (len(turns) > planned),
    }
    return leads, len(turns) - planned


def _potion_gain(state: DuelState, planner: Planner, best_plan: float) -> float:
    """What the best target of the potion that was drunk adds to the best plan."""
    recipe = state.config.recipe
    stacks = [
        pb.TileStack(kind=t.kind, value=t.value, count=1) for t in state.bag or state.discards
    ]
    mix = pb.Content(tiles=stacks or [pb.TileStack(kind=pb.TILE_KIND_LOOT, value=1, count=1)])
    policy = PotionPolicy(state, planner, mix, Random(0))
    best = max(policy.value(each.move) for each in legal_moves(state))
    if recipe in (pb.RECIPE_SWITCH, pb.RECIPE_CONJURE):
        return best
    return (best - best_plan) * (CHAOS_TRUST if recipe == pb.RECIPE_CHAOS else 1)


def _settled(state: DuelState) -> DuelState:
    """The position before the next deal, or at the end, if both settle as the strong bot does."""
    while state.phase not in (pb.PHASE_DEALING, pb.PHASE_OVER):
        if not (events := proceed(state, NO_DRAWS)):
            move = settling_move(state, [each.move for each in legal_moves(state)])
            events = decide(state, move, NO_DRAWS)
        state = _evolve(state, events)
    return state


def _evolve(state: DuelState, events: Events) -> DuelState:
    for event in events:
        state = EVOLVERS[type(event)](state, event)  # type: ignore[index]  # Duel has no secrets
    return state
