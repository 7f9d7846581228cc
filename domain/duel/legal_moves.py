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
from rapsheet.domain.duel.descriptions import ACTIONS, listing, pieces_of, plural
from rapsheet.domain.duel.potions import POTIONS, can_drink
from rapsheet.domain.duel.state import REINFORCEMENTS, DuelState
from rapsheet.domain.duel.tiles import LOOT, Tiles, label, tile_message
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
    return [_DRINKS[state.config.recipe]] if can_drink(state) else []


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
    offers = []
    for tile in dict.fromkeys(reversed(tiles)):
        message, name = tile_message(tile), label(tile, tiles)
        if tile.kind == LOOT:
            offers.append(offer(pb.TakeTile(tile=message), f"Take {name}"))
        else:
            cash = f"Take {name} and cash it for {plural(tile.points, 'point')}"
            offers.append(offer(pb.TakeTile(tile=message), cash))
            offers.append(offer(pb.TakeTile(tile=message, keep=True), f"Take {name} and keep it"))
    return offers


@cache
def _movement_die(value: int, space: int) -> Offer:
    stop = walk(space, value)
    text = f"Pick a {value}: move to space {stop}, facing districts {listing(LINES[stop])}"
    return offer(pb.PickDie(value=value), text)


@cache
def _removal(district: int, party: int) -> Offer:
    move = pb.RemovePiece(district=district, party=PARTIES[party])
    return offer(move, f"Remove {pieces_of(party, 1)} from district {district}")


@cache
def _reinforcement(district: int, party: int) -> Offer:
    move = pb.Reinforce(district=district, party=PARTIES[party])
    return offer(move, f"Add {pieces_of(party, REINFORCEMENTS[party])} to district {district}")


def _transfer(source: int, target: int) -> Offer:
    move = pb.MoveHenchman(from_district=source, to_district=target)
    return offer(move, f"Move a henchman from district {source} to district {target}")


def _pair(one: int, other: int) -> Offer:
    move = pb.AddHenchmen(district=one, other_district=other)
    return offer(move, f"Add a henchman each to districts {one} and {other}")


_ACTION_DICE = {
    value: offer(pb.PickDie(value=value), f"Pick a {value}: {action}")
    for value, action in ACTIONS.items()
}
_DRINKS = {
    recipe: offer(pb.DrinkPotion(), f"Drink {potion.name}: {potion.text}")
    for recipe, potion in POTIONS.items()
}
_POLICEMEN = [
    offer(pb.AddPoliceman(district=d), f"Add a policeman to district {d}") for d in DISTRICTS
]
_TRANSFERS = {d: [_transfer(d, other) for other in DISTRICTS if other != d] for d in DISTRICTS}
_PAIRS = [_pair(one, other) for one, other in NEIGHBOURS]
_DECLINE = offer(pb.DeclineReinforcement(), "Add nothing")

_MOVES: dict[int, Callable[[DuelState], Sequence[Offer]]] = {
    pb.PHASE_MOVEMENT_DIE: _movement_dice,
    pb.PHASE_ACTION_DIE: _action_dice,
    pb.PHASE_ACTION: _actions,
    pb.PHASE_POTION: _potion_targets,
    pb.PHASE_REINFORCEMENT: _reinforcements,
    pb.PHASE_TILES: lambda state: _takings(state.tiles[state.district]),
}
