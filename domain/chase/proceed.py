"""What happens without anyone deciding: rolls, draws, and the effects of spaces and news."""

from collections.abc import Callable

from google.protobuf.message import Message

from rapsheet.domain.chase.barriers import placements, removals
from rapsheet.domain.chase.cards import KEPT_KINDS, card_message
from rapsheet.domain.chase.state import ChaseState, Phase
from rapsheet.domain.rules import Chance, Events, Secret, WithSecrets
from rapsheet.games.chase.v1 import chase_pb2 as pb


def proceed(state: ChaseState, chance: Chance) -> Events:
    step = _STEPS.get(state.phase)
    return step(state, chance) if step else ()


def resign(state: ChaseState, seat: int) -> Events:
    withdrawn = pb.CarWithdrawn(seat=seat, cards_discarded=len(state.hands[seat]))
    if state.ede.pub_owner == seat:
        return [withdrawn, pb.EdeReturned(scene=state.ede.scene)]
    return [withdrawn]


def _opening_roll(state: ChaseState, chance: Chance) -> Events:
    contenders, rolls = state.opening.contenders, state.opening.rolls
    if len(contenders) == 1:
        return [pb.StarterChosen(seat=contenders[0])]
    seat = contenders[len(rolls)]
    return [pb.DieRolled(seat=seat, rolled=chance.roll(), purpose=pb.PURPOSE_OPENING)]


def _next_turn(state: ChaseState, chance: Chance) -> Events:
    number, seat = state.next_turn()
    car, ede = state.cars[seat], state.ede
    if number > state.max_rounds:
        return [pb.EdeEscaped(rounds=state.max_rounds)]
    if ede.pub_owner == seat:
        return [pb.EdeReturned(scene=ede.scene)]
    if car == ede.scene and ede.pub_owner is None:
        return [pb.EdeCornered(seat=seat, scene=car)]
    if state.board.is_trapped(car, state.barriers):
        return [pb.CarTrapped(seat=seat)]
    return [pb.DieRolled(seat=seat, rolled=chance.roll(), purpose=pb.PURPOSE_MOVE)]


def _turn_up_building(state: ChaseState, chance: Chance) -> Events:
    if not state.ede.changes_left:
        return _nothing_happens(state, chance)
    building = chance.pick(state.ede.building_pile)
    turned_up = pb.BuildingTurnedUp(seat=state.turn.seat, building=building)
    return [turned_up, *_move_ede(state, building, state.ede.van)]


def _turn_up_van(state: ChaseState, chance: Chance) -> Events:
    if not state.ede.changes_left:
        return _nothing_happens(state, chance)
    van = chance.pick(state.ede.van_pile)
    turned_up = pb.VanTurnedUp(seat=state.turn.seat, van=van)
    return [turned_up, *_move_ede(state, state.ede.building, van)]


def _move_ede(
    state: ChaseState, building: pb.Building.ValueType, van: pb.Colour.ValueType
) -> list[Message]:
    if not (building and van):
        return []
    scene = state.board.scenes[building, van]
    if not state.ede.scene:
        return [pb.EdeAppeared(scene=scene)]
    return [pb.SceneChanged(scene=scene, changes_left=state.ede.changes_left - 1)]


def _draw_news(state: ChaseState, chance: Chance) -> Events:
    if not state.pile:
        if not state.discards:
            return _nothing_happens(state, chance)
        return [pb.NewsRefilled(cards=len(state.discards))]
    seat, card = state.turn.seat, chance.pick_hidden(state.pile)
    if card.kind not in KEPT_KINDS:
        return [pb.NewsDrawn(seat=seat, card=card_message(card))]
    secret = Secret((seat,), pb.NewsDrawn(card=card_message(card)))
    return [WithSecrets(pb.NewsDrawn(seat=seat, kept=True), (secret,))]


def _dispatch(state: ChaseState, chance: Chance) -> Events:
    seat, order = state.turn.seat, state.turn.news
    target = order.target if order and order.target else state.board.starts[seat]
    if target in state.cars:
        return _nothing_happens(state, chance)
    return [pb.CarDispatched(seat=seat, destination=target)]


def _await_placement(state: ChaseState, chance: Chance) -> Events:
    possible = placements(state.board, state.barriers, state.cars)
    return () if possible else _nothing_happens(state, chance)


def _await_removal(state: ChaseState, chance: Chance) -> Events:
    return () if removals(state.board, state.barriers) else _nothing_happens(state, chance)


def _corner_ede(state: ChaseState, _: Chance) -> Events:
    return [pb.EdeCornered(seat=state.turn.seat, scene=state.car)]


def _arrest_roll(state: ChaseState, chance: Chance) -> Events:
    seat, routes, rolled = state.turn.seat, state.turn.routes, chance.roll()
    return [pb.ArrestRolled(seat=seat, rolled=rolled, routes=routes, caught=rolled[0] in routes)]


def _drive_away_roll(state: ChaseState, chance: Chance) -> Events:
    return [pb.DieRolled(seat=state.turn.seat, rolled=chance.roll(), purpose=pb.PURPOSE_DRIVE_AWAY)]


def _nothing_happens(state: ChaseState, chance: Chance) -> Events:
    """A news card that cannot be carried out lapses; a space that cannot act ends the turn."""
    if state.turn.news:
        return [pb.NewsLapsed(seat=state.turn.seat, card=card_message(state.turn.news))]
    return _next_turn(state, chance)


_STEPS: dict[Phase, Callable[[ChaseState, Chance], Events]] = {
    Phase.OPENING_ROLL: _opening_roll,
    Phase.NEXT_TURN: _next_turn,
    Phase.TURN_UP_BUILDING: _turn_up_building,
    Phase.TURN_UP_VAN: _turn_up_van,
    Phase.DRAW_NEWS: _draw_news,
    Phase.DISPATCH: _dispatch,
    Phase.MAY_PLACE_BARRIER: _await_placement,
    Phase.PLACE_BARRIER: _await_placement,
    Phase.MOVE_BARRIER: _await_removal,
    Phase.REMOVE_BARRIER: _await_removal,
    Phase.CORNER_EDE: _corner_ede,
    Phase.ARREST_ROLL: _arrest_roll,
    Phase.DRIVE_AWAY_ROLL: _drive_away_roll,
}
