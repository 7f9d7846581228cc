"""Turns a move into its events, or says which rule forbids it."""

from collections.abc import Callable
from typing import Any

from google.protobuf.message import Message

from rapsheet.domain.duel import potions, settling
from rapsheet.domain.duel.city import (
    DISTRICTS,
    NEIGHBOURS,
    PARTIES,
    POLICE,
    SUPPLY,
    party_of,
    walk,
)
from rapsheet.domain.duel.legal_moves import legal_moves
from rapsheet.domain.duel.locales import text
from rapsheet.domain.duel.names import ACTIONS, pieces_of
from rapsheet.domain.duel.state import REINFORCEMENTS, DuelState
from rapsheet.domain.duel.tiles import LOOT, read_tile
from rapsheet.domain.refusal import RuleError
from rapsheet.domain.rules import Chance, Events
from rapsheet.games.duel.v1 import duel_pb2 as pb


def decide(state: DuelState, move: Message, chance: Chance) -> Events:
    if state.phase == pb.PHASE_POTION:
        return [_use_potion(state, move, chance)]
    handler = _HANDLERS.get((state.phase, type(move)))
    if handler is None:
        raise _wrong_move_error(state)
    return handler(state, move)


def _pick_movement_die(state: DuelState, move: pb.PickDie) -> Events:
    _require_die(state, "D8", move.value)
    space = walk(state.gang.space, move.value)
    return [pb.MovementDiePicked(seat=state.seat, value=move.value, space=space)]


def _pick_action_die(state: DuelState, move: pb.PickDie) -> Events:
    _require_die(state, "D9", move.value)
    level = state.gang.wanted_level + move.value
    return [pb.ActionDiePicked(seat=state.seat, value=move.value, wanted_level=level)]


def _add_policeman(state: DuelState, move: pb.AddPoliceman) -> Events:
    _require_action(state, (1,), move.district)
    return [pb.PolicemanAdded(seat=state.seat, district=move.district)]


def _move_henchman(state: DuelState, move: pb.MoveHenchman) -> Events:
    source, target = move.from_district, move.to_district
    _require_action(state, (2, 3), source, target)
    if not state.pieces[source][state.seat]:
        raise RuleError("D9", text("you have no henchman in district {district}", district=source))
    if source == target:
        raise RuleError("D9", text("the henchman must move to another district"))
    return [pb.HenchmanMoved(seat=state.seat, from_district=source, to_district=target)]


def _remove_piece(state: DuelState, move: pb.RemovePiece) -> Events:
    _require_action(state, (4, 5), move.district)
    party = _require_party("D9", move.party)
    if not state.pieces[move.district][party]:
        raise RuleError(
            "D9",
            text(
                "district {district} does not hold {piece}",
                district=move.district,
                piece=pieces_of(party, 1),
            ),
        )
    return [pb.PieceRemoved(seat=state.seat, district=move.district, party=move.party)]


def _add_henchmen(state: DuelState, move: pb.AddHenchmen) -> Events:
    one, other = move.district, move.other_district
    _require_action(state, (6,))
    if (one, other) not in NEIGHBOURS:
        raise RuleError("D9", text("name two districts that share a side, the lower number first"))
    return [pb.HenchmenAdded(seat=state.seat, district=one, other_district=other)]


def _drink(state: DuelState, _: pb.DrinkPotion) -> Events:
    if error := potions.drink_error(state):
        raise error
    drunk = pb.PotionDrunk(seat=state.seat, recipe=state.config.recipe)
    if points := potions.POTIONS[state.config.recipe].points:
        return [drunk, settling.score(state, state.seat, points(state), pb.SOURCE_TRIBUTE)]
    return [drunk]


def _use_potion(state: DuelState, move: Any, chance: Chance) -> Message:
    if not any(move == legal.move for legal in legal_moves(state)):
        effect = potions.POTIONS[state.config.recipe].text
        raise RuleError(
            potions.rule_of(state),
            text("{effect}, as one of the legal moves lists it", effect=effect),
        )
    match move:
        case pb.AlterDie():
            return pb.DieAltered(seat=state.seat, value=move.value, new_value=move.new_value)
        case pb.RerollDice():
            rolled = chance.roll(state.dice.count(move.value))
            return pb.DiceRerolled(value=move.value, rolled=rolled)
        case pb.ReplaceTile():
            return pb.TileBanished(seat=state.seat, district=move.district, tile=move.tile)
    return pb.TilesSwapped(
        seat=state.seat,
        district=move.district,
        tile=move.tile,
        other_district=move.other_district,
        other_tile=move.other_tile,
    )


