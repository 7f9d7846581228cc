"""The greedy bot: makes the move after which it would lead by most if the game ended at once."""

from collections.abc import Callable
from random import Random
from typing import Any

from google.protobuf.message import Message

from rapsheet.domain.duel.bots.district_values import TileValues
from rapsheet.domain.duel.bots.evaluation import CityEvaluator
from rapsheet.domain.duel.bots.move_values import (
    district_prizes,
    placement_changes,
    swap_gain,
    take_gain,
)
from rapsheet.domain.duel.bots.observation import changes_of, state_from_view
from rapsheet.domain.duel.city import SEATS
from rapsheet.domain.duel.potions import POTIONS
from rapsheet.domain.duel.settling import bonus_for
from rapsheet.domain.duel.state import PLACEMENT, DuelState
from rapsheet.domain.rules import Position
from rapsheet.games.duel.v1 import duel_pb2 as pb


def greedy(position: Position, random: Random) -> Message:
    """An action die or a potion counts as the best move that it allows. Ties are random."""
    score = _move_scorer(state_from_view(position))
    gains = [score(move) for move in position.moves]
    best = max(gains)
    return random.choice([m for m, gain in zip(position.moves, gains, strict=True) if gain == best])


def _move_scorer(state: DuelState) -> Callable[[Any], float]:
    seat, pieces, tile_values = state.seat, state.pieces, _tile_values(state)
    if state.phase == pb.PHASE_TILES:
        return lambda move: take_gain(state, move, tile_values)
    evaluator, potion = (
        CityEvaluator(district_prizes(state), tile_values),
        POTIONS[state.config.recipe],
    )
    actions = evaluator.best_actions(pieces, (), seat)[1]

    def pick(die: int, drunk: bool) -> float:
        if state.phase == pb.PHASE_ACTION_DIE:
            return actions[die - 1].gain
        pattern = potion.placement if drunk else PLACEMENT
        return evaluator.gain(
            pieces, (), seat, placement_changes(pieces, seat, state.gang.space, die, pattern)
        )

    def drink() -> float:
        if potion.points:
            return potion.points(state)
        if potion.targets:
            return max(gain(legal.move) for legal in potion.targets(state))
        return max(pick(die, drunk=True) for die in state.dice)

    def gain(move: Any) -> float:
        match move:
            case pb.PickDie():
                return pick(move.value, state.potion_drunk)
            case pb.DrinkPotion():
                return drink() - 0.5  # gains are whole numbers, so a tie saves the potion
            case pb.SwapTiles():
                return swap_gain(evaluator, state, (), move)
        return evaluator.gain(pieces, (), seat, changes_of(move, seat))

    return gain


def _tile_values(state: DuelState) -> TileValues:
    def lead(own: int, other: int) -> int:
        return bonus_for(own, other, state.config.bonus) - bonus_for(other, own, state.config.bonus)

    def keeping(seat: int) -> tuple[float, ...]:
        kept = zip(state.gangs[seat].kept, state.gangs[1 - seat].kept, strict=True)
        return tuple(lead(own + 1, other) - lead(own, other) for own, other in kept)

    return TileValues(tuple(map(keeping, SEATS)))
