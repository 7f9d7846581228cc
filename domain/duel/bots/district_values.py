"""The expected value of one district, given its pieces and the turns that are still to come.

A value is the points that seat 0 gains on seat 1. Values add up over the districts, so a move is
evaluated in just the few that it touches.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations
from math import inf
from operator import mul
from typing import NamedTuple

from rapsheet.domain.duel.city import POLICE, Counts, put, ranking
from rapsheet.domain.duel.tiles import BUSINESSES, LOOT, Tile, Tiles

Turns = tuple[int, ...]  # the seats that have yet to play in this round, in order
SIGN = (1, -1, 0)  # by party: whether its points raise or lower the value
RANKINGS = [places for length in range(4) for places in permutations(range(3), length)]

# What one turn does to a district, roughly: the chance of each change to the mover's henchmen,
# the opponent's and the police.
_DRIFT = (
    (0.52, 0, 0, 0),
    (0.17, 1, 0, 0),
    (0.12, 2, 0, 0),
    (0.10, 3, 0, 0),
    (0.03, 4, 0, 0),
    (0.03, 0, -1, 0),
    (0.03, 0, 0, 1),
)


class TileValues(NamedTuple):
    """The value of keeping one more tile, by seat and then by business."""

    keeping: tuple[tuple[float, ...], ...]

    def of(self, seat: int, tile: Tile, keep: bool) -> float:
        return self.keeping[seat][BUSINESSES.index(tile.kind)] if keep else tile.points

    def best(self, seat: int, tile: Tile) -> float:
        return max(tile.points, self.of(seat, tile, keep=tile.kind != LOOT))


@dataclass(frozen=True, eq=False)
class DistrictModel:
    """What each outcome of a district pays."""

    payoffs: tuple[float, ...]  # for each of RANKINGS
    carry: float  # the value of each henchman that a tie keeps for the next round
    police: int  # how many more police are expected
    reverse: bool


class MarginalValues(NamedTuple):
    """A district's value to one seat, and what that seat gains by each small change."""

    value: float
    own_added: float
    other_added: float
    policeman_added: float
    two_police_added: float
    own_removed: float
    other_removed: float
    policeman_removed: float


# Interns equal models. They compare by identity, which keeps the cache keys below cheap.
district_model = lru_cache(maxsize=1024)(DistrictModel)


@lru_cache(maxsize=1024)
def payoffs(tiles: Tiles, tile_values: TileValues, prizes: tuple[float, ...]) -> tuple[float, ...]:
    """The value of each ranking. `prizes` is what else first place gives each party."""
    return tuple(
        share_out(tiles, places, tile_values) + SIGN[places[0]] * prizes[places[0]]
        if places
        else 0.0
        for places in RANKINGS
    )


def share_out(tiles: Tiles, takers: tuple[int, ...], tile_values: TileValues) -> float:
    """The value of these parties each taking the tile that they like best."""
    left, total = list(tiles), 0.0
    for party in takers[: len(tiles)]:
        if party == POLICE:
            left.pop()
        else:
            points, tile = max((tile_values.best(party, tile), tile) for tile in left)
            left.remove(tile)
            total += SIGN[party] * points
    return total


@lru_cache(maxsize=16384)
def value(model: DistrictModel, counts: Counts, turns: Turns) -> float:
    first, second, police = counts
    odds = _odds((first, second, police + model.police), turns, model.reverse)
    tied = odds[0] * model.carry * (first - second)
    return tied + sum(map(mul, odds, model.payoffs), 0.0)


@lru_cache(maxsize=8192)
def marginal_values(
    model: DistrictModel, counts: Counts, turns: Turns, seat: int
) -> MarginalValues:
    now = value(model, counts, turns)

    def gain(party: int, change: int) -> float:
        count = counts[party] + change
        if count < 0:
            return -inf
        return SIGN[seat] * (value(model, put(counts, party, count), turns) - now)

    other = 1 - seat
    added = gain(seat, 1), gain(other, 1), gain(POLICE, 1), gain(POLICE, 2)
    return MarginalValues(
        SIGN[seat] * now, *added, gain(seat, -1), gain(other, -1), gain(POLICE, -1)
    )


@lru_cache(maxsize=16384)
def _odds(counts: Counts, turns: Turns, reverse: bool) -> tuple[float, ...]:
    """The chance of each ranking once the turns are played."""
    if not turns:
        places = ranking(counts, reverse)
        return tuple(float(places == each) for each in RANKINGS)
    futures = []
    for _, own, other, police in _DRIFT:
        first, second = (other, own) if turns[0] else (own, other)
        drifted = max(0, counts[0] + first), max(0, counts[1] + second), counts[POLICE] + police
        futures.append(_odds(drifted, turns[1:], reverse))
    chances = [drift[0] for drift in _DRIFT]
    return tuple(sum(map(mul, chances, column)) for column in zip(*futures, strict=True))
