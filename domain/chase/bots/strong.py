"""The strong bot: looks a turn ahead, gathers cards, moves Ede away and blocks rivals."""

from collections.abc import Callable, Iterator, Sequence
from heapq import nlargest
from itertools import islice
from random import Random
from typing import Any

from google.protobuf.message import Message

from rapsheet.domain.chase.board import Barriers
from rapsheet.domain.chase.bots.evaluation import DRIVING_CARD, SpaceEvaluator, lead
from rapsheet.domain.chase.bots.observation import CAR_DECISIONS, Observation, observe, steps_to
from rapsheet.domain.rules import Position
from rapsheet.games.chase.v1 import chase_pb2 as pb

LOST_TURN = 0.2  # in the unit of evaluation.py
SPARE_BARRIER = 0.1
# Bounds on the search, however dense an operator's city is.
MOVES_TRIED = 8
SITES_TRIED = 12


def strong(position: Position, random: Random) -> Message:
    moves, decision = position.moves, position.view.decision
    # Saving reinforcements or a pub card for a better moment wins no more games than playing them.
    if len(moves) == 1 or decision in (pb.DECISION_ANNOUNCE_ARREST, pb.DECISION_PUB):
        return moves[-1]
    choose = _drive if decision in CAR_DECISIONS else _roadworks
    return choose(observe(position), moves)


def _drive(seen: Observation, moves: Sequence[Message]) -> Message:
    evaluator = SpaceEvaluator(seen)

    def value(move: Any, of_space: Callable[[str], float]) -> float:
        if isinstance(move, pb.Stay):
            return of_space(seen.car) - LOST_TURN
        return of_space(move.destination) - DRIVING_CARD * bool(move.HasField("card"))

    promising = nlargest(MOVES_TRIED, moves, key=lambda move: value(move, evaluator.quick_value))
    return max(promising, key=lambda move: value(move, evaluator.value))


def _roadworks(seen: Observation, moves: Sequence[Message]) -> Message:
    def value(move: Any) -> float:
        if isinstance(move, pb.DeclineBarrier):
            return _barrier_value(seen, seen.barriers) + SPARE_BARRIER
        return _barrier_value(seen, seen.barriers ^ {move.space})

    places = {move.space: move for move in moves if isinstance(move, pb.PlaceBarrier)}
    others = [move for move in moves if not isinstance(move, pb.PlaceBarrier)]
    if not places:
        return max(others, key=value)
    steps = steps_to(seen.board, seen.barriers, seen.targets)
    remote = places[max(places, key=steps.__getitem__)]
    in_the_way = (places[space] for space in _way_of_nearest_rival(seen) if space in places)
    return max([*others, remote, *islice(in_the_way, SITES_TRIED)], key=value)


def _barrier_value(seen: Observation, barriers: Barriers) -> float:
    board, rivals = seen.board, seen.rivals

    def backing_out(car: str) -> int:
        return len(board.way_back[car]) - 1 if board.is_trapped(car, barriers) else 0

    turns_won = sum(map(backing_out, rivals)) / len(rivals) - backing_out(seen.car)
    return lead(steps_to(board, barriers, seen.targets), seen.car, rivals) + LOST_TURN * turns_won


def _way_of_nearest_rival(seen: Observation) -> Iterator[str]:
    steps = steps_to(seen.board, seen.barriers, seen.targets)
    here = min(seen.rivals, key=steps.__getitem__)
    for left in reversed(range(steps[here])):
        here = next(there for there in seen.board.neighbours[here] if steps.get(there) == left)
        yield here
