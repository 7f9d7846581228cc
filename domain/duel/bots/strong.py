"""The strong bot, which is also the Syndicate of the campaign."""

from collections.abc import Sequence
from random import Random

from google.protobuf.message import Message

from rapsheet.domain.duel.bots.move_values import take_gain
from rapsheet.domain.duel.bots.observation import changes_of, state_from_view
from rapsheet.domain.duel.bots.planner import Planner, best_value
from rapsheet.domain.duel.bots.potion_policy import PotionPolicy
from rapsheet.domain.duel.bots.weights import weights_for
from rapsheet.domain.duel.potions import POTIONS
from rapsheet.domain.duel.state import PLACEMENT, DuelState
from rapsheet.domain.rules import Position
from rapsheet.games.duel.v1 import duel_pb2 as pb


def strong(position: Position, random: Random) -> Message:
    state, moves = state_from_view(position), position.moves
    if state.phase in (pb.PHASE_TILES, pb.PHASE_REINFORCEMENT):
        return settling_move(state, moves)
    seat, planner = state.seat, Planner(state, weights_for(state))
    if state.phase == pb.PHASE_ACTION:
        return moves[planner.best(planner.actions(changes_of(move, seat) for move in moves)).choice]
    policy = PotionPolicy(state, planner, position.setup.content, random)
    if state.phase == pb.PHASE_POTION:
        return max(moves, key=policy.value)
    pattern = POTIONS[state.config.recipe].placement if state.potion_drunk else PLACEMENT
    plans = list(planner.plans(planner.root, pattern))
    if pb.DrinkPotion() in moves and policy.worth_drinking(best_value(plans)):
        return pb.DrinkPotion()
    return pb.PickDie(value=planner.best(plans).choice)


def settling_move(state: DuelState, moves: Sequence[Message]) -> Message:
    """The best reinforcement, or the best tile to take."""
    seat, weights = state.seat, weights_for(state)
    if state.phase == pb.PHASE_TILES:
        return max(moves, key=lambda move: take_gain(state, move, weights.tile_values))
    gain = Planner(state, weights).evaluator.gain
    return max(moves, key=lambda move: gain(state.pieces, (), seat, changes_of(move, seat)))
