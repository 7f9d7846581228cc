"""Applies each kind of event to the state."""

from collections.abc import Callable
from typing import Any

from google.protobuf.message import Message
from msgspec.structs import replace

from rapsheet.domain.chase.board import BUILDINGS, COLOURS
from rapsheet.domain.chase.cards import (
    PUB,
    REINFORCEMENT,
    Card,
    Item,
    played_card,
    read_card,
    without,
)
from rapsheet.domain.chase.state import ChaseState, Opening, Phase, Turn
from rapsheet.games.chase.v1 import chase_pb2 as pb

_AFTER_ARRIVING = {
    pb.SPACE_KIND_HEADQUARTERS: Phase.TURN_UP_BUILDING,
    pb.SPACE_KIND_PAULE: Phase.TURN_UP_VAN,
    pb.SPACE_KIND_NEWS: Phase.DRAW_NEWS,
    pb.SPACE_KIND_ROADWORKS: Phase.MAY_PLACE_BARRIER,
}
_AFTER_DRAWING = {
    pb.CARD_KIND_BUILDING_CHANGE: Phase.TURN_UP_BUILDING,
    pb.CARD_KIND_VAN_CHANGE: Phase.TURN_UP_VAN,
    pb.CARD_KIND_DRIVING_ORDER: Phase.DISPATCH,
    pb.CARD_KIND_BACK_TO_START: Phase.DISPATCH,
    pb.CARD_KIND_PLACE_BARRIER: Phase.PLACE_BARRIER,
    pb.CARD_KIND_MOVE_BARRIER: Phase.MOVE_BARRIER,
    pb.CARD_KIND_REMOVE_BARRIER: Phase.REMOVE_BARRIER,
}


def _die_rolled(state: ChaseState, event: pb.DieRolled) -> ChaseState:
    roll = event.rolled[0]
    if event.purpose == pb.PURPOSE_MOVE:
        return replace(state, turn=Turn(*state.next_turn(), roll), phase=Phase.DRIVE)
    if event.purpose == pb.PURPOSE_DRIVE_AWAY:
        turn = replace(state.turn, roll=roll, sent_away=True)
        return replace(state, turn=turn, phase=Phase.DRIVE_AWAY)
    contenders, rolls = state.opening.contenders, (*state.opening.rolls, roll)
    if len(rolls) < len(contenders):
        return replace(state, opening=Opening(contenders, rolls))
    best = [seat for seat, rolled in zip(contenders, rolls, strict=True) if rolled == max(rolls)]
    return replace(state, opening=Opening(tuple(best)))


def _car_trapped(state: ChaseState, _: pb.CarTrapped) -> ChaseState:
    return replace(state, turn=Turn(*state.next_turn()), phase=Phase.BACK_OUT)


def _car_moved(state: ChaseState, event: pb.CarDriven | pb.CarBackedOut) -> ChaseState:
    if card := played_card(event):
        state = _spend(state, event.seat, card)
    return _arrive(state, event.route[-1])


def _car_dispatched(state: ChaseState, event: pb.CarDispatched) -> ChaseState:
    return _arrive(replace(state, turn=replace(state.turn, news=None)), event.destination)


def _car_withdrawn(state: ChaseState, event: pb.CarWithdrawn) -> ChaseState:
    seat, turn = event.seat, state.turn
    state = replace(_spend(state, seat, *state.hands[seat]), cars=_put(state.cars, seat, ""))
    if seat == turn.seat:
        return replace(state, turn=replace(turn, to_ask=()), phase=Phase.NEXT_TURN)
    return _ask(state, without(turn.to_ask, seat)) if seat in turn.to_ask else state


def _building_turned_up(state: ChaseState, event: pb.BuildingTurnedUp) -> ChaseState:
    pile = _pile_after(state.ede.building_pile, event.building, BUILDINGS)
    ede = replace(state.ede, building=event.building, building_pile=pile)
    return replace(state, ede=ede, phase=Phase.NEXT_TURN)


def _van_turned_up(state: ChaseState, event: pb.VanTurnedUp) -> ChaseState:
    pile = _pile_after(state.ede.van_pile, event.van, COLOURS)
    ede = replace(state.ede, van=event.van, van_pile=pile)
    return replace(state, ede=ede, phase=Phase.NEXT_TURN)


def _ede_appeared(state: ChaseState, event: pb.EdeAppeared) -> ChaseState:
    return replace(state, ede=replace(state.ede, scene=event.scene))


def _scene_changed(state: ChaseState, event: pb.SceneChanged) -> ChaseState:
    ede = replace(state.ede, scene=event.scene, changes_left=event.changes_left)
    return replace(state, ede=ede)


def _news_drawn(state: ChaseState, event: pb.NewsDrawn) -> ChaseState:
    card = read_card(event.card)
    pile = without(state.pile, card)
    if event.kept:
        hands = _put(state.hands, event.seat, tuple(sorted((*state.hands[event.seat], card))))
        return replace(state, pile=pile, hands=hands, phase=Phase.NEXT_TURN)
    return replace(
        state,
        pile=pile,
        discards=(*state.discards, card),
        turn=replace(state.turn, news=card),
        phase=_AFTER_DRAWING[card.kind],
    )


def _news_refilled(state: ChaseState, _: pb.NewsRefilled) -> ChaseState:
    return replace(state, pile=tuple(sorted(state.discards)), discards=())


