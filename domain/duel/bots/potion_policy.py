"""Decides when the strong bot drinks a potion, and on which target."""

from collections import Counter
from random import Random
from statistics import fmean
from typing import Any

from rapsheet.domain.duel.bots.move_values import swap_gain
from rapsheet.domain.duel.bots.planner import Planner, best_value
from rapsheet.domain.duel.city import without
from rapsheet.domain.duel.potions import FACES, MAX_TRIBUTE, POTIONS
from rapsheet.domain.duel.state import ROUNDS, TURNS_EACH, DuelState
from rapsheet.domain.duel.tiles import Tile, read_tile
from rapsheet.games.duel.v1 import duel_pb2 as pb

REROLLS_TRIED = 2
MIN_GAIN = 1.5  # the gain needed to drink a potion while many turns are left


class PotionPolicy:
    def __init__(
        self, state: DuelState, planner: Planner, content: pb.Content, random: Random
    ) -> None:
        self._state, self._planner, self._content, self._random = state, planner, content, random

    def worth_drinking(self, baseline: float) -> bool:
        """Whether to drink now. `baseline` is the value of the best plan without the potion."""
        state, planner = self._state, self._planner
        potion = POTIONS[state.config.recipe]
        later_this_round = planner.root.turns.count(state.seat) - 1
        later = later_this_round + TURNS_EACH * (ROUNDS - state.round)
        # Drinking costs nothing once the seat has more potions than turns left.
        price = min(1, max(0, later + 1 - state.gang.potions) / TURNS_EACH)
        if potion.points:
            points = potion.points(state)
            free = not price and state.phase == pb.PHASE_ACTION_DIE
            return points == MAX_TRIBUTE or (free and points > 0)
        if not potion.targets:
            return (
                best_value(planner.plans(planner.root, potion.placement)) - baseline
                > price * MIN_GAIN
            )
        if state.config.recipe in (pb.RECIPE_SWITCH, pb.RECIPE_CONJURE):
            # Tiles are best changed late, when it is known who will get them.
            if state.phase != pb.PHASE_ACTION_DIE or (later_this_round and price):
                return False
            baseline = 0
        best = max(self.value(legal.move) for legal in potion.targets(state))
        return best - baseline > price * MIN_GAIN

    def value(self, move: Any) -> float:
        """The value of a target: for dice, the best plan after it; for tiles, the gain."""
        state, evaluator, turns = self._state, self._planner.evaluator, self._planner.root.turns[1:]
        match move:
            case pb.AlterDie():
                return self._with_dice([*without(state.dice, move.value), move.new_value])
            case pb.RerollDice():
                return fmean(
                    self._with_dice(self._reroll(move.value)) for _ in range(REROLLS_TRIED)
                )
            case pb.SwapTiles():
                return swap_gain(evaluator, state, turns, move)
        old, mix = read_tile(move.tile), Counter[Tile]()
        for stack in self._content.tiles:
            mix[Tile(stack.kind, stack.value)] += stack.count
        gains = [
            evaluator.exchange(state.pieces, turns, state.seat, move.district, old, new)
            for new in mix
        ]
        return fmean(gains, list(mix.values()))

    def _reroll(self, value: int) -> list[int]:
        return [self._random.choice(FACES) if die == value else die for die in self._state.dice]

    def _with_dice(self, dice: list[int]) -> float:
        return best_value(
            self._planner.plans(self._planner.root._replace(dice=tuple(sorted(dice))))
        )
