"""What a district is worth, given its pieces and the turns that are still to come.

Worth is in points by which seat 0 gains on seat 1. It adds up over the districts, so a move is
judged by the few that it touches.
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
SIGN = (1, -1, 0)  # by party: what its gain does to the worth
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


class Tastes(NamedTuple):
    """What keeping one more tile is worth to each seat, by business."""

    keeping: tuple[tuple[float, ...], ...]

    def of(self, seat: int, tile: Tile, keep: bool) -> float:
        return self.keeping[seat][BUSINESSES.index(tile.kind)] if keep else tile.points

    def best(self, seat: int, tile: Tile) -> float:
        return max(tile.points, self.of(seat, tile, keep=tile.kind != LOOT))


@dataclass(frozen=True, eq=False)
class Stake:
    payoffs: tuple[float, ...]  # for each of RANKINGS
    carry: float  # for each henchman that a tie keeps for the next round
    police: int  # who are expected to join
    reverse: bool


class Swings(NamedTuple):
    """A district's worth to one seat, and what that seat gains by each small change."""

    worth: float
    own_added: float
    other_added: float
    policeman_added: float
    two_police_added: float
    own_removed: float
    other_removed: float
    policeman_removed: float


# Stakes compare by identity, which makes the caches below cheap; this keeps equal ones identical.
stake = lru_cache(maxsize=1024)(Stake)


@lru_cache(maxsize=1024)
def payoffs(tiles: Tiles, tastes: Tastes, prizes: tuple[float, ...]) -> tuple[float, ...]:
    """The worth of each ranking. `prizes` is what else first place gives each party."""
    return tuple(
        share_out(tiles, places, tastes) + SIGN[places[0]] * prizes[places[0]] if places else 0.0
        for places in RANKINGS
    )


def share_out(tiles: Tiles, takers: tuple[int, ...], tastes: Tastes) -> float:
    """The worth of these parties each taking the tile that they like best."""
    left, total = list(tiles), 0.0
    for party in takers[: len(tiles)]:
        if party == POLICE:
            left.pop()
        else:
            points, tile = max((tastes.best(party, tile), tile) for tile in left)
            left.remove(tile)
            total += SIGN[party] * points
    return total


@lru_cache(maxsize=16384)
def worth(at: Stake, counts: Counts, turns: Turns) -> float:
    first, second, police = counts
    odds = _odds((first, second, police + at.police), turns, at.reverse)
    tied = odds[0] * at.carry * (first - second)
    return tied + sum(map(mul, odds, at.payoffs), 0.0)


@lru_cache(maxsize=8192)
def swings(at: Stake, counts: Counts, turns: Turns, seat: int) -> Swings:
    now = worth(at, counts, turns)

    def gain(party: int, change: int) -> float:
        count = counts[party] + change
        if count < 0:
            return -inf
        return SIGN[seat] * (worth(at, put(counts, party, count), turns) - now)

    other = 1 - seat
    added = gain(seat, 1), gain(other, 1), gain(POLICE, 1), gain(POLICE, 2)
    return Swings(SIGN[seat] * now, *added, gain(seat, -1), gain(other, -1), gain(POLICE, -1))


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