def _barrier_placed(state: ChaseState, event: pb.BarrierPlaced) -> ChaseState:
    return replace(state, barriers=state.barriers | {event.space}, phase=Phase.NEXT_TURN)


def _barrier_removed(state: ChaseState, event: pb.BarrierRemoved) -> ChaseState:
    phase = Phase.PLACE_BARRIER if state.phase is Phase.MOVE_BARRIER else Phase.NEXT_TURN
    return replace(state, barriers=state.barriers - {event.space}, phase=phase)


def _ede_cornered(state: ChaseState, _: pb.EdeCornered) -> ChaseState:
    turn = state.turn if state.phase is Phase.CORNER_EDE else Turn(*state.next_turn())
    return replace(state, turn=turn, phase=Phase.ANNOUNCE_ARREST)


def _arrest_announced(state: ChaseState, event: pb.ArrestAnnounced) -> ChaseState:
    state = _spend(state, event.seat, *[REINFORCEMENT for _ in event.routes[1:]])
    state = replace(state, turn=replace(state.turn, routes=tuple(event.routes)))
    return _ask(state, tuple(seat for seat in state.opponents() if state.hands[seat]))


def _pub_played(state: ChaseState, event: pb.PubPlayed) -> ChaseState:
    ede, turn = replace(state.ede, pub_owner=event.seat), replace(state.turn, to_ask=())
    return _arrive(replace(_spend(state, event.seat, PUB), ede=ede, turn=turn), state.car)


def _pub_declined(state: ChaseState, _: pb.PubDeclined) -> ChaseState:
    return _ask(state, state.turn.to_ask[1:])


def _arrest_rolled(state: ChaseState, event: pb.ArrestRolled) -> ChaseState:
    phase = Phase.CAUGHT if event.caught else Phase.DRIVE_AWAY
    return replace(state, turn=replace(state.turn, roll=event.rolled[0]), phase=phase)


def _ede_returned(state: ChaseState, _: pb.EdeReturned) -> ChaseState:
    return replace(state, ede=replace(state.ede, pub_owner=None))


def _ede_escaped(state: ChaseState, _: pb.EdeEscaped) -> ChaseState:
    return replace(state, phase=Phase.ESCAPED)


def _end_turn(state: ChaseState, _: Message) -> ChaseState:
    return replace(state, phase=Phase.NEXT_TURN)


def _arrive(state: ChaseState, space: str) -> ChaseState:
    """Moves the car, and enters the phase that its new space triggers (C7)."""
    ede, turn = state.ede, state.turn
    if space != ede.scene:
        phase = _AFTER_ARRIVING.get(state.board.kinds[space], Phase.NEXT_TURN)
    elif ede.pub_owner is None:
        phase = Phase.NEXT_TURN if turn.routes else Phase.CORNER_EDE
    else:
        phase = Phase.NEXT_TURN if turn.sent_away else Phase.DRIVE_AWAY_ROLL
    return replace(state, cars=_put(state.cars, turn.seat, space), phase=phase)


def _ask(state: ChaseState, seats: tuple[int, ...]) -> ChaseState:
    """Offers the pub card to these seats in order (C22). With none left, the arrest is rolled."""
    phase = Phase.PUB if seats else Phase.ARREST_ROLL
    return replace(state, turn=replace(state.turn, to_ask=seats), phase=phase)


def _spend(state: ChaseState, seat: int, *cards: Card) -> ChaseState:
    hand = state.hands[seat]
    for card in cards:
        hand = without(hand, card)
    return replace(state, hands=_put(state.hands, seat, hand), discards=state.discards + cards)


def _pile_after(pile: tuple[Item, ...], showing: Item, full: tuple[Item, ...]) -> tuple[Item, ...]:
    """The pile once a card is turned up. When it runs out, the other four refill it (C10)."""
    return without(pile, showing) or without(full, showing)


def _put(by_seat: tuple[Item, ...], seat: int, item: Item) -> tuple[Item, ...]:
    return (*by_seat[:seat], item, *by_seat[seat + 1 :])


EVOLVERS: dict[type[Message], Callable[[ChaseState, Any], ChaseState]] = {
    pb.DieRolled: _die_rolled,
    pb.StarterChosen: _end_turn,
    pb.CarDriven: _car_moved,
    pb.CarTrapped: _car_trapped,
    pb.CarBackedOut: _car_moved,
    pb.CarStayed: _end_turn,
    pb.CarDispatched: _car_dispatched,
    pb.CarWithdrawn: _car_withdrawn,
    pb.BuildingTurnedUp: _building_turned_up,
    pb.VanTurnedUp: _van_turned_up,
    pb.EdeAppeared: _ede_appeared,
    pb.SceneChanged: _scene_changed,
    pb.NewsDrawn: _news_drawn,
    pb.NewsLapsed: _end_turn,
    pb.NewsRefilled: _news_refilled,
    pb.BarrierPlaced: _barrier_placed,
    pb.BarrierRemoved: _barrier_removed,
    pb.BarrierDeclined: _end_turn,
    pb.EdeCornered: _ede_cornered,
    pb.ArrestAnnounced: _arrest_announced,
    pb.PubPlayed: _pub_played,
    pb.PubDeclined: _pub_declined,
    pb.ArrestRolled: _arrest_rolled,
    pb.EdeReturned: _ede_returned,
    pb.EdeEscaped: _ede_escaped,
}
