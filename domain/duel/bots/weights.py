"""What the strong bot thinks businesses, potions and an objective are worth, in points."""

from functools import lru_cache
from math import comb, tanh
from typing import NamedTuple

from rapsheet.domain.duel.bots.district_values import TileValues
from rapsheet.domain.duel.city import SEATS
from rapsheet.domain.duel.settling import bonus_for
from rapsheet.domain.duel.state import ROUNDS, DuelState
from rapsheet.domain.duel.tiles import BUSINESSES
from rapsheet.games.duel.v1 import duel_pb2 as pb

POTION = 1.0  # in points
OBJECTIVE = 8.0  # the points that it would give up for one step towards an objective
TILES_A_ROUND = 3  # how many tiles of one business a round deals
KEEP_CHANCE = 0.2  # the chance that a given player keeps a given business tile


class Weights(NamedTuple):
    tile_values: TileValues
    potion: float
    centre: float
    wanted_limit: int

    def wanted_penalty(self, level: float, turns_left: int) -> float:
        """The cost to seat 0 of this expected wanted level, if its objective sets a limit."""
        if not self.wanted_limit:
            return 0.0
        excess = level - self.wanted_limit - 0.5
        return 2 * OBJECTIVE * (1 + tanh(excess / (0.1 + 2 * turns_left)))


def weights_for(state: DuelState) -> Weights:
    scenario, objective = state.config.scenario, state.objective
    asked = scenario.objective if scenario and state.seat == 0 else pb.Objective()
    return Weights(
        _tile_values(state, OBJECTIVE if asked.monopolies else 0),
        potion=POTION if state.round < ROUNDS else 0,
        centre=OBJECTIVE if objective.centre_wins < asked.centre_wins else 0,
        wanted_limit=asked.wanted_limit,
    )


def expected_bonus(state: DuelState) -> float:
    """By how much seat 0 can expect to lead in bonuses, from the tiles that are kept so far."""
    lying = [tile.kind for tiles in state.tiles for tile in tiles]
    rounds_to_deal = ROUNDS - state.round + (not state.dice and not all(state.tiles[1:]))
    lead = 0.0
    for business, *kept in zip(BUSINESSES, *[gang.kept for gang in state.gangs], strict=True):
        to_come = lying.count(business) + TILES_A_ROUND * rounds_to_deal
        steps = range(min(kept), max(kept))
        ahead_by = sum(_keeping(0, n, min(kept), to_come, state.config.bonus, 0) for n in steps)
        lead += ahead_by if kept[0] > kept[1] else -ahead_by
    return lead


def _tile_values(state: DuelState, monopoly: float) -> TileValues:
    lying = [tile.kind for tiles in state.tiles for tile in tiles]
    later = TILES_A_ROUND * (ROUNDS - state.round)
    races = [
        (first, second, max(0, lying.count(business) - 1) + later, state.config.bonus, monopoly)
        for business, first, second in zip(
            BUSINESSES, *[gang.kept for gang in state.gangs], strict=True
        )
    ]
    return TileValues(tuple(tuple(_keeping(seat, *race) for race in races) for seat in SEATS))


@lru_cache(maxsize=4096)
def _keeping(
    seat: int, first: int, second: int, to_come: int, bonus: int, monopoly: float
) -> float:
    """How much one more kept tile changes a seat's expected bonus, with `to_come` tiles left."""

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
