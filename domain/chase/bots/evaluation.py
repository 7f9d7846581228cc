"""The strong bot's evaluation function: the value of ending a move on a space.

The unit is one arrest roll at odds of one in six. The weights were tuned by playing `greedy`.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

from rapsheet.domain.chase.board import BUILDINGS, COLOURS, Barriers, Board
from rapsheet.domain.chase.bots.observation import Observation, steps_to
from rapsheet.domain.chase.cards import DRIVING_KINDS, REINFORCEMENT
from rapsheet.domain.chase.driving import routes_by_length
from rapsheet.games.chase.v1 import chase_pb2 as pb

ROLLS = range(1, 7)
IN_RANGE = 5  # within this many steps of the target, nearer is no better: the roll must be exact
STEP = 0.05  # the cost of each step beyond that
DISCOUNT = 0.9  # a turn later, Ede may have moved or been caught
CLUE = 0.5  # the value of turning up a card that Ede needs to appear
ROADWORKS = 0.3
DRIVING_CARD = 0.5
ARREST_CARD = 1.0  # a reinforcement adds such a roll, and a pub card takes one from a rival
URGENCY = 0.3  # for each reinforcement that waits to be played
FULL_HAND = 10  # with this many cards, another is not worth a detour
AFTER_AN_ORDER = 15  # the typical distance from Ede after a driving order


class SpaceEvaluator:
    def __init__(self, seen: Observation) -> None:
        self._seen = seen
        self._steps = steps_to(seen.board, seen.barriers, seen.targets)
        self._boosts = {card.steps for card in seen.hand if card.kind in DRIVING_KINDS}
        self._quick_values: dict[str, float] = {}

    def value(self, space: str) -> float:
        """The gain on this space, plus the discounted mean of the best move for each next roll."""
        reach = _reach(self._seen.board, self._seen.barriers, space)
        scene, total = self._seen.view.scene, 0.0
        for roll in ROLLS:
            choices = [self.quick_value(there) for there in reach[roll]]
            if scene and self._steps[space] - roll in self._boosts:
                choices.append(self.quick_value(scene) - DRIVING_CARD)
            total += max(choices)
        return self._gain(space) + DISCOUNT * total / len(ROLLS)

    def quick_value(self, space: str) -> float:
        """The value of a space without looking ahead."""
        if space not in self._quick_values:
            self._quick_values[space] = self._gain(space) - distance_cost(self._steps[space])
        return self._quick_values[space]

    def _gain(self, space: str) -> float:
        seen = self._seen
        view, kind = seen.view, seen.board.kinds[space]
        if space in seen.targets:
            return 1 + URGENCY * seen.hand.count(REINFORCEMENT) if view.scene else CLUE
        if kind == pb.SPACE_KIND_NEWS:
            return self._news(space)
        if kind == pb.SPACE_KIND_HEADQUARTERS:
            return self._building_change(space)
        if kind == pb.SPACE_KIND_PAULE:
            return self._van_change(space)
        return ROADWORKS if kind == pb.SPACE_KIND_ROADWORKS and view.barriers_in_depot else 0

    def _news(self, space: str) -> float:
        odds = _odds(self._seen.board)
        cards = DRIVING_CARD * (odds[pb.CARD_KIND_FINGERPRINT] + odds[pb.CARD_KIND_BLUE_LIGHT])
        cards += ARREST_CARD * (odds[pb.CARD_KIND_REINFORCEMENT] + odds[pb.CARD_KIND_PUB])
        orders = odds[pb.CARD_KIND_DRIVING_ORDER] + odds[pb.CARD_KIND_BACK_TO_START]
        return (
            cards * max(0, 1 - len(self._seen.hand) / FULL_HAND)
            + orders * (distance_cost(self._steps[space]) - distance_cost(AFTER_AN_ORDER))
            + odds[pb.CARD_KIND_BUILDING_CHANGE] * self._building_change(space)
            + odds[pb.CARD_KIND_VAN_CHANGE] * self._van_change(space)
        )

    def _building_change(self, space: str) -> float:
        view = self._seen.view
        return self._scene_change_gain(
            space, [(b, view.van) for b in BUILDINGS if b != view.building]
        )

    def _van_change(self, space: str) -> float:
        view = self._seen.view
        return self._scene_change_gain(
            space, [(view.building, van) for van in COLOURS if van != view.van]
        )

    def _scene_change_gain(
        self, space: str, cards: Sequence[tuple[pb.Building.ValueType, pb.Colour.ValueType]]
    ) -> float:
        """How far the lead over the rivals grows if Ede moves to one of these scenes."""
        board, view, rivals = self._seen.board, self._seen.view, self._seen.rivals
        if not (view.scene and view.changes_left):
            return 0
        maps = [steps_to(board, frozenset(), (board.scenes[pair],)) for pair in cards]
        after = sum([lead(steps, space, rivals) for steps in maps]) / len(maps)
        return after - lead(self._steps, space, rivals)


def distance_cost(steps: int) -> float:
    return STEP * max(0, steps - IN_RANGE)


def lead(steps: Mapping[str, int], car: str, rivals: Sequence[str]) -> float:
    """How much nearer to the target the car is than its rivals are on average, as a value."""
    return sum([distance_cost(steps[rival]) for rival in rivals]) / len(rivals) - distance_cost(
        steps[car]
    )


@lru_cache(maxsize=32)
def _odds(board: Board) -> Mapping[int, float]:
    kinds = Counter(card.kind for card in board.news)
    return {kind: kinds[kind] / len(board.news) for kind in pb.CardKind.values()}


def _reach(board: Board, barriers: Barriers, origin: str) -> Sequence[Sequence[str]]:
    """For each roll, the spaces where a move could end if there were no other cars."""
    if board.is_trapped(origin, barriers):
        return [board.way_back[origin][1:2]] * (len(ROLLS) + 1)
    reach: list[Sequence[str]] = []
    for routes in routes_by_length(board, barriers, origin, len(ROLLS)):
        reach.append([route[-1] for route in routes] or reach[-1])
    return reach
