"""Looks ahead: a whole turn, the opponent's reply, and at the round's end the Shadow."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from math import tanh
from operator import attrgetter
from typing import NamedTuple

from rapsheet.domain.duel.bots.aims import Aims
from rapsheet.domain.duel.bots.outlook import Outlook, Site
from rapsheet.domain.duel.bots.stakes import SIGN, Turns
from rapsheet.domain.duel.bots.valuing import placing, sites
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
from rapsheet.domain.duel.shadows import SHADOWS, Effect, Scene
from rapsheet.domain.duel.state import PLACEMENT, ROUNDS, TURNS, TURNS_EACH, State

BREADTH = 3  # the plans for which the reply is worked out
REINFORCEMENT = 1.8  # what the lower wanted level tends to gain
CARRY = 0.2  # what a henchman is worth whom a tie keeps in the city for the next round
TYPICAL_DIE = 3.3  # an action die that is yet to be picked


class Node(NamedTuple):
    pieces: Pieces
    dice: tuple[int, ...]
    spaces: tuple[int, ...]
    action_dice: tuple[tuple[int, ...], ...]
    turns: Turns  # that under way included


class Plan(NamedTuple):
    worth: float  # to the seat that makes it
    choice: int  # its first step: a die, or the place of a move in a list
    after: Node


class Planner:
    def __init__(self, state: State, aims: Aims) -> None:
        self._state, self._aims = state, aims
        self._shadow = SHADOWS[state.match.shadow]
        self._outlooks: dict[tuple[int, int], Outlook] = {}
        self.root = Node(
            state.pieces,
            state.dice,
            tuple(gang.space for gang in state.gangs),
            tuple(gang.action_dice for gang in state.gangs),
            tuple((state.start_seat + turn) % 2 for turn in range(state.turns_played, TURNS)),
        )
        self.outlook = self._expect_shadow()

    def plans(self, node: Node, pattern: tuple[int, ...] = PLACEMENT) -> Iterator[Plan]:
        """Each way to pick the dice that the turn still needs, with the best action."""
        if len(node.dice) % 2 == 0:
            yield from self._act(node)
            return
        seat, (pieces, dice, spaces, action_dice, turns) = node.turns[0], node
        for die in dict.fromkeys(dice):
            placed = shift(pieces, placing(pieces, seat, spaces[seat], die, pattern))
            moved = put(spaces, seat, walk(spaces[seat], die))
            yield from self._act(Node(placed, without(dice, die), moved, action_dice, turns), die)

    def actions(self, options: Iterable[Sequence[Change]]) -> Iterator[Plan]:
        """The plan of ending the turn under way with each of these actions."""
        seat, (pieces, dice, spaces, action_dice, turns) = self._state.seat, self.root
        before = self.outlook.worth(pieces, turns[1:], seat)
        for index, changes in enumerate(options):
            after = Node(shift(pieces, changes), dice, spaces, action_dice, turns[1:])
            worth = before + self.outlook.gain(pieces, after.turns, seat, changes)
            yield Plan(self._judge(after, seat, worth), index, after)

    def best(self, plans: Iterable[Plan]) -> Plan:
        """Of the most promising plans, the one that stands up best to the reply."""
        promising = nlargest(BREADTH, plans, key=attrgetter("worth"))
        if not promising[0].after.turns:
            return promising[0]
        return min(promising, key=lambda plan: top(self.plans(plan.after)))

    def outlook_after(self, reversed_district: int, lair_prize: int) -> Outlook:
        """The outlook once the Shadow has done this."""
        key = reversed_district, lair_prize
        if key not in self._outlooks:
            state = self._state._replace(reversed_district=reversed_district, lair_prize=lair_prize)
            self._outlooks[key] = self._survey(sites(state, self._aims.potion, self._aims.centre))
        return self._outlooks[key]

    def _act(self, node: Node, first_die: int = 0) -> Iterator[Plan]:
        seat, turns = node.turns[0], node.turns[1:]
        worth, actions = self.outlook.best_actions(node.pieces, turns, seat)
        for die in dict.fromkeys(node.dice):
            gain, changes = actions[die - 1]
            picked = put(node.action_dice, seat, (*node.action_dice[seat], die))
            pieces = shift(node.pieces, changes)
            after = Node(pieces, without(node.dice, die), node.spaces, picked, turns)
            yield Plan(self._judge(after, seat, worth + gain), first_die or die, after)

    def _judge(self, node: Node, seat: int, city: float) -> float:
        """A node's worth to a seat, given that of the city."""
        if not node.turns:
            return self._finish(node, seat)
        first, second = [
            sum(dice) + TYPICAL_DIE * (TURNS_EACH - len(dice)) for dice in node.action_dice
        ]
        edge = REINFORCEMENT * tanh((second - first) / (1.5 + len(node.turns)))
        return city + SIGN[seat] * (edge - self._aims.heat(first, node.turns.count(0)))

    def _finish(self, node: Node, seat: int) -> float:
        """Plays the Shadow and the reinforcement, neither of which leaves anything to chance."""
        effect = self._shadow_effect(node, node.dice[0])
        pieces = shift(node.pieces, effect.changes)
        levels = [sum(node.action_dice[each]) + effect.wanted_changes[each] for each in (0, 1)]
        outlook = self.outlook_after(effect.reversed_district, effect.lair_prize)
        worth = outlook.worth(pieces, (), 0) - self._aims.heat(levels[0], 0)
        if (more_wanted := ahead(*levels)) is not None:
            worth -= SIGN[more_wanted] * outlook.reinforcement(pieces, 1 - more_wanted)
        return SIGN[seat] * worth

    def _shadow_effect(self, node: Node, die: int) -> Effect:
        lair = self._state.match.lair
        line = (lair,) if lair else LINES[walk(self._state.shadow_space, die)]
        return self._shadow.act(Scene(node.pieces, line, die, node.action_dice))

    def _expect_shadow(self) -> Outlook:
        """A Shadow that stays in its lair can be reckoned with from the first turn."""
        state, lair = self._state, self._state.match.lair
        if not lair or not self.root.turns:
            return self.outlook_after(state.reversed_district, state.lair_prize)
        effect = self._shadow_effect(self.root, state.dice[len(state.dice) // 2])
        state = state._replace(lair_prize=effect.lair_prize)
        expected = sites(state, self._aims.potion, self._aims.centre)
        police = sum(change for _, party, change in effect.changes if party == POLICE)
        expected[lair - 1] = expected[lair - 1]._replace(police=police)
        return self._survey(expected)

    def _survey(self, districts: Sequence[Site]) -> Outlook:
        return Outlook(districts, self._aims.tastes, CARRY if self._state.round < ROUNDS else 0)


def top(plans: Iterable[Plan]) -> float:
    return max(plan.worth for plan in plans)
