"""The bots' evaluation function: the value of the whole city, and the best action in it."""

from collections.abc import Sequence
from itertools import repeat
from math import inf
from typing import NamedTuple

from rapsheet.domain.duel.bots.district_values import (
    SIGN,
    DistrictModel,
    MarginalValues,
    TileValues,
    Turns,
    district_model,
    marginal_values,
    payoffs,
    value,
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


class DistrictPrizes(NamedTuple):
    """What a district offers, apart from its pieces. Its `DistrictModel` follows from this."""

    tiles: Tiles
    prizes: tuple[float, ...] = (0, 0, 0)
    police: int = 0
    reverse: bool = False


class CityEvaluator:
    def __init__(
        self, district_prizes: Sequence[DistrictPrizes], tile_values: TileValues, carry: float = 0
    ) -> None:
        self._districts, self._tile_values, self._carry = district_prizes, tile_values, carry
        self._models = [self._model(entry) for entry in district_prizes]

    def value(self, pieces: Pieces, turns: Turns, seat: int) -> float:
        return SIGN[seat] * sum(map(value, self._models, pieces[1:], repeat(turns)))

    def gain(self, pieces: Pieces, turns: Turns, seat: int, changes: Sequence[Change]) -> float:
        """What a seat gains by these changes, which must be in different districts."""
        total = 0.0
        for district, party, change in changes:
            model, counts = self._models[district - 1], pieces[district]
            changed = put(counts, party, counts[party] + change)
            total += value(model, changed, turns) - value(model, counts, turns)
        return SIGN[seat] * total

    def exchange(
        self, pieces: Pieces, turns: Turns, seat: int, district: int, old: Tile, new: Tile
    ) -> float:
        """What a seat gains if one tile takes the place of another."""
        entry, counts = self._districts[district - 1], pieces[district]
        changed = self._model(entry._replace(tiles=with_tile(without(entry.tiles, old), new)))
        before = value(self._models[district - 1], counts, turns)
        return SIGN[seat] * (value(changed, counts, turns) - before)

    def best_actions(self, pieces: Pieces, turns: Turns, seat: int) -> tuple[float, list[Action]]:
        """The city's value to a seat, and its best action with each die from 1 to 6."""
        now, added, _, police, _, lost, *removed = zip(
            *self._marginal_values(pieces, turns, seat), strict=True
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
        """What a seat gains by its best reinforcement (D11)."""
        _, own, other, _, police, *_ = zip(*self._marginal_values(pieces, (), seat), strict=True)
        supply = pieces[SUPPLY]
        return float(max(0, *police, *own * bool(supply[seat]), *other * bool(supply[1 - seat])))

    def _marginal_values(self, pieces: Pieces, turns: Turns, seat: int) -> list[MarginalValues]:
        return list(map(marginal_values, self._models, pieces[1:], repeat(turns), repeat(seat)))

    def _model(self, entry: DistrictPrizes) -> DistrictModel:
        values = payoffs(entry.tiles, self._tile_values, entry.prizes)
        return district_model(values, self._carry, entry.police, entry.reverse)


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
