"""Turns a move into its event, or says which rule forbids it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from google.protobuf.message import Message

from rapsheet.domain.chase.barriers import placements, removals
from rapsheet.domain.chase.cards import (
    DRIVING_KINDS,
    PUB,
    REINFORCEMENT,
    card_message,
    played_card,
)
from rapsheet.domain.chase.legal_moves import ESCAPE_ROUTES, car_choices
from rapsheet.domain.chase.locales import text
from rapsheet.domain.chase.state import ChaseState, Phase
from rapsheet.domain.refusal import RuleError, quote
from rapsheet.games.chase.v1 import chase_pb2 as pb


def decide(state: ChaseState, seat: int, move: Message) -> Message:
    decision = _DECISIONS[state.phase]
    handler = decision.handlers.get(type(move))
    if handler is None:
        raise RuleError(decision.rule, decision.refusal)
    return handler(state, seat, move)


def _drive(state: ChaseState, seat: int, move: pb.Drive) -> Message:
    card = played_card(move)
    if card and state.phase is Phase.DRIVE_AWAY:
        raise RuleError("C15", text("no card may be played on a drive-away"))
    if card and (card.kind not in DRIVING_KINDS or card not in state.hands[seat]):
        raise RuleError(
            "C15", text("only a fingerprint or a blue light that you hold adds to a roll")
        )
    route = car_choices(state, [card] if card else [])[card].get(move.destination)
    if route:
        return pb.CarDriven(seat=seat, route=route, card=card_message(card))
    kind = state.board.kinds.get(move.destination)
    if kind is None:
        raise RuleError("C5", text("the city has no space {space}", space=quote(move.destination)))
    if move.destination in state.cars:
        raise RuleError("C5", text("a move cannot end where a car stands, your own included"))
    if card and card.kind == pb.CARD_KIND_BLUE_LIGHT and kind != pb.SPACE_KIND_SCENE:
        raise RuleError("C15", text("with a blue light you can only drive to a scene"))
    steps = state.turn.roll + (card.steps if card else 0)
    message = text(
        "no open route of length {steps} ends on {space}",
        steps=steps,
        space=quote(move.destination),
    )
    raise RuleError("C15" if card else "C5", message)


def _back_out(state: ChaseState, seat: int, move: pb.BackOut) -> Message:
    card = played_card(move)
    route = car_choices(state, state.hands[seat]).get(card, {}).get(move.destination)
    if not route:
        message = text(
            "back out to a free space, by one step or by those of a blue light that you hold"
        )
        raise RuleError("C19", message)
    return pb.CarBackedOut(seat=seat, route=route, card=card_message(card))


def _stay(state: ChaseState, seat: int, _: pb.Stay) -> Message:
    if car_choices(state, [])[None]:
        raise RuleError(_DECISIONS[state.phase].rule, text("a car that can move must move"))
    return pb.CarStayed(seat=seat)


def _place_barrier(state: ChaseState, seat: int, move: pb.PlaceBarrier) -> Message:
    space = move.space
    if space not in state.board.sites:
        raise RuleError("C17", text("a barrier needs a plain space, clear of starts and dead ends"))
    if space in state.cars or space in state.barriers:
        raise RuleError("C17", text("a car or a barrier already stands there"))
    if space not in placements(state.board, state.barriers, state.cars):
        raise RuleError("C18", text("a barrier there would seal off part of a street"))
    return pb.BarrierPlaced(seat=seat, space=space)


def _remove_barrier(state: ChaseState, seat: int, move: pb.RemoveBarrier) -> Message:
    if move.space not in state.barriers:
        raise RuleError("C16", text("no barrier stands on {space}", space=quote(move.space)))
    if move.space not in removals(state.board, state.barriers):
        raise RuleError("C18", text("without that barrier, its space would be sealed off"))
    return pb.BarrierRemoved(seat=seat, space=move.space)


def _decline_barrier(state: ChaseState, seat: int, _: pb.DeclineBarrier) -> Message:
    return pb.BarrierDeclined(seat=seat)


def _announce_arrest(state: ChaseState, seat: int, move: pb.AnnounceArrest) -> Message:
    routes = list(move.routes)
    if not routes or routes != [route for route in ESCAPE_ROUTES if route in routes]:
        raise RuleError("C21", text("announce distinct routes from 1 to 6, in rising order"))
    if len(routes) - 1 > state.hands[seat].count(REINFORCEMENT):
        raise RuleError("C21", text("you hold too few reinforcements for that many routes"))
    return pb.ArrestAnnounced(seat=seat, routes=routes)


def _play_pub(state: ChaseState, seat: int, _: pb.PlayPub) -> Message:
    if PUB not in state.hands[seat]:
        raise RuleError("C22", text("you hold no pub card, and can only pass"))
    return pb.PubPlayed(seat=seat)


def _decline_pub(state: ChaseState, seat: int, _: pb.DeclinePub) -> Message:
    return pb.PubDeclined(seat=seat)


class _Decision(NamedTuple):
    """The moves that a phase accepts, and the rule and message that refuse any other."""

    rule: str
    refusal: str
    handlers: dict[type[Message], Callable[[ChaseState, int, Any], Message]]


_DECISIONS = {
    Phase.DRIVE: _Decision("C5", text("you must drive now"), {pb.Drive: _drive, pb.Stay: _stay}),
    Phase.DRIVE_AWAY: _Decision(
        "C23", text("you must drive away now"), {pb.Drive: _drive, pb.Stay: _stay}
    ),
    Phase.BACK_OUT: _Decision(
        "C19", text("you must back out now"), {pb.BackOut: _back_out, pb.Stay: _stay}
    ),
    Phase.MAY_PLACE_BARRIER: _Decision(
        "C16",
        text("you must place a barrier now, or decline to"),
        {pb.PlaceBarrier: _place_barrier, pb.DeclineBarrier: _decline_barrier},
    ),
    Phase.PLACE_BARRIER: _Decision(
        "C16", text("you must place a barrier now"), {pb.PlaceBarrier: _place_barrier}
    ),
    Phase.MOVE_BARRIER: _Decision(
        "C16",
        text("you must first remove the barrier to be moved"),
        {pb.RemoveBarrier: _remove_barrier},
    ),
    Phase.REMOVE_BARRIER: _Decision(
        "C16", text("you must remove a barrier now"), {pb.RemoveBarrier: _remove_barrier}
    ),
    Phase.ANNOUNCE_ARREST: _Decision(
        "C20", text("you must announce the arrest now"), {pb.AnnounceArrest: _announce_arrest}
    ),
    Phase.PUB: _Decision(
        "C22",
        text("you must play a pub card now, or pass"),
        {pb.PlayPub: _play_pub, pb.DeclinePub: _decline_pub},
    ),
}
MOVE_TYPES = tuple(dict.fromkeys(move for each in _DECISIONS.values() for move in each.handlers))
