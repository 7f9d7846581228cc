"""The greedy bot: the move after which it would lead by most, if the game ended there and then."""

from collections.abc import Callable
from random import Random
from typing import Any

from google.protobuf.message import Message

from rapsheet.domain.duel.bots.outlook import Outlook
from rapsheet.domain.duel.bots.reading import changes_of, imagine
from rapsheet.domain.duel.bots.stakes import Tastes
from rapsheet.domain.duel.bots.valuing import placing, sites, swap_gain, taking
from rapsheet.domain.duel.city import SEATS
from rapsheet.domain.duel.potions import POTIONS
from rapsheet.domain.duel.settling import bonus_for
from rapsheet.domain.duel.state import PLACEMENT, State
from rapsheet.domain.rules import Position
from rapsheet.games.duel.v1 import duel_pb2 as pb


def greedy(position: Position, random: Random) -> Message:
    """An action die or a potion counts as the best move that it opens. Ties are broken by lot."""
    judge = _judge(imagine(position))
    gains = [judge(move) for move in position.moves]
    best = max(gains)
    return random.choice([m for m, gain in zip(position.moves, gains, strict=True) if gain == best])


def _judge(state: State) -> Callable[[Any], float]:
    seat, pieces, tastes = state.seat, state.pieces, _tastes(state)
    if state.phase == pb.PHASE_TILES:
        return lambda move: taking(state, move, tastes)
    outlook, potion = Outlook(sites(state), tastes), POTIONS[state.match.recipe]
    actions = outlook.best_actions(pieces, (), seat)[1]

    def pick(die: int, drunk: bool) -> float:
        if state.phase == pb.PHASE_ACTION_DIE:
            return actions[die - 1].gain
        pattern = potion.placement if drunk else PLACEMENT
        return outlook.gain(pieces, (), seat, placing(pieces, seat, state.gang.space, die, pattern))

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
                return drink() - 0.5  # never for nothing: every gain is a whole number
            case pb.SwapTiles():
                return swap_gain(outlook, state, (), move)
        return outlook.gain(pieces, (), seat, changes_of(move, seat))

    return gain


def _tastes(state: State) -> Tastes:
    def lead(own: int, other: int) -> int:
        return bonus_for(own, other, state.match.bonus) - bonus_for(other, own, state.match.bonus)

    def keeping(seat: int) -> tuple[float, ...]:
        kept = zip(state.gangs[seat].kept, state.gangs[1 - seat].kept, strict=True)
        return tuple(lead(own + 1, other) - lead(own, other) for own, other in kept)

    return Tastes(tuple(map(keeping, SEATS)))
