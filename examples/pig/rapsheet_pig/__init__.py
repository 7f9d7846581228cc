"""Pig in a Poke: the dice game Pig, with one secret.

1. Each seat is dealt a poke: a few points that only its owner sees.
2. On your turn, roll as often as you dare. A one ends the turn, and loses what it has brought.
3. Once you have rolled, you may hold, and bank the turn's points.
4. The first seat whose score and poke together reach the goal wins.
"""

from collections.abc import Mapping
from random import Random
from typing import Any, ClassVar, NamedTuple

from google.protobuf.message import Message

from rapsheet.domain.language import mark, values_in
from rapsheet.domain.phrases import joined
from rapsheet.domain.refusal import Invalid, RuleError
from rapsheet.domain.rules import (
    Bot,
    Chance,
    Events,
    Offer,
    Position,
    Rules,
    Secret,
    Setup,
    Sight,
    WithSecrets,
    offer,
    random_bot,
)
from rapsheet.v1.game_pb2 import Result
from rapsheet_pig import pig_pb2 as pb
from rapsheet_pig.locales import text

POKES = (1, 3, 5, 7, 9, 11)
DEFAULT_GOAL, MAX_GOAL = 50, 200
WON = mark("Seat {seat} opens a poke of {poke}, and wins.")  # hashed, so never reworded


class PigState(NamedTuple):
    goal: int
    scores: tuple[int, ...]
    playing: tuple[int, ...]
    pokes: tuple[int, ...] = ()  # 0 for one that this reader was not told
    turn: int = 0
    at_stake: int = 0


def greedy(position: Position, random: Random) -> Message:
    hand, at_stake = position.view.hands[position.seat], position.view.at_stake
    to_win = position.setup.options.goal - hand.score - hand.poke
    return pb.Hold() if at_stake and at_stake >= min(20, to_win) else pb.Roll()


class Pig(Rules[PigState]):
    name = "pig"
    title = text("Pig in a Poke")
    web_table = "table"
    min_seats = 2
    max_seats = 4
    move_types = (pb.Roll, pb.Hold)
    event_types = (pb.PokeDealt, pb.DieRolled, pb.TurnEnded, pb.SeatWithdrew)
    view_type = pb.View
    options_type = pb.Options
    bots: ClassVar[Mapping[str, Bot]] = {"random": random_bot, "greedy": greedy}

    def complete_options(self, setup: Setup) -> Message:
        goal = setup.options.goal or DEFAULT_GOAL
        if not max(POKES) < goal <= MAX_GOAL:
            raise Invalid(
                "BAD_OPTIONS",
                text("Set a goal from {least} to {most}.", least=max(POKES) + 1, most=MAX_GOAL),
            )
        return pb.Options(goal=goal)

    def initial(self, setup: Setup) -> PigState:
        return PigState(setup.options.goal, (0,) * setup.seat_count, tuple(range(setup.seat_count)))

    def proceed(self, state: PigState, chance: Chance) -> Events:
        if (seat := len(state.pokes)) == len(state.scores):
            return []
        points = chance.pick_hidden([poke for poke in POKES if poke not in state.pokes])
        secret = Secret(seats=(seat,), fields=pb.PokeDealt(points=points))
        return [WithSecrets(pb.PokeDealt(seat=seat), (secret,))]

    def waiting_for(self, state: PigState) -> int:
        return state.turn

    def legal_moves(self, state: PigState) -> list[Offer]:
        hold = (
            [offer(pb.Hold(), text("Hold, and bank {points}", points=state.at_stake))]
            if state.at_stake
            else []
        )
        return [*hold, offer(pb.Roll(), text("Roll the die"))]

    def decide(self, state: PigState, seat: int, move: Any, chance: Chance) -> Events:
        if isinstance(move, pb.Roll):
            roll = pb.DieRolled(seat=seat, rolled=chance.roll())
            return [roll, end_turn(state, banked=0)] if roll.rolled == [1] else [roll]
        if not state.at_stake:
            raise RuleError("3", text("roll before you hold"))
        return [end_turn(state, banked=state.at_stake)]

    def resign(self, state: PigState, seat: int) -> Events:
        withdrew = pb.SeatWithdrew(seat=seat)
        return [withdrew, end_turn(state, banked=0)] if seat == state.turn else [withdrew]

    def evolve(self, state: PigState, event: Any) -> PigState:
        match event:
            case pb.PokeDealt():
                return state._replace(pokes=(*state.pokes, event.points))
            case pb.DieRolled():
                return state._replace(at_stake=state.at_stake + event.rolled[0])
            case pb.TurnEnded():
                scores = list(state.scores)
                scores[event.seat] += event.banked
                return state._replace(scores=tuple(scores), turn=event.next_seat, at_stake=0)
        return state._replace(playing=tuple(s for s in state.playing if s != event.seat))

    def result(self, state: PigState) -> Result | None:
        for seat, poke in enumerate(state.pokes):
            if state.scores[seat] + poke >= state.goal:
                description = WON.format(seat=seat, poke=poke)
                return Result(winners=[seat], reason="goal", description=description)
        return None

    def view(self, state: PigState, sight: Sight) -> pb.View:
        hands = [pb.Hand(score=score) for score in state.scores]
        for seat, poke in enumerate(state.pokes):
            if sight.covers(seat):
                hands[seat].poke = poke
        return pb.View(turn=state.turn, at_stake=state.at_stake, hands=hands)

    def describe(self, event: Any) -> str:
        match event:
            case pb.PokeDealt(seat=seat, points=0):
                return text("Seat {seat} is dealt a poke.", seat=seat)
            case pb.PokeDealt(seat=seat, points=points):
                return text("Seat {seat} is dealt a poke of {points}.", seat=seat, points=points)
            case pb.DieRolled(seat=seat, rolled=rolled):
                return text("Seat {seat} rolls a {roll}.", seat=seat, roll=rolled[0])
            case pb.TurnEnded(seat=seat, banked=banked):
                return text(
                    "Seat {seat} banks {points}.", seat=seat, points=banked or text("nothing")
                )
        return text("Seat {seat} is out.", seat=event.seat)

    def describe_result(self, result: Result) -> str:
        values = values_in(WON, result.description)
        return text(WON, **values) if values else result.description

    def draw(self, setup: Setup, view: pb.View) -> str:
        hands = [f"Seat {n}: {h.score} + {h.poke or '?'}" for n, h in enumerate(view.hands)]
        stakes = text(
            "{points} at stake; {goal} wins", points=view.at_stake, goal=setup.options.goal
        )
        return joined("\n", [*hands, stakes])


def end_turn(state: PigState, banked: int) -> pb.TurnEnded:
    later = [seat for seat in state.playing if seat > state.turn] or state.playing
    return pb.TurnEnded(seat=state.turn, banked=banked, next_seat=later[0])
