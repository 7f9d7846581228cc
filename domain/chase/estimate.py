"""Each seat's chance of catching Ede, for the analysis."""

from collections.abc import Sequence
from functools import lru_cache
from math import exp, log
from typing import NamedTuple

from msgspec.structs import replace

from rapsheet.domain.analysis.fitted import Features, Fitted
from rapsheet.domain.chase.board import Barriers, Board
from rapsheet.domain.chase.bots.evaluation import ROLLS
from rapsheet.domain.chase.bots.observation import steps_to
from rapsheet.domain.chase.cards import DRIVING_KINDS, PUB, REINFORCEMENT, Cards, without
from rapsheet.domain.chase.driving import routes_by_length
from rapsheet.domain.chase.state import ChaseState, Phase
from rapsheet.games.chase.v1 import chase_pb2 as pb

FITTED = Fitted(__package__)

ROADWORKS = Phase.MAY_PLACE_BARRIER, Phase.PLACE_BARRIER, Phase.MOVE_BARRIER, Phase.REMOVE_BARRIER
# Every other phase is a few moves or draws away from these, so the analysis looks ahead from it.
ESTIMATED = frozenset({Phase.OPENING_ROLL, Phase.NEXT_TURN, Phase.DRAW_NEWS, *ROADWORKS})
MOST_CARDS = len(ROLLS) - 1  # of one kind that count; an arrest takes no more reinforcements
LONGEST_DRIVE = 9
IN_RANGE = 4  # steps from Ede, within which nearer is no better
FAR = 30
TURNS_TO_APPEAR, TURNS_TO_ARREST = 16, 30  # typical ones, for the chance that Ede escapes


class Reach(NamedTuple):
    """Where a car can end its next move, if no other is in the way."""

    ends: Sequence[frozenset[str]]  # by the number of steps
    news: float  # the chance of a roll that can end on a news space


def estimate_chances(state: ChaseState) -> Sequence[float] | None:
    if state.phase is Phase.ANNOUNCE_ARREST:
        return _at_arrest(state)
    if (found := features(state)) is None:
        return None
    turns = (state.max_rounds - state.turn.round + 0.5) * len(found.by_seat)
    caught = 1 - exp(-max(0, turns - TURNS_TO_APPEAR * (not state.ede.scene)) / TURNS_TO_ARREST)
    return [caught * chance for chance in FITTED.chances(found, len(state.cars))]


def features(state: ChaseState) -> Features | None:
    if state.phase not in ESTIMATED:
        return None
    if not state.turn.round:
        return Features("opening", {seat: {} for seat, car in enumerate(state.cars) if car})
    order = [*state.opponents(), *[state.turn.seat] * bool(state.car)]
    by_seat = {seat: _hand(state.hands[seat]) for seat in order}
    if state.ede.scene:
        _add_pursuit(state, order, by_seat)
    for place, seat in enumerate(order):
        by_seat[seat]["waits"] = place / len(order)
        by_seat[seat]["news ahead"] = _reach(state.board, state.barriers, state.cars[seat]).news
    if state.phase is Phase.DRAW_NEWS:
        own = by_seat[state.turn.seat]
        own["draws news"] = 1
        # News may move Ede or the car, and so costs most to a seat that is nearer than its rivals.
        rivals = [by_seat[seat].get("near", 0) for seat in order[:-1]]
        own["draws news when ahead"] = own.get("near", 0) - sum(rivals) / len(rivals)
    elif state.phase in ROADWORKS:
        by_seat[state.turn.seat]["roadworks"] = 1
    return Features("two seats" if len(order) == 2 else "more seats", by_seat)


def _hand(hand: Cards) -> dict[str, float]:
    driving = sum([card.kind in DRIVING_KINDS for card in hand])
    return {
        "reinforcements": min(hand.count(REINFORCEMENT), MOST_CARDS),
        "pubs": min(hand.count(PUB), MOST_CARDS),
        "driving cards": log(1 + driving),
    }


def _add_pursuit(state: ChaseState, order: list[int], by_seat: dict[int, dict[str, float]]) -> None:
    board, scene = state.board, state.ede.scene
    steps = steps_to(board, state.barriers, (scene,))
    pubs = sum(own["pubs"] for own in by_seat.values())
    hidden = state.ede.pub_owner is not None
    for seat in order:
        own, car = by_seat[seat], state.cars[seat]
        hidden &= seat != state.ede.pub_owner
        hit = 0 if hidden else _hit(state, seat)
        catch = 0 if pubs > own["pubs"] else min(0.9, hit * (1 + own["reinforcements"]) / 6)
        near = exp(-max(0, steps.get(car, FAR) - IN_RANGE) / 8)
        own["near"], own["near with reinforcements"] = near, near * own["reinforcements"]
        own["steps"] = min(steps.get(car, FAR), FAR) / FAR
        own["hit"] = hit
        # What a chance of `catch` to win outright adds to the log odds, if all else is equal.
        own["catch"] = log(1 + len(order) * catch / (1 - catch))


def _hit(state: ChaseState, seat: int) -> float:
    """The chance that the seat's next roll takes it to Ede, with a card if need be."""
    car, scene = state.cars[seat], state.ede.scene
    if scene in state.cars:
        return float(car == scene)
    ends = _reach(state.board, state.barriers, car).ends
    boosts = {0, *[card.steps for card in state.hands[seat] if card.kind in DRIVING_KINDS]}
    lengths = [length for length, spaces in enumerate(ends) if scene in spaces]
    return len({length - boost for length in lengths for boost in boosts} & set(ROLLS)) / len(ROLLS)


@lru_cache(maxsize=2048)
def _reach(board: Board, barriers: Barriers, car: str) -> Reach:
    if board.is_trapped(car, barriers):
        return Reach((), 0)
    by_length = routes_by_length(board, barriers, car, LONGEST_DRIVE)
    ends = [frozenset([route[-1] for route in routes]) for routes in by_length]
    news = [any(board.kinds[end] == pb.SPACE_KIND_NEWS for end in ends[roll]) for roll in ROLLS]
    return Reach(ends, sum(news) / len(ROLLS))


def _at_arrest(state: ChaseState) -> Sequence[float] | None:
    """Reckons an arrest directly. Looking ahead would try every set of routes with every roll.

    The seat plays all its reinforcements, unless a rival's pub card would waste them.
    """
    seat, hands, ede = state.turn.seat, list(state.hands), state.ede
    catch = 0.0
    if foilers := [rival for rival in state.opponents() if PUB in hands[rival]]:
        hands[foilers[0]], ede = without(hands[foilers[0]], PUB), replace(ede, pub_owner=foilers[0])
    else:
        spent = min(hands[seat].count(REINFORCEMENT), MOST_CARDS)
        catch = (1 + spent) / len(ROLLS)
        for _ in range(spent):
            hands[seat] = without(hands[seat], REINFORCEMENT)
    cars = list(state.cars)
    ends = _reach(state.board, state.barriers, state.car).ends
    cars[seat] = min(ends[3] if ends else (), default=state.car)  # after a middling roll away
    missed = replace(state, hands=tuple(hands), ede=ede, cars=tuple(cars), phase=Phase.NEXT_TURN)
    later = estimate_chances(missed) or ()
    return [catch * (each == seat) + (1 - catch) * chance for each, chance in enumerate(later)]
