"""The reckoning that the greedy and the strong bot share."""

from typing import Any

from rapsheet.domain.duel.bots.outlook import Outlook, Site
from rapsheet.domain.duel.bots.stakes import SIGN, Tastes, Turns, share_out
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
from rapsheet.domain.duel.state import State
from rapsheet.domain.duel.tiles import read_tile
from rapsheet.games.duel.v1 import duel_pb2 as pb


def sites(state: State, potion: float = 0, centre: float = 0) -> list[Site]:
    """The districts, if a potion is worth so much, and first place in the centre to seat 0."""

    def site(district: int) -> Site:
        prize = potion * (district in state.potions)
        prize += state.lair_prize * (district == state.match.lair)
        prizes = (prize + centre * (district == CENTRE), prize, 0)
        return Site(state.tiles[district], prizes, reverse=district == state.reversed_district)

    return [site(district) for district in DISTRICTS]


def placing(
    pieces: Pieces, seat: int, space: int, die: int, pattern: tuple[int, ...]
) -> list[Change]:
    counts = zip(LINES[walk(space, die)], ration(pattern, pieces[SUPPLY][seat]), strict=True)
    return [(district, seat, count) for district, count in counts]


def taking(state: State, move: Any, tastes: Tastes) -> float:
    """What a TakeTile gains the seat, less what it leaves for the opponent."""
    tile = read_tile(move.tile)
    rest = share_out(without(state.tiles[state.district], tile), state.takers[1:], tastes)
    return tastes.of(state.seat, tile, move.keep) + SIGN[state.seat] * rest


def swap_gain(outlook: Outlook, state: State, turns: Turns, move: pb.SwapTiles) -> float:
    one, other = read_tile(move.tile), read_tile(move.other_tile)
    here = outlook.exchange(state.pieces, turns, state.seat, move.district, one, other)
    return here + outlook.exchange(state.pieces, turns, state.seat, move.other_district, other, one)