def _reinforce(state: DuelState, move: pb.Reinforce) -> Events:
    _require_district("D11", move.district)
    party = _require_party("D11", move.party)
    if party != POLICE and not state.pieces[SUPPLY][party]:
        raise RuleError("D11", text("seat {seat} has no henchman left in supply", seat=party))
    count = REINFORCEMENTS[party]
    return [pb.Reinforced(seat=state.seat, district=move.district, party=move.party, count=count)]


def _decline(state: DuelState, _: pb.DeclineReinforcement) -> Events:
    return [pb.ReinforcementDeclined(seat=state.seat)]


def _take_tile(state: DuelState, move: pb.TakeTile) -> Events:
    tile = read_tile(move.tile)
    if tile not in state.tiles[state.district]:
        raise RuleError(
            "D14", text("no such tile lies in district {district}", district=state.district)
        )
    if move.keep and tile.kind == LOOT:
        raise RuleError("D18", text("loot scores at once, and cannot be kept"))
    return settling.take(state, tile, move.keep)


def _require_die(state: DuelState, rule: str, value: int) -> None:
    if value not in state.dice:
        raise RuleError(rule, text("no unpicked die shows {value}", value=value))


def _require_action(state: DuelState, dice: tuple[int, ...], *districts: int) -> None:
    if state.gang.action_dice[-1] not in dice:
        raise _wrong_move_error(state)
    for district in districts:
        _require_district("D9", district)


def _require_district(rule: str, district: int) -> None:
    if district not in DISTRICTS:
        raise RuleError(
            rule,
            text("there is no district {district}; they are numbered 1 to 9", district=district),
        )


def _require_party(rule: str, named: int) -> int:
    if named not in PARTIES:
        raise RuleError(rule, text("name a party: one of the seats, or the police"))
    return party_of(named)


def _wrong_move_error(state: DuelState) -> RuleError:
    match state.phase:
        case pb.PHASE_MOVEMENT_DIE:
            return RuleError("D8", text("pick the die that moves your boss"))
        case pb.PHASE_ACTION_DIE:
            return RuleError("D9", text("pick your action die"))
        case pb.PHASE_ACTION:
            die = state.gang.action_dice[-1]
            return RuleError(
                "D9",
                text("you picked a {value}, so you must {action}", value=die, action=ACTIONS[die]),
            )
        case pb.PHASE_REINFORCEMENT:
            return RuleError("D11", text("add a henchman or two police to a district, or decline"))
    return RuleError("D14", text("take a tile from district {district}", district=state.district))


_HANDLERS: dict[tuple[int, type[Message]], Callable[[DuelState, Any], Events]] = {
    (pb.PHASE_MOVEMENT_DIE, pb.PickDie): _pick_movement_die,
    (pb.PHASE_MOVEMENT_DIE, pb.DrinkPotion): _drink,
    (pb.PHASE_ACTION_DIE, pb.PickDie): _pick_action_die,
    (pb.PHASE_ACTION_DIE, pb.DrinkPotion): _drink,
    (pb.PHASE_ACTION, pb.AddPoliceman): _add_policeman,
    (pb.PHASE_ACTION, pb.MoveHenchman): _move_henchman,
    (pb.PHASE_ACTION, pb.RemovePiece): _remove_piece,
    (pb.PHASE_ACTION, pb.AddHenchmen): _add_henchmen,
    (pb.PHASE_REINFORCEMENT, pb.Reinforce): _reinforce,
    (pb.PHASE_REINFORCEMENT, pb.DeclineReinforcement): _decline,
    (pb.PHASE_TILES, pb.TakeTile): _take_tile,
}
MOVE_TYPES = [
    *dict.fromkeys(move_type for _, move_type in _HANDLERS),
    *[pb.AlterDie, pb.RerollDice, pb.SwapTiles, pb.ReplaceTile],
]
