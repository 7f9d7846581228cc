"""What the strong bot puts a price on besides points: businesses, potions and an objective."""

from functools import lru_cache
from math import comb, tanh
from typing import NamedTuple

from rapsheet.domain.duel.bots.stakes import Tastes
from rapsheet.domain.duel.city import SEATS
from rapsheet.domain.duel.settling import bonus_for
from rapsheet.domain.duel.state import ROUNDS, State
from rapsheet.domain.duel.tiles import BUSINESSES
from rapsheet.games.duel.v1 import duel_pb2 as pb

POTION = 1.0  # in points
OBJECTIVE = 8.0  # the points that it would give up for one step towards an objective
TILES_A_ROUND = 3  # of one business
KEEP_CHANCE = 0.2  # that a given player keeps a given business tile


class Aims(NamedTuple):
    tastes: Tastes
    potion: float
    centre: float
    wanted_limit: int

    def heat(self, level: float, turns_left: int) -> float:
        """What it costs seat 0 to be heading for this wanted level."""
        if not self.wanted_limit:
            return 0.0
        excess = level - self.wanted_limit - 0.5
        return 2 * OBJECTIVE * (1 + tanh(excess / (0.1 + 2 * turns_left)))


def aims_of(state: State) -> Aims:
    scenario, feats = state.match.scenario, state.feats
    asked = scenario.objective if scenario and state.seat == 0 else pb.Objective()
    return Aims(
        _tastes(state, OBJECTIVE if asked.monopolies else 0),
        potion=POTION if state.round < ROUNDS else 0,
        centre=OBJECTIVE if feats.centre_wins < asked.centre_wins else 0,
        wanted_limit=asked.wanted_limit,
    )


def _tastes(state: State, monopoly: float) -> Tastes:
    lying = [tile.kind for tiles in state.tiles for tile in tiles]
    later = TILES_A_ROUND * (ROUNDS - state.round)
    races = [
        (first, second, max(0, lying.count(business) - 1) + later, state.match.bonus, monopoly)
        for business, first, second in zip(
            BUSINESSES, *[gang.kept for gang in state.gangs], strict=True
        )
    ]
    return Tastes(tuple(tuple(_keeping(seat, *race) for race in races) for seat in SEATS))


@lru_cache(maxsize=4096)
def _keeping(
    seat: int, first: int, second: int, to_come: int, bonus: int, monopoly: float
) -> float:
    """What one more tile does to the bonus that a seat can expect, with so many still to come."""

    def lead(first: int, second: int) -> float:
        sought = monopoly if first and not second else 0
        return bonus_for(first, second, bonus) - bonus_for(second, first, bonus) + sought

    chances = [
        comb(to_come, n) * KEEP_CHANCE**n * (1 - KEEP_CHANCE) ** (to_come - n)
        for n in range(to_come + 1)
    ]
    return sum(
        p * q * abs(lead(a + 1 - seat, b + seat) - lead(a, b))
        for a, p in enumerate(chances, first)
        for b, q in enumerate(chances, second)
    )
