"""The strong bot, which is also the Syndicate of the campaign."""

from random import Random

from google.protobuf.message import Message

from rapsheet.domain.duel.bots.aims import aims_of
from rapsheet.domain.duel.bots.cellar import Cellar
from rapsheet.domain.duel.bots.planner import Planner, top
from rapsheet.domain.duel.bots.reading import changes_of, imagine
from rapsheet.domain.duel.bots.valuing import taking
from rapsheet.domain.duel.potions import POTIONS
from rapsheet.domain.duel.state import PLACEMENT
from rapsheet.domain.rules import Position
from rapsheet.games.duel.v1 import duel_pb2 as pb


def strong(position: Position, random: Random) -> Message:
    state, moves = imagine(position), position.moves
    seat, aims = state.seat, aims_of(state)
    if state.phase == pb.PHASE_TILES:
        return max(moves, key=lambda move: taking(state, move, aims.tastes))
    planner = Planner(state, aims)
    if state.phase == pb.PHASE_REINFORCEMENT:
        gain = planner.outlook.gain
        return max(moves, key=lambda move: gain(state.pieces, (), seat, changes_of(move, seat)))
    if state.phase == pb.PHASE_ACTION:
        return moves[planner.best(planner.actions(changes_of(move, seat) for move in moves)).choice]
    cellar = Cellar(state, planner, position.setup.content, random)
    if state.phase == pb.PHASE_POTION:
        return max(moves, key=cellar.worth)
    pattern = POTIONS[state.match.recipe].placement if state.potion_drunk else PLACEMENT
    plans = list(planner.plans(planner.root, pattern))
    if pb.DrinkPotion() in moves and cellar.worth_drinking(top(plans)):
        return pb.DrinkPotion()
    return pb.PickDie(value=planner.best(plans).choice)
