"""The 9 recipes (P1 to P9). A potion changes the placement, offers targets, or scores."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from rapsheet.domain.duel.city import DISTRICTS, leader
from rapsheet.domain.duel.locales import text
from rapsheet.domain.duel.state import PLACEMENT, DuelState
from rapsheet.domain.duel.tiles import Tile, Tiles, label, tile_message
from rapsheet.domain.refusal import RuleError
from rapsheet.domain.rules import Offer, offer
from rapsheet.games.duel.v1 import duel_pb2 as pb

FACES = range(1, 7)
MAX_TRIBUTE = 3

Spot = tuple[int, Tile, str]  # a tile in the city, as (district, tile, label)


def mirror(state: DuelState) -> Iterator[Offer]:
    return (_alter(value, 7 - value) for value in dict.fromkeys(state.dice))


def nudge(state: DuelState) -> Iterator[Offer]:
    values = dict.fromkeys(state.dice)
    return (_alter(old, new) for old in values for new in (old - 1, old + 1) if new in FACES)


def chaos(state: DuelState) -> Iterator[Offer]:
    return map(_reroll, dict.fromkeys(state.dice))


def switch(state: DuelState) -> Iterator[Offer]:
    for one, other in combinations(_spots(state), 2):
        if one[0] != other[0] and one[1].face != other[1].face:
            yield _swap(one, other)


def conjure(state: DuelState) -> Iterator[Offer]:
    return map(_replace, _spots(state))


def tribute(state: DuelState) -> int:
    led = sum(leader(state.pieces[district]) == state.seat for district in DISTRICTS)
    return min(led, MAX_TRIBUTE)


class Potion(NamedTuple):
    name: str
    text: str
    placement: tuple[int, ...] = PLACEMENT
    targets: Callable[[DuelState], Iterator[Offer]] | None = None
    points: Callable[[DuelState], int] | None = None


POTIONS = {
    pb.RECIPE_REVERSAL: Potion(
        text("Reversal"), text("place 1, 2, 3 this turn"), placement=(1, 2, 3)
    ),
    pb.RECIPE_AMBUSH: Potion(text("Ambush"), text("place 1, 4, 1 this turn"), placement=(1, 4, 1)),
    pb.RECIPE_SWARM: Potion(text("Swarm"), text("place 3, 3, 2 this turn"), placement=(3, 3, 2)),
    pb.RECIPE_MIRROR: Potion(
        text("Mirror"), text("turn an unpicked die upside down"), targets=mirror
    ),
    pb.RECIPE_NUDGE: Potion(
        text("Nudge"), text("raise or lower an unpicked die by 1"), targets=nudge
    ),
    pb.RECIPE_CHAOS: Potion(
        text("Chaos"), text("reroll all unpicked dice of one value"), targets=chaos
    ),
    pb.RECIPE_SWITCH: Potion(
        text("Switch"), text("swap two unlike tiles between two districts"), targets=switch
    ),
    pb.RECIPE_CONJURE: Potion(
        text("Conjure"), text("replace a tile in the city with one from the bag"), targets=conjure
    ),
    pb.RECIPE_TRIBUTE: Potion(
        text("Tribute"),
        text("score 1 point for each district that you alone lead, up to {most}", most=MAX_TRIBUTE),
        points=tribute,
    ),
}


def can_drink(state: DuelState) -> bool:
    return state.gang.potions > 0 and drink_error(state) is None


def drink_error(state: DuelState) -> RuleError | None:
    """The reason why the seat may not drink before its next die, or None if it may."""
    potion = POTIONS[state.config.recipe]
    if not state.gang.potions:
        return RuleError("D3", text("you have no potion left"))
    if state.potion_drunk:
        return RuleError(rule_of(state), text("only one potion may be drunk in a turn"))
    if potion.placement != PLACEMENT and state.phase != pb.PHASE_MOVEMENT_DIE:
        return RuleError(
            rule_of(state), text("{potion} must be drunk before the first die", potion=potion.name)
        )
    if potion.targets and not any(potion.targets(state)):
        return RuleError(
            rule_of(state), text("there is nothing that {potion} could change", potion=potion.name)
        )
    return None


def rule_of(state: DuelState) -> str:
    return f"P{state.config.recipe}"


def _spots(state: DuelState) -> Iterator[Spot]:
    return (spot for d in DISTRICTS for spot in _spots_in(d, state.tiles[d]))


@lru_cache(maxsize=2048)
def _spots_in(district: int, tiles: Tiles) -> tuple[Spot, ...]:
    return tuple((district, tile, label(tile, tiles)) for tile in dict.fromkeys(tiles))


@cache
def _alter(value: int, new_value: int) -> Offer:
    move = pb.AlterDie(value=value, new_value=new_value)
    return offer(move, text("Turn a {value} into a {new}", value=value, new=new_value))


@cache
def _reroll(value: int) -> Offer:
    return offer(pb.RerollDice(value=value), text("Reroll every {value}", value=value))


@lru_cache(maxsize=4096)
def _swap(one: Spot, other: Spot) -> Offer:
    (district, tile, name), (other_district, other_tile, other_name) = one, other
    move = pb.SwapTiles(
        district=district,
        tile=tile_message(tile),
        other_district=other_district,
        other_tile=tile_message(other_tile),
    )
    description = text(
        "Swap {tile} in district {district} with {other_tile} in district {other_district}",
        tile=name,
        district=district,
        other_tile=other_name,
        other_district=other_district,
    )
    return offer(move, description)


@lru_cache(maxsize=1024)
def _replace(spot: Spot) -> Offer:
    district, tile, name = spot
    move = pb.ReplaceTile(district=district, tile=tile_message(tile))
    return offer(move, text("Replace {tile} in district {district}", tile=name, district=district))
