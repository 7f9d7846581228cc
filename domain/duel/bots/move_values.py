"""The values of moves that both the greedy and the strong bot need."""

from typing import Any

from rapsheet.domain.duel.bots.district_values import SIGN, TileValues, Turns, share_out
from rapsheet.domain.duel.bots.evaluation import CityEvaluator, DistrictPrizes
from rapsheet.domain.duel.city import (
    CENTRE,
    DISTRICTS,
    LINES,
    SUPPLY,
    Change,
    Pieces,
    ration,
    walk,
    without,
)
from rapsheet.domain.duel.state import DuelState
from rapsheet.domain.duel.tiles import read_tile
from rapsheet.games.duel.v1 import duel_pb2 as pb


def district_prizes(state: DuelState, potion: float = 0, centre: float = 0) -> list[DistrictPrizes]:
    """What each district offers, given the values of a potion and of the centre to seat 0."""

    def prizes_of(district: int) -> DistrictPrizes:
        prize = potion * (district in state.potions)
        prize += state.lair_prize * (district == state.config.lair)
        prizes = (prize + centre * (district == CENTRE), prize, 0)
        return DistrictPrizes(
            state.tiles[district], prizes, reverse=district == state.reversed_district
        )

    return [prizes_of(district) for district in DISTRICTS]


def placement_changes(
    pieces: Pieces, seat: int, space: int, die: int, pattern: tuple[int, ...]
) -> list[Change]:
    counts = zip(LINES[walk(space, die)], ration(pattern, pieces[SUPPLY][seat]), strict=True)
    return [(district, seat, count) for district, count in counts]


def take_gain(state: DuelState, move: Any, tile_values: TileValues) -> float:
    """What a TakeTile gains the seat, less what it leaves for the opponent."""
    tile = read_tile(move.tile)
    rest = share_out(without(state.tiles[state.district], tile), state.takers[1:], tile_values)
    return tile_values.of(state.seat, tile, move.keep) + SIGN[state.seat] * rest


def swap_gain(
    evaluator: CityEvaluator, state: DuelState, turns: Turns, move: pb.SwapTiles
) -> float:
    one, other = read_tile(move.tile), read_tile(move.other_tile)
    here = evaluator.exchange(state.pieces, turns, state.seat, move.district, one, other)
    return here + evaluator.exchange(
        state.pieces, turns, state.seat, move.other_district, other, one
    )
