"""The position as everyone sees it.

A view goes out with every move, and a move changes little of it. Parsing is several times cheaper
than setting fields from Python, and serialised messages merge when they are joined, so the view is
parsed from parts that are cached as bytes.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from google.protobuf.message import Message

from rapsheet.domain.duel import campaign
from rapsheet.domain.duel.city import DISTRICTS, PARTIES, POLICE, SUPPLY, Counts
from rapsheet.domain.duel.state import DuelState, Gang
from rapsheet.domain.duel.tiles import Tiles, tile_message
from rapsheet.domain.wire import bytes_field
from rapsheet.games.duel.v1 import duel_pb2 as pb


def view(state: DuelState) -> pb.View:
    config, pieces, tiles, potions = state.config, state.pieces, state.tiles, state.potions
    parts = [
        _turn(state.phase, state.round, state.seat, state.start_seat, state.turns_played),
        _dice(state.dice, state.potion_drunk),
        _shadow(config.shadow, config.recipe, config.lair, state.shadow_space),
        _settling(state.reversed_district, state.lair_prize, state.district, state.takers),
        _piles(len(state.bag), len(state.discards)),
        *map(_district, DISTRICTS, pieces[1:], tiles[1:], map(potions.__contains__, DISTRICTS)),
        *map(_gang, state.gangs, pieces[SUPPLY]),
    ]
    shown = pb.View.FromString(b"".join(parts))
    if config.scenario:
        shown.progress.CopyFrom(campaign.progress(state, config.scenario))
    return shown


def _part(build: Callable[..., Message]) -> Callable[..., bytes]:
    @lru_cache(maxsize=4096)
    def serialised(*facts: Any) -> bytes:
        return build(*facts).SerializeToString()

    return serialised


@_part
def _turn(phase: pb.Phase.ValueType, number: int, seat: int, start: int, played: int) -> pb.View:
    return pb.View(phase=phase, round=number, seat=seat, start_seat=start, turns_played=played)


@_part
def _dice(dice: tuple[int, ...], potion_drunk: bool) -> pb.View:
    return pb.View(dice=dice, potion_drunk=potion_drunk)


@_part
def _shadow(
    shadow: pb.Shadow.ValueType, recipe: pb.Recipe.ValueType, lair: int, space: int
) -> pb.View:
    return pb.View(shadow=shadow, recipe=recipe, lair=lair, shadow_space=space)


@_part
def _settling(reverse: int, prize: int, district: int, takers: tuple[int, ...]) -> pb.View:
    named = [PARTIES[party] for party in takers]
    return pb.View(reversed_district=reverse, lair_prize=prize, district=district, takers=named)


@_part
def _piles(bag: int, discards: int) -> pb.View:
    return pb.View(bag_count=bag, discard_count=discards)


@lru_cache(maxsize=4096)
def _district(number: int, counts: Counts, tiles: Tiles, potion: bool) -> bytes:
    district = _place(number, potion) + _pieces(counts) + _tiles(tiles)
    return bytes_field(pb.View.DISTRICTS_FIELD_NUMBER, district)


@_part
def _place(number: int, potion: bool) -> pb.District:
    return pb.District(number=number, potion=potion)


@_part
def _pieces(counts: Counts) -> pb.District:
    return pb.District(henchmen=counts[:POLICE], police=counts[POLICE])


@_part
def _tiles(tiles: Tiles) -> pb.District:
    return pb.District(tiles=map(tile_message, tiles))


@_part
def _gang(gang: Gang, supply: int) -> pb.View:
    gambling, weapons, smuggling = gang.kept
    part = pb.View()
    part.gangs.add(
        score=gang.score,
        space=gang.space,
        supply=supply,
        potions=gang.potions,
        action_dice=gang.action_dice,
        wanted_level=gang.wanted_level,
        gambling=gambling,
        weapons=weapons,
        smuggling=smuggling,
    )
    return part
