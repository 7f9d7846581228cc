"""The strong bot's search: a whole turn, the opponent's reply, and the round's Shadow."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from math import tanh
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from rapsheet.domain.duel.bots.district_values import SIGN, Turns
from rapsheet.domain.duel.bots.evaluation import CityEvaluator, DistrictPrizes
from rapsheet.domain.duel.bots.move_values import district_prizes, placement_changes
from rapsheet.domain.duel.bots.weights import Weights
from rapsheet.domain.duel.city import (
    LINES,
    POLICE,
    Change,
    Pieces,
    ahead,
    put,
    shift,
    walk,
    without,
)
from rapsheet.domain.duel.shadows import SHADOWS, Effect, ShadowContext
from rapsheet.domain.duel.state import PLACEMENT, ROUNDS, TURNS, TURNS_EACH, DuelState

BREADTH = 3  # for how many of the best plans the opponent's reply is searched
REINFORCEMENT = 1.8  # the typical gain from having the lower wanted level
CARRY = 0.2  # the value of a henchman whom a tie keeps in the city for the next round
TYPICAL_DIE = 3.3  # the value assumed for an action die that is yet to be picked


class Node(NamedTuple):
    pieces: Pieces
    dice: tuple[int, ...]
    spaces: tuple[int, ...]
    action_dice: tuple[tuple[int, ...], ...]
    turns: Turns  # including the current one


class TurnPlan(NamedTuple):
    value: float  # to the seat that makes it
    choice: int  # its first step: a die, or the place of a move in a list
    after: Node


class Planner:
    def __init__(self, state: DuelState, weights: Weights) -> None:
        self._state, self._weights = state, weights
        self._shadow = SHADOWS[state.config.shadow]
        self._evaluators: dict[tuple[int, int], CityEvaluator] = {}
        self.root = Node(
            state.pieces,
            state.dice,
            tuple(gang.space for gang in state.gangs),
            tuple(gang.action_dice for gang in state.gangs),
            tuple((state.start_seat + turn) % 2 for turn in range(state.turns_played, TURNS)),
        )
        self.evaluator = self._expect_shadow()

    def plans(self, node: Node, pattern: tuple[int, ...] = PLACEMENT) -> Iterator[TurnPlan]:
        """Each way to pick the dice that the turn still needs, with the best action."""
        if len(node.dice) % 2 == 0:
            yield from self._act(node)
            return
        seat, (pieces, dice, spaces, action_dice, turns) = node.turns[0], node
        for die in dict.fromkeys(dice):
            placed = shift(pieces, placement_changes(pieces, seat, spaces[seat], die, pattern))
            moved = put(spaces, seat, walk(spaces[seat], die))
            yield from self._act(Node(placed, without(dice, die), moved, action_dice, turns), die)

    def actions(self, options: Iterable[Sequence[Change]]) -> Iterator[TurnPlan]:
        """The plan of ending the turn under way with each of these actions."""
        seat, (pieces, dice, spaces, action_dice, turns) = self._state.seat, self.root
        before = self.evaluator.value(pieces, turns[1:], seat)
        for index, changes in enumerate(options):
            after = Node(shift(pieces, changes), dice, spaces, action_dice, turns[1:])
            value = before + self.evaluator.gain(pieces, after.turns, seat, changes)
            yield TurnPlan(self._node_value(after, seat, value), index, after)

    def best(self, plans: Iterable[TurnPlan]) -> TurnPlan:
        """Of the `BREADTH` best plans, the one that leaves the opponent the worst reply."""
        promising = nlargest(BREADTH, plans, key=attrgetter("value"))
        if not promising[0].after.turns:
            return promising[0]
        return min(promising, key=lambda plan: best_value(self.plans(plan.after)))

    def evaluator_after(self, reversed_district: int, lair_prize: int) -> CityEvaluator:
        """The evaluator for the city once the Shadow has had these effects."""
        key = reversed_district, lair_prize
        if key not in self._evaluators:
            state = replace(self._state, reversed_district=reversed_district, lair_prize=lair_prize)
            self._evaluators[key] = self._evaluator(
                district_prizes(state, self._weights.potion, self._weights.centre)
            )
        return self._evaluators[key]

    def _act(self, node: Node, first_die: int = 0) -> Iterator[TurnPlan]:
        seat, turns = node.turns[0], node.turns[1:]
        value, actions = self.evaluator.best_actions(node.pieces, turns, seat)
        for die in dict.fromkeys(node.dice):
            gain, changes = actions[die - 1]
            picked = put(node.action_dice, seat, (*node.action_dice[seat], die))
            pieces = shift(node.pieces, changes)
            after = Node(pieces, without(node.dice, die), node.spaces, picked, turns)
            yield TurnPlan(self._node_value(after, seat, value + gain), first_die or die, after)

    def _node_value(self, node: Node, seat: int, city: float) -> float:
        """A node's value to a seat: the city's value, plus what the wanted levels promise."""
        if not node.turns:
            return self._finish(node, seat)
        first, second = [
            sum(dice) + TYPICAL_DIE * (TURNS_EACH - len(dice)) for dice in node.action_dice
        ]
        edge = REINFORCEMENT * tanh((second - first) / (1.5 + len(node.turns)))
        return city + SIGN[seat] * (edge - self._weights.wanted_penalty(first, node.turns.count(0)))

    def _finish(self, node: Node, seat: int) -> float:
        """The value at a round's end, once the Shadow and the reinforcement are played."""
        effect = self._shadow_effect(node, node.dice[0])
        pieces = shift(node.pieces, effect.changes)
        levels = [sum(node.action_dice[each]) + effect.wanted_changes[each] for each in (0, 1)]
        evaluator = self.evaluator_after(effect.reversed_district, effect.lair_prize)
        value = evaluator.value(pieces, (), 0) - self._weights.wanted_penalty(levels[0], 0)
        if (more_wanted := ahead(*levels)) is not None:
            value -= SIGN[more_wanted] * evaluator.reinforcement(pieces, 1 - more_wanted)
        return SIGN[seat] * value

    def _shadow_effect(self, node: Node, die: int) -> Effect:
        lair = self._state.config.lair
        line = (lair,) if lair else LINES[walk(self._state.shadow_space, die)]
        return self._shadow.act(ShadowContext(node.pieces, line, die, node.action_dice))

    def _expect_shadow(self) -> CityEvaluator:
        """The evaluator for this turn. A Shadow in a lair is predictable, so it is counted in."""
        state, lair = self._state, self._state.config.lair
        if not lair or not self.root.turns:
            return self.evaluator_after(state.reversed_district, state.lair_prize)
        effect = self._shadow_effect(self.root, state.dice[len(state.dice) // 2])
        state = replace(state, lair_prize=effect.lair_prize)
        expected = district_prizes(state, self._weights.potion, self._weights.centre)
        police = sum(change for _, party, change in effect.changes if party == POLICE)
        expected[lair - 1] = expected[lair - 1]._replace(police=police)
        return self._evaluator(expected)

    def _evaluator(self, districts: Sequence[DistrictPrizes]) -> CityEvaluator:
        return CityEvaluator(
            districts, self._weights.tile_values, CARRY if self._state.round < ROUNDS else 0
        )


def best_value(plans: Iterable[TurnPlan]) -> float:
    return max(plan.value for plan in plans)
