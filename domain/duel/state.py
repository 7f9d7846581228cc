"""The state of a game of Duel."""

from msgspec import Struct

from rapsheet.domain.duel.city import CENTRE, DISTRICTS, Pieces
from rapsheet.domain.duel.tiles import Tiles
from rapsheet.games.duel.v1 import duel_pb2 as pb

ROUNDS = 3
TURNS_EACH = 3
TURNS = 2 * TURNS_EACH  # in a round
DICE = 13
HENCHMEN = 35
PLACEMENT = (3, 2, 1)
REINFORCEMENTS = (1, 1, 2)  # D11, by party


class DuelConfig(Struct, frozen=True):
    """What is fixed for the whole game."""

    shadow: pb.Shadow.ValueType
    recipe: pb.Recipe.ValueType
    lair: int
    bonus: int
    scenario: pb.Scenario | None = None


class Gang(Struct, frozen=True):
    score: int = 0
    space: int = 1
    potions: int = 1
    action_dice: tuple[int, ...] = ()
    wanted_level: int = 0
    kept: tuple[int, ...] = (0, 0, 0)  # by business


class ObjectiveState(Struct, frozen=True):
    """What a scenario's objective needs to know of seat 0's past rounds, and the verdict."""

    highest_wanted_level: int = 0
    centre_wins: int = 0
    objective_met: bool | None = None


class DuelState(Struct, frozen=True):
    """Fields that the view has too are explained in duel.proto."""

    config: DuelConfig
    bag: Tiles
    discards: Tiles = ()
    phase: pb.Phase.ValueType = pb.PHASE_PREPARING
    round: int = 0
    start_seat: int = 0
    seat: int = 0
    turns_played: int = 0
    dice: tuple[int, ...] = ()
    potion_drunk: bool = False
    gangs: tuple[Gang, ...] = (Gang(), Gang())
    pieces: Pieces = ((HENCHMEN, HENCHMEN, 0), *[(0, 0, 0) for _ in DISTRICTS])
    tiles: tuple[Tiles, ...] = ((), *[() for _ in DISTRICTS])  # by district, from 1
    potions: frozenset[int] = frozenset({1, 3, CENTRE, 7, 9})  # the districts that have one
    shadow_space: int = 1
    reversed_district: int = 0
    lair_prize: int = 0
    district: int = 0
    takers: tuple[int, ...] = ()
    objective: ObjectiveState = ObjectiveState()

    @property
    def gang(self) -> Gang:
        """The gang of the seat whose turn it is."""
        return self.gangs[self.seat]

    def with_gang(self, seat: int, gang: Gang) -> tuple[Gang, ...]:
        return (self.gangs[0], gang) if seat else (gang, self.gangs[1])
