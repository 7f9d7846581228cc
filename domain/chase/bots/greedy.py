"""The greedy bot: takes the best result of this one move, and looks no further."""

from collections.abc import Sequence
from random import Random
from typing import Any

from google.protobuf.message import Message

from rapsheet.domain.chase.bots.observation import CAR_DECISIONS, observe, steps_to
from rapsheet.domain.rules import Position
from rapsheet.games.chase.v1 import chase_pb2 as pb


def greedy(position: Position, random: Random) -> Message:
    """Drives nearest to its target, with a card if that helps, and never saves a card."""
    moves: Sequence[Any] = position.moves
    decision = position.view.decision
    if decision in (pb.DECISION_ANNOUNCE_ARREST, pb.DECISION_PUB):
        return position.moves[-1]
    if decision == pb.DECISION_MAY_PLACE_BARRIER:
        return position.moves[0]
    if decision not in CAR_DECISIONS:
        return random.choice(position.moves)
    seen = observe(position)
    steps = steps_to(seen.board, seen.barriers, seen.targets)
    nearest: Message = min(moves, key=lambda move: steps[getattr(move, "destination", seen.car)])
    return nearest
