"""Lists the legal moves. The first, which a timeout makes, is a harmless one."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from rapsheet.domain.duel.city import (
    DISTRICTS,
    LINES,
    NEIGHBOURS,
    PARTIES,
    POLICE,
    SUPPLY,
    walk,
)
from rapsheet.domain.duel.locales import text
from rapsheet.domain.duel.names import ACTIONS, count_points, pieces_of
from rapsheet.domain.duel.potions import POTIONS, can_drink
from rapsheet.domain.duel.state import REINFORCEMENTS, DuelState
from rapsheet.domain.duel.tiles import LOOT, Tile, Tiles, label, tile_message
from rapsheet.domain.phrases import listing
from rapsheet.domain.rules import Offer, offer
from rapsheet.games.duel.v1 import duel_pb2 as pb


def legal_moves(state: DuelState) -> Sequence[Offer]:
    return _MOVES[state.phase](state)


def can_act(state: DuelState) -> bool:
    """D9: whether the action that was picked can be carried out in full."""
    match state.gang.action_dice[-1]:
        case 2 | 3:
            return any(counts[state.seat] for counts in state.pieces[1:])
        case 4 | 5:
            return any(map(any, state.pieces[1:]))
        case 6:
            return state.pieces[SUPPLY][state.seat] >= 2
    return True


def _movement_dice(state: DuelState) -> list[Offer]:
    space = state.gang.space
    return [_movement_die(value, space) for value in dict.fromkeys(state.dice)] + _drinks(state)


def _action_dice(state: DuelState) -> list[Offer]:
    return [_ACTION_DICE[value] for value in dict.fromkeys(state.dice)] + _drinks(state)


def _drinks(state: DuelState) -> list[Offer]:
    if not can_drink(state):
        return []
    recipe = state.config.recipe
    points = POTIONS[recipe].points
    return [_drink_for(recipe, points(state)) if points else _DRINKS[recipe]]


@cache
def _drink_for(recipe: pb.Recipe.ValueType, count: int) -> Offer:
    """Says what a potion would score, since the rules let a player drink it for nothing."""
    potion = POTIONS[recipe].name
    if count:
        description = text("Drink {potion} for {points}", potion=potion, points=count_points(count))
    else:
        description = text("Waste {potion}: it scores 0 points now", potion=potion)
    return offer(pb.DrinkPotion(), description)


def _actions(state: DuelState) -> Sequence[Offer]:
    seat, pieces = state.seat, state.pieces
    match state.gang.action_dice[-1]:
        case 1:
            return _POLICEMEN
        case 2 | 3:
            return [move for d in DISTRICTS if pieces[d][seat] for move in _TRANSFERS[d]]
        case 4 | 5:
            victims = (1 - seat, POLICE, seat)
            return [_removal(d, party) for party in victims for d in DISTRICTS if pieces[d][party]]
    return _PAIRS


def _potion_targets(state: DuelState) -> list[Offer]:
    targets = POTIONS[state.config.recipe].targets
    return list(targets(state)) if targets else []


def _reinforcements(state: DuelState) -> list[Offer]:
    seats = [seat for seat in (state.seat, 1 - state.seat) if state.pieces[SUPPLY][seat]]
    return [_DECLINE, *[_reinforcement(d, party) for party in (*seats, POLICE) for d in DISTRICTS]]


@lru_cache(maxsize=4096)
def _takings(tiles: Tiles) -> list[Offer]:
    return [
        taking
        for tile in dict.fromkeys(reversed(tiles))
        for taking in _takings_of(tile, label(tile, tiles))
    ]


@lru_cache(maxsize=1024)
def _takings_of(tile: Tile, name: str) -> list[Offer]:
    cash, keep = (pb.TakeTile(tile=tile_message(tile), keep=keep) for keep in (False, True))
    if tile.kind == LOOT:
        return [offer(cash, text("Take {tile}", tile=name))]
    points = count_points(tile.points)
    return [
        offer(cash, text("Take {tile} and cash it for {points}", tile=name, points=points)),
        offer(keep, text("Take {tile} and keep it", tile=name)),
    ]


@cache
def _movement_die(value: int, space: int) -> Offer:
    stop = walk(space, value)
    description = text(
        "Pick a {value}: move to space {space}, facing districts {districts}",
        value=value,
        space=stop,
        districts=listing(LINES[stop]),
    )
    return offer(pb.PickDie(value=value), description)


@cache
def _removal(district: int, party: int) -> Offer:
    move = pb.RemovePiece(district=district, party=PARTIES[party])
    return offer(
        move,
        text(
            "Remove {piece} from district {district}", piece=pieces_of(party, 1), district=district
        ),
    )


@cache
def _reinforcement(district: int, party: int) -> Offer:
    move = pb.Reinforce(district=district, party=PARTIES[party])
    return offer(
        move,
        text(
            "Add {pieces} to district {district}",
            pieces=pieces_of(party, REINFORCEMENTS[party]),
            district=district,
        ),
    )


def _transfer(source: int, target: int) -> Offer:
    move = pb.MoveHenchman(from_district=source, to_district=target)
    return offer(
        move,
        text(
            "Move a henchman from district {source} to district {target}",
            source=source,
            target=target,
        ),
    )


def _pair(one: int, other: int) -> Offer:
    move = pb.AddHenchmen(district=one, other_district=other)
    return offer(
        move, text("Add a henchman each to districts {one} and {other}", one=one, other=other)
    )


_ACTION_DICE = {
    value: offer(
        pb.PickDie(value=value), text("Pick a {value}: {action}", value=value, action=action)
    )
    for value, action in ACTIONS.items()
}
_DRINKS = {
    recipe: offer(
        pb.DrinkPotion(), text("Drink {potion}: {effect}", potion=potion.name, effect=potion.text)
    )
    for recipe, potion in POTIONS.items()
    if not potion.points
}
_POLICEMEN = [
    offer(pb.AddPoliceman(district=d), text("Add a policeman to district {district}", district=d))
    for d in DISTRICTS
]
_TRANSFERS = {d: [_transfer(d, other) for other in DISTRICTS if other != d] for d in DISTRICTS}
_PAIRS = [_pair(one, other) for one, other in NEIGHBOURS]
_DECLINE = offer(pb.DeclineReinforcement(), text("Add nothing"))

_MOVES: dict[int, Callable[[DuelState], Sequence[Offer]]] = {
    pb.PHASE_MOVEMENT_DIE: _movement_dice,
    pb.PHASE_ACTION_DIE: _action_dice,
    pb.PHASE_ACTION: _actions,
    pb.PHASE_POTION: _potion_targets,
    pb.PHASE_REINFORCEMENT: _reinforcements,
    pb.PHASE_TILES: lambda state: _takings(state.tiles[state.district]),
}
