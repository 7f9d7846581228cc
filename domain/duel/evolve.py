"""Applies each kind of event to the state.

Frequent events slice their repeated fields with `[:]`, which is faster than iterating over them.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from google.protobuf.message import Message
from msgspec.structs import replace

from rapsheet.domain.duel.city import (
    CENTRE,
    DISTRICTS,
    POLICE,
    Change,
    ahead,
    party_of,
    put,
    shift,
    without,
)
from rapsheet.domain.duel.potions import POTIONS
from rapsheet.domain.duel.shadows import SHADOWS
from rapsheet.domain.duel.state import ROUNDS, TURNS, DuelState
from rapsheet.domain.duel.tiles import BUSINESSES, read_tile, with_tile
from rapsheet.games.duel.v1 import duel_pb2 as pb

Event = TypeVar("Event", bound=Message)
Evolver = Callable[[DuelState, Event], DuelState]

EVOLVERS: dict[type[Message], Evolver[Any]] = {}


def _on(event_type: type[Event]) -> Callable[[Evolver[Event]], Evolver[Event]]:
    return lambda evolver: EVOLVERS.setdefault(event_type, evolver)


# ---- Setting up a game and a round ----


@_on(pb.DuelPrepared)
def _prepared(state: DuelState, event: pb.DuelPrepared) -> DuelState:
    config = replace(state.config, shadow=event.shadow, recipe=event.recipe, lair=event.lair)
    return replace(
        state, config=config, shadow_space=0 if event.lair else 1, phase=pb.PHASE_NEW_ROUND
    )


@_on(pb.HeadStartGiven)
def _head_start_given(state: DuelState, event: pb.HeadStartGiven) -> DuelState:
    gang, given = state.gangs[event.seat], event.head_start
    gang = replace(gang, score=gang.score + given.points, potions=gang.potions + given.potions)
    pieces = shift(state.pieces, [(district, event.seat, 1) for district in given.henchmen])
    return replace(state, gangs=state.with_gang(event.seat, gang), pieces=pieces)


@_on(pb.RoundStarted)
def _round_started(state: DuelState, event: pb.RoundStarted) -> DuelState:
    return replace(
        state,
        phase=pb.PHASE_DEALING,
        round=event.round,
        start_seat=event.start_seat,
        seat=event.start_seat,
        turns_played=0,
        dice=(),
        gangs=tuple(replace(gang, action_dice=(), wanted_level=0) for gang in state.gangs),
        reversed_district=0,
        lair_prize=0,
    )


@_on(pb.TilesDealt)
def _tiles_dealt(state: DuelState, event: pb.TilesDealt) -> DuelState:
    bag, tiles, police = list(state.bag), list(state.tiles), []
    for district, tile in zip(event.districts[:], map(read_tile, event.tiles[:]), strict=True):
        bag.remove(tile)
        tiles[district] = with_tile(tiles[district], tile)
        police.append((district, POLICE, tile.police))
    return replace(state, bag=tuple(bag), tiles=tuple(tiles), pieces=shift(state.pieces, police))


@_on(pb.BagRefilled)
def _bag_refilled(state: DuelState, _: pb.BagRefilled) -> DuelState:
    return replace(state, bag=tuple(sorted(state.discards)), discards=())


@_on(pb.DiceRolled)
def _dice_rolled(state: DuelState, event: pb.DiceRolled) -> DuelState:
    return replace(state, dice=tuple(sorted(event.rolled)), phase=pb.PHASE_MOVEMENT_DIE)


# ---- A turn ----


@_on(pb.MovementDiePicked)
def _movement_die_picked(state: DuelState, event: pb.MovementDiePicked) -> DuelState:
    gangs = state.with_gang(state.seat, replace(state.gang, space=event.space))
    return replace(
        state, gangs=gangs, dice=without(state.dice, event.value), phase=pb.PHASE_PLACING
    )


@_on(pb.HenchmenPlaced)
def _henchmen_placed(state: DuelState, event: pb.HenchmenPlaced) -> DuelState:
    placed = zip(event.districts[:], [state.seat] * 3, event.counts[:], strict=True)
    jinxed = SHADOWS[state.config.shadow].rerolls(state.shadow_space, state.gang.space)
    phase = pb.PHASE_JINXED if jinxed else pb.PHASE_ACTION_DIE
    return replace(state, pieces=shift(state.pieces, placed), phase=phase)


@_on(pb.ActionDiePicked)
def _action_die_picked(state: DuelState, event: pb.ActionDiePicked) -> DuelState:
    gang, die = state.gang, event.value
    gang = replace(gang, action_dice=(*gang.action_dice, die), wanted_level=event.wanted_level)
    gangs = state.with_gang(state.seat, gang)
    return replace(state, gangs=gangs, dice=without(state.dice, die), phase=pb.PHASE_ACTION)


@_on(pb.PolicemanAdded)
def _policeman_added(state: DuelState, event: pb.PolicemanAdded) -> DuelState:
    return _end_turn(state, (event.district, POLICE, 1))


@_on(pb.HenchmanMoved)
def _henchman_moved(state: DuelState, event: pb.HenchmanMoved) -> DuelState:
    seat = state.seat
    return _end_turn(state, (event.from_district, seat, -1), (event.to_district, seat, 1))


@_on(pb.PieceRemoved)
def _piece_removed(state: DuelState, event: pb.PieceRemoved) -> DuelState:
    return _end_turn(state, (event.district, party_of(event.party), -1))


@_on(pb.HenchmenAdded)
def _henchmen_added(state: DuelState, event: pb.HenchmenAdded) -> DuelState:
    return _end_turn(state, (event.district, state.seat, 1), (event.other_district, state.seat, 1))


@_on(pb.ActionSkipped)
def _action_skipped(state: DuelState, _: pb.ActionSkipped) -> DuelState:
    return _end_turn(state)


def _end_turn(state: DuelState, *changes: Change) -> DuelState:
    turns = state.turns_played + 1
    if turns < TURNS:
        seat, phase = 1 - state.seat, pb.PHASE_MOVEMENT_DIE
    else:
        seat = state.seat
        phase = pb.PHASE_SHADOW_ACTION if state.config.lair else pb.PHASE_SHADOW_MOVE
    pieces = shift(state.pieces, changes)
    return replace(
        state, pieces=pieces, turns_played=turns, seat=seat, phase=phase, potion_drunk=False
    )


# ---- Potions ----


@_on(pb.PotionDrunk)
def _potion_drunk(state: DuelState, event: pb.PotionDrunk) -> DuelState:
    gangs = state.with_gang(state.seat, replace(state.gang, potions=state.gang.potions - 1))
    phase = pb.PHASE_POTION if POTIONS[event.recipe].targets else state.phase
    return replace(state, gangs=gangs, potion_drunk=True, phase=phase)


@_on(pb.DieAltered)
def _die_altered(state: DuelState, event: pb.DieAltered) -> DuelState:
    dice = sorted((*without(state.dice, event.value), event.new_value))
    return replace(state, dice=tuple(dice), phase=_next_die(state))


@_on(pb.DiceRerolled)
def _dice_rerolled(state: DuelState, event: pb.DiceRerolled) -> DuelState:
    spared = [die for die in state.dice if event.value and die != event.value]
    return replace(state, dice=tuple(sorted((*spared, *event.rolled))), phase=_next_die(state))


@_on(pb.TilesSwapped)
def _tiles_swapped(state: DuelState, event: pb.TilesSwapped) -> DuelState:
    tiles, one, other = list(state.tiles), read_tile(event.tile), read_tile(event.other_tile)
    tiles[event.district] = with_tile(without(tiles[event.district], one), other)
    tiles[event.other_district] = with_tile(without(tiles[event.other_district], other), one)
    return replace(state, tiles=tuple(tiles), phase=_next_die(state))


@_on(pb.TileBanished)
def _tile_banished(state: DuelState, event: pb.TileBanished) -> DuelState:
    district, tile = event.district, read_tile(event.tile)
    return replace(
        state,
        tiles=put(state.tiles, district, without(state.tiles[district], tile)),
        discards=(*state.discards, tile),
        district=district,
        phase=pb.PHASE_CONJURING,
    )


@_on(pb.TileConjured)
def _tile_conjured(state: DuelState, event: pb.TileConjured) -> DuelState:
    district, tile = event.district, read_tile(event.tile)
    return replace(
        state,
        tiles=put(state.tiles, district, with_tile(state.tiles[district], tile)),
        bag=without(state.bag, tile),
        district=0,
        phase=_next_die(state),
    )


def _next_die(state: DuelState) -> pb.Phase.ValueType:
    """The phase of the die to pick next. A turn begins with an odd number of dice left."""
    return pb.PHASE_MOVEMENT_DIE if len(state.dice) % 2 else pb.PHASE_ACTION_DIE


# ---- After the sixth turn ----


@_on(pb.ShadowMoved)
def _shadow_moved(state: DuelState, event: pb.ShadowMoved) -> DuelState:
    return replace(state, shadow_space=event.space, phase=pb.PHASE_SHADOW_ACTION)


@_on(pb.ShadowActed)
def _shadow_acted(state: DuelState, event: pb.ShadowActed) -> DuelState:
    changes = [(each.district, party_of(each.party), each.change) for each in event.pieces]
    gangs = [
        replace(gang, wanted_level=gang.wanted_level + change)
        for gang, change in zip(state.gangs, event.wanted_changes or (0, 0), strict=True)
    ]
    return replace(
        state,
        pieces=shift(state.pieces, changes),
        gangs=tuple(gangs),
        reversed_district=event.reversed_district,
        lair_prize=event.lair_prize,
        phase=pb.PHASE_WANTED_LEVELS,
    )


@_on(pb.WantedLevelsCompared)
def _wanted_levels_compared(state: DuelState, event: pb.WantedLevelsCompared) -> DuelState:
    highest = max(state.objective.highest_wanted_level, event.levels[0])
    state = replace(state, objective=replace(state.objective, highest_wanted_level=highest))
    if (more_wanted := ahead(*event.levels)) is None:
        return _next_district(state)
    return replace(state, seat=1 - more_wanted, phase=pb.PHASE_REINFORCEMENT)


@_on(pb.Reinforced)
def _reinforced(state: DuelState, event: pb.Reinforced) -> DuelState:
    added = (event.district, party_of(event.party), event.count)
    return _next_district(replace(state, pieces=shift(state.pieces, [added])))


@_on(pb.ReinforcementDeclined)
def _reinforcement_declined(state: DuelState, _: pb.ReinforcementDeclined) -> DuelState:
    return _next_district(state)


# ---- Settling and scoring ----


@_on(pb.DistrictTied)
def _district_tied(state: DuelState, _: pb.DistrictTied) -> DuelState:
    return _next_district(state)


@_on(pb.DistrictSettled)
def _district_settled(state: DuelState, event: pb.DistrictSettled) -> DuelState:
    district, places = event.district, tuple(map(party_of, event.ranking[:]))
    first, gangs, potions, objective = places[0], state.gangs, state.potions, state.objective
    if event.potion:
        potions -= {district}
        if first != POLICE:
            gangs = state.with_gang(first, replace(gangs[first], potions=gangs[first].potions + 1))
    if district == CENTRE and first == 0:
        objective = replace(objective, centre_wins=objective.centre_wins + 1)
    leaving = [(district, party, -count) for party, count in enumerate(state.pieces[district])]
    pieces = shift(state.pieces, leaving)
    state = replace(state, gangs=gangs, pieces=pieces, potions=potions, objective=objective)
    return _next_taker(state, places, len(state.tiles[district]))


@_on(pb.TileTaken)
def _tile_taken(state: DuelState, event: pb.TileTaken) -> DuelState:
    tile, gangs, discards = read_tile(event.tile), state.gangs, state.discards
    if event.kept:
        kept, business = state.gang.kept, BUSINESSES.index(tile.kind)
        gang = replace(state.gang, kept=put(kept, business, kept[business] + 1))
        gangs = state.with_gang(state.seat, gang)
    else:
        discards += (tile,)
    left = without(state.tiles[state.district], tile)
    tiles = put(state.tiles, state.district, left)
    state = replace(state, gangs=gangs, tiles=tiles, discards=discards)
    return _next_taker(state, state.takers[1:], len(left))


@_on(pb.TilesDiscarded)
def _tiles_discarded(state: DuelState, event: pb.TilesDiscarded) -> DuelState:
    discards = state.discards + state.tiles[event.district]
    tiles = put(state.tiles, event.district, ())
    return _next_district(replace(state, tiles=tiles, discards=discards))


@_on(pb.PointsScored)
def _points_scored(state: DuelState, event: pb.PointsScored) -> DuelState:
    gang = replace(state.gangs[event.seat], score=event.score)
    return replace(state, gangs=state.with_gang(event.seat, gang))


@_on(pb.BusinessScored)
def _business_scored(state: DuelState, event: pb.BusinessScored) -> DuelState:
    gang = state.gangs[event.seat]
    gangs = state.with_gang(event.seat, replace(gang, score=gang.score + event.points))
    phase = pb.PHASE_OVER if event.business == BUSINESSES[-1] else state.phase
    return replace(state, gangs=gangs, phase=phase)


@_on(pb.ObjectiveJudged)
def _objective_judged(state: DuelState, event: pb.ObjectiveJudged) -> DuelState:
    return replace(state, objective=replace(state.objective, objective_met=event.met))


def _next_taker(state: DuelState, places: tuple[int, ...], tiles_left: int) -> DuelState:
    if not tiles_left:
        return _next_district(state)
    takers = places[:tiles_left]
    seat = takers[0] if takers and takers[0] != POLICE else state.seat
    return replace(state, phase=pb.PHASE_TILES, takers=takers, seat=seat)


def _next_district(state: DuelState) -> DuelState:
    if state.district + 1 in DISTRICTS:
        district, phase = state.district + 1, pb.PHASE_RANKING
    else:
        district, phase = 0, pb.PHASE_NEW_ROUND if state.round < ROUNDS else pb.PHASE_BONUSES
    return replace(state, phase=phase, district=district, takers=())
