"""What a reader sees of the state: all but the piles and other seats' cards (C14)."""

from rapsheet.domain.chase.barriers import BARRIERS
from rapsheet.domain.chase.cards import card_message
from rapsheet.domain.chase.state import ChaseState, Phase
from rapsheet.domain.rules import Sight
from rapsheet.games.chase.v1 import chase_pb2 as pb

_DECISIONS: dict[int, pb.Decision.ValueType] = {value: value for value in pb.Decision.values()}


def view(state: ChaseState, sight: Sight) -> pb.View:
    ede, turn = state.ede, state.turn
    seen = pb.View(
        round=turn.round,
        turn=turn.seat if turn.round else None,
        decision=_DECISIONS.get(state.phase, pb.DECISION_UNSPECIFIED),
        roll=turn.roll,
        building=ede.building,
        van=ede.van,
        scene=ede.scene,
        pub_owner=ede.pub_owner,
        changes_left=ede.changes_left,
        barriers=sorted(state.barriers),
        barriers_in_depot=BARRIERS - len(state.barriers),
        routes=turn.routes,
        # C10: the last change of scene uses up both piles.
        building_pile=len(ede.building_pile) if ede.changes_left else 0,
        van_pile=len(ede.van_pile) if ede.changes_left else 0,
        news_pile=len(state.pile),
        news_discards=len(state.discards),
        arrested_by=turn.seat if state.phase is Phase.CAUGHT else None,
    )
    for seat, hand in enumerate(state.hands):
        cards = [card_message(card) for card in hand if card.kind] if sight.covers(seat) else None
        seen.players.add(space=state.cars[seat], card_count=len(hand), cards=cards)
    return seen
