"""Chase's implementation of `Rules`."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files
from itertools import chain
from typing import Any, ClassVar

from google.protobuf.message import Message

from rapsheet.domain.chase.board import board_of
from rapsheet.domain.chase.bots import BOTS
from rapsheet.domain.chase.checks import check_content
from rapsheet.domain.chase.decide import MOVE_TYPES, decide
from rapsheet.domain.chase.descriptions import ARRESTED, ESCAPED, describe, describe_result
from rapsheet.domain.chase.drawing import draw
from rapsheet.domain.chase.estimate import FITTED, estimate_chances
from rapsheet.domain.chase.evolve import EVOLVERS
from rapsheet.domain.chase.legal_moves import legal_moves
from rapsheet.domain.chase.locales import text
from rapsheet.domain.chase.names import name_card, name_space
from rapsheet.domain.chase.proceed import proceed, resign
from rapsheet.domain.chase.state import ChaseState, Phase, initial
from rapsheet.domain.chase.statistics import tally
from rapsheet.domain.chase.view import view
from rapsheet.domain.refusal import Invalid
from rapsheet.domain.rules import (
    Chance,
    Events,
    Offer,
    Position,
    Problem,
    Rules,
    Setup,
    Sight,
    Tally,
)
from rapsheet.games.chase.v1 import chase_pb2 as pb
from rapsheet.v1.game_pb2 import Result

DEFAULT_ROUNDS = 300
MAX_ROUNDS = 1000


class Chase(Rules[ChaseState]):
    name = "chase"
    title = text("Chase")
    web_table = "table"
    min_seats = 2
    max_seats = 6
    move_types = MOVE_TYPES
    event_types = tuple(EVOLVERS)
    view_type = pb.View
    options_type = pb.Options
    content_type = pb.Content
    builtin_content: ClassVar[Mapping[str, str]] = {
        "standard": files(__package__).joinpath("standard.json").read_text("utf-8")
    }
    bots = BOTS
    estimate_error = FITTED.error

    def initial(self, setup: Setup) -> ChaseState:
        return initial(board_of(setup.content), setup.seat_count, _max_rounds(setup))

    def decide(self, state: ChaseState, seat: int, move: Any, chance: Chance) -> Events:
        return [decide(state, seat, move)]

    def proceed(self, state: ChaseState, chance: Chance) -> Events:
        return proceed(state, chance)

    def resign(self, state: ChaseState, seat: int) -> Events:
        return resign(state, seat)

    def evolve(self, state: ChaseState, event: Any) -> ChaseState:
        return EVOLVERS[type(event)](state, event)

    def result(self, state: ChaseState) -> Result | None:
        if state.phase is Phase.CAUGHT:
            seat = state.turn.seat
            description = ARRESTED.format(seat=seat, scene=name_space(state.ede.scene))
            return Result(winners=[seat], reason="arrest", description=description)
        if state.phase is Phase.ESCAPED:
            return Result(reason="escaped", description=ESCAPED)
        return None

    def waiting_for(self, state: ChaseState) -> int:
        return state.waiting_for

    def legal_moves(self, state: ChaseState) -> Sequence[Offer]:
        return legal_moves(state)

    def default_move(self, position: Position) -> Message:
        return position.moves[0]  # no move is sealed

    def view(self, state: ChaseState, sight: Sight) -> Message:
        return view(state, sight)

    def describe(self, event: Any) -> str:
        return describe(event)

    def describe_result(self, result: Result) -> str:
        return describe_result(result.description)

    def draw(self, setup: Setup, view: Any) -> str:
        return draw(setup.content, view, _max_rounds(setup))

    def draw_choices(self, position: Position) -> str:
        setup = position.setup
        return draw(setup.content, position.view, _max_rounds(setup), position.moves)

    def complete_options(self, setup: Setup) -> Message:
        if setup.options.max_rounds > MAX_ROUNDS:
            message = text(
                "Set max_rounds to at most {most}, or to 0 for {default}.",
                most=MAX_ROUNDS,
                default=DEFAULT_ROUNDS,
            )
            raise Invalid("BAD_OPTIONS", message)
        return pb.Options(max_rounds=_max_rounds(setup))

    def check_content(self, content: Any) -> Iterable[Problem]:
        return check_content(content)

    def tally(self, events: Sequence[Message], result: Result) -> Iterable[Tally]:
        return tally(events)

    def estimate_chances(self, state: ChaseState) -> Sequence[float] | None:
        return estimate_chances(state)

    def count_pieces(self, state: ChaseState) -> Mapping[str, int]:
        return Counter(map(name_card, chain(state.pile, state.discards, *state.hands)))


def _max_rounds(setup: Setup) -> int:
    return int(setup.options.max_rounds or DEFAULT_ROUNDS)
