"""What a bot reads from its view, and distances on the board."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from rapsheet.domain.chase.barriers import open_streets
from rapsheet.domain.chase.board import Barriers, Board, board_of
from rapsheet.domain.chase.cards import Card, read_card
from rapsheet.domain.chase.graphs import distances, reverse
from rapsheet.domain.rules import Position
from rapsheet.games.chase.v1 import chase_pb2 as pb

CAR_DECISIONS = (pb.DECISION_DRIVE, pb.DECISION_DRIVE_AWAY, pb.DECISION_BACK_OUT)


class Observation(NamedTuple):
    board: Board
    view: pb.View
    barriers: Barriers
    car: str
    rivals: list[str]
    hand: list[Card]
    # Ede's scene; until he appears, the spaces that turn up what is missing.
    targets: tuple[str, ...]


def observe(position: Position) -> Observation:
    board, view = board_of(position.setup.content), position.view
    me = view.players[position.seat]
    rivals = [player.space for player in view.players if player.space not in ("", me.space)]
    hand = [read_card(card) for card in me.cards]
    targets = [view.scene] if view.scene else []
    if not view.building:
        targets += board.spaces_of(pb.SPACE_KIND_HEADQUARTERS)
    if not view.van:
        targets += board.spaces_of(pb.SPACE_KIND_PAULE)
    return Observation(
        board, view, frozenset(view.barriers), me.space, rivals, hand, tuple(targets)
    )


@lru_cache(maxsize=512)
def steps_to(board: Board, barriers: Barriers, targets: tuple[str, ...]) -> Mapping[str, int]:
    """The steps from each unbarred space to the nearest target. C18 guarantees a path."""
    return distances(reverse(open_streets(board, barriers)), targets)
