"""What the whole city is worth, and the best that one action can do about it."""

from collections.abc import Sequence
from itertools import repeat
from math import inf
from typing import NamedTuple

from rapsheet.domain.duel.bots.stakes import (
    SIGN,
    Stake,
    Swings,
    Tastes,
    Turns,
    payoffs,
    stake,
    swings,
    worth,
)
from rapsheet.domain.duel.city import (
    DISTRICTS,
    NEIGHBOURS,
    POLICE,
    SUPPLY,
    Change,
    Pieces,
    put,
    without,
)
from rapsheet.domain.duel.tiles import Tile, Tiles, with_tile


class Action(NamedTuple):
    gain: float
    changes: Sequence[Change]


SKIPPED = Action(0.0, ())


class Site(NamedTuple):
    """All that a district's stake follows from."""

    tiles: Tiles
    prizes: tuple[float, ...] = (0, 0, 0)
    police: int = 0
    reverse: bool = False


class Outlook:
    def __init__(self, sites: Sequence[Site], tastes: Tastes, carry: float = 0) -> None:
        self._sites, self._tastes, self._carry = sites, tastes, carry
        self._stakes = [self._stake(site) for site in sites]

    def worth(self, pieces: Pieces, turns: Turns, seat: int) -> float:
        return SIGN[seat] * sum(map(worth, self._stakes, pieces[1:], repeat(turns)))

    def gain(self, pieces: Pieces, turns: Turns, seat: int, changes: Sequence[Change]) -> float:
        """What a seat gains by changes, each to another district."""
        total = 0.0
        for district, party, change in changes:
            at, counts = self._stakes[district - 1], pieces[district]
            changed = put(counts, party, counts[party] + change)
            total += worth(at, changed, turns) - worth(at, counts, turns)
        return SIGN[seat] * total

    def exchange(
        self, pieces: Pieces, turns: Turns, seat: int, district: int, old: Tile, new: Tile
    ) -> float:
        """What a seat gains if one tile takes the place of another."""
        site, counts = self._sites[district - 1], pieces[district]
        changed = self._stake(site._replace(tiles=with_tile(without(site.tiles, old), new)))
        before = worth(self._stakes[district - 1], counts, turns)
        return SIGN[seat] * (worth(changed, counts, turns) - before)

    def best_actions(self, pieces: Pieces, turns: Turns, seat: int) -> tuple[float, list[Action]]:
        """The city's worth to a seat, and its best action with each die from 1 to 6."""
        now, added, _, police, _, lost, *removed = zip(
            *self._swings(pieces, turns, seat), strict=True
        )
        policing = _best(police, POLICE, 1)
        removal = max(
            _best(removed[0], 1 - seat, -1), _best(removed[1], POLICE, -1), _best(lost, seat, -1)
        )
        transfer = _best_transfer(lost, added, seat)
        gain, a, b = max((added[a - 1] + added[b - 1], a, b) for a, b in NEIGHBOURS)
        pair = Action(gain, ((a, seat, 1), (b, seat, 1))) if pieces[SUPPLY][seat] > 1 else SKIPPED
        transfer, removal = [SKIPPED if each.gain == -inf else each for each in (transfer, removal)]
        return sum(now), [policing, transfer, transfer, removal, removal, pair]

    def reinforcement(self, pieces: Pieces, seat: int) -> float:
        """What the lower wanted level gains a seat."""
        _, own, other, _, police, *_ = zip(*self._swings(pieces, (), seat), strict=True)
        supply = pieces[SUPPLY]
        return float(max(0, *police, *own * bool(supply[seat]), *other * bool(supply[1 - seat])))

    def _swings(self, pieces: Pieces, turns: Turns, seat: int) -> list[Swings]:
        return list(map(swings, self._stakes, pieces[1:], repeat(turns), repeat(seat)))

    def _stake(self, site: Site) -> Stake:
        worths = payoffs(site.tiles, self._tastes, site.prizes)
        return stake(worths, self._carry, site.police, site.reverse)


def _best(gains: Sequence[float], party: int, change: int) -> Action:
    gain = max(gains)
    return Action(gain, ((gains.index(gain) + 1, party, change),))


def _best_transfer(lost: Sequence[float], added: Sequence[float], seat: int) -> Action:
    source, target = lost.index(max(lost)) + 1, added.index(max(added)) + 1
    routes = [(source, target)]
    if source == target:
        others = [district for district in DISTRICTS if district != source]
        routes = [(source, d) for d in others] + [(d, target) for d in others]
    gain, source, target = max((lost[a - 1] + added[b - 1], a, b) for a, b in routes)
    return Action(gain, ((source, seat, -1), (target, seat, 1)))
