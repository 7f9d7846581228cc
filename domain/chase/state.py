"""The state of a game of Chase."""

from enum import IntEnum, auto

from msgspec import Struct

from rapsheet.domain.chase.board import BUILDINGS, COLOURS, Barriers, Board
from rapsheet.domain.chase.cards import Card, Cards
from rapsheet.games.chase.v1 import chase_pb2 as pb

SCENE_CHANGES = 25


class Phase(IntEnum):
    """What happens next."""

    # A seat decides.
    DRIVE = pb.DECISION_DRIVE
    DRIVE_AWAY = pb.DECISION_DRIVE_AWAY
    BACK_OUT = pb.DECISION_BACK_OUT
    MAY_PLACE_BARRIER = pb.DECISION_MAY_PLACE_BARRIER
    PLACE_BARRIER = pb.DECISION_PLACE_BARRIER
    MOVE_BARRIER = pb.DECISION_MOVE_BARRIER
    REMOVE_BARRIER = pb.DECISION_REMOVE_BARRIER
    ANNOUNCE_ARREST = pb.DECISION_ANNOUNCE_ARREST
    PUB = pb.DECISION_PUB
    # The game goes on by itself.
    OPENING_ROLL = 100
    NEXT_TURN = auto()
    TURN_UP_BUILDING = auto()
    TURN_UP_VAN = auto()
    DRAW_NEWS = auto()
    DISPATCH = auto()
    CORNER_EDE = auto()
    ARREST_ROLL = auto()
    DRIVE_AWAY_ROLL = auto()
    # It is over.
    CAUGHT = auto()
    ESCAPED = auto()


class Opening(Struct, frozen=True):
    """The opening roll-off (C4): the seats still in it, and their rolls so far."""

    contenders: tuple[int, ...]
    rolls: tuple[int, ...] = ()


class Ede(Struct, frozen=True):
    building: pb.Building.ValueType = pb.BUILDING_UNSPECIFIED
    van: pb.Colour.ValueType = pb.COLOUR_UNSPECIFIED
    building_pile: tuple[pb.Building.ValueType, ...] = BUILDINGS
    van_pile: tuple[pb.Colour.ValueType, ...] = COLOURS
    scene: str = ""
    changes_left: int = SCENE_CHANGES
    pub_owner: int | None = None


class Turn(Struct, frozen=True):
    """The state that is reset at each turn."""

    round: int = 0
    seat: int = 0
    roll: int = 0
    news: Card | None = None  # the card that is being carried out
    routes: tuple[int, ...] = ()  # not empty once this turn's arrest has been announced
    to_ask: tuple[int, ...] = ()  # the opponents who have yet to answer the pub prompt
    sent_away: bool = False  # whether the extra roll of C24 has been made


class ChaseState(Struct, frozen=True):
    board: Board
    max_rounds: int
    opening: Opening
    cars: tuple[str, ...]  # by seat; empty for one that has resigned
    hands: tuple[Cards, ...]
    pile: Cards
    discards: Cards = ()
    barriers: Barriers = frozenset()
    ede: Ede = Ede()
    turn: Turn = Turn()
    phase: Phase = Phase.OPENING_ROLL

    @property
    def car(self) -> str:
        """The space of the car whose turn it is."""
        return self.cars[self.turn.seat]

    @property
    def waiting_for(self) -> int:
        return self.turn.to_ask[0] if self.turn.to_ask else self.turn.seat

    def opponents(self) -> list[int]:
        """The other seats that still play, in the order of their next turns."""
        seat = self.turn.seat
        return [s for s in (*range(seat + 1, len(self.cars)), *range(seat)) if self.cars[s]]

    def next_turn(self) -> tuple[int, int]:
        """The next round and seat. Rounds begin at the starter's seat, even if it resigned."""
        starter, seats, turn = self.opening.contenders[0], len(self.cars), self.turn
        if not turn.round:
            return 1, starter
        seat = self.opponents()[0]
        wraps = (seat - starter) % seats < (turn.seat - starter) % seats
        return turn.round + wraps, seat


def initial(board: Board, seats: int, max_rounds: int) -> ChaseState:
    opening = Opening(tuple(range(seats)))
    return ChaseState(
        board, max_rounds, opening, tuple(board.starts[:seats]), ((),) * seats, board.news
    )
