"""Duel's implementation of `Rules`."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from importlib.resources import files
from typing import ClassVar

from google.protobuf.message import Message

from rapsheet.domain.duel import campaign, checks, descriptions, drawing, settling, statistics
from rapsheet.domain.duel.bots import BOTS
from rapsheet.domain.duel.city import SEATS
from rapsheet.domain.duel.decide import MOVE_TYPES, decide
from rapsheet.domain.duel.estimate import FITTED, estimate_chances
from rapsheet.domain.duel.evolve import EVOLVERS
from rapsheet.domain.duel.legal_moves import legal_moves
from rapsheet.domain.duel.locales import text
from rapsheet.domain.duel.proceed import proceed
from rapsheet.domain.duel.state import DuelConfig, DuelState
from rapsheet.domain.duel.tiles import fill_bag
from rapsheet.domain.duel.view import view
from rapsheet.domain.language import ENGLISH, translate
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
from rapsheet.games.duel.v1 import duel_pb2 as pb
from rapsheet.v1.game_pb2 import Result, Scenario


class Duel(Rules[DuelState]):
    name = "duel"
    title = text("Duel")
    web_table = "table"
    min_seats = max_seats = len(SEATS)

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

    def initial(self, setup: Setup) -> DuelState:
        options, content = self.complete_options(setup), setup.content
        scenario = campaign.scenario_of(setup)
        config = DuelConfig(options.shadow, options.recipe, options.lair, content.bonus, scenario)
        return DuelState(config, fill_bag(content.tiles))

    def decide(self, state: DuelState, seat: int, move: Message, chance: Chance) -> Events:
        return decide(state, move, chance)

    def proceed(self, state: DuelState, chance: Chance) -> Events:
        return proceed(state, chance)

    def resign(self, state: DuelState, seat: int) -> Events:
        return campaign.judge(state, resigned=True)

    def evolve(self, state: DuelState, event: Message) -> DuelState:
        return EVOLVERS[type(event)](state, event)

    def result(self, state: DuelState) -> Result | None:
        if state.phase != pb.PHASE_OVER or campaign.judge(state):
            return None
        result = settling.outcome(state)
        result.objective_met = bool(state.objective.objective_met)
        return result

    def waiting_for(self, state: DuelState) -> int:
        return state.seat

    def legal_moves(self, state: DuelState) -> Sequence[Offer]:
        return legal_moves(state)

    def default_move(self, position: Position) -> Message:
        return position.moves[0]  # no move is sealed

    def view(self, state: DuelState, sight: Sight) -> pb.View:
        return view(state)

    def describe(self, event: Message) -> str:
        return descriptions.describe(event)

    def describe_result(self, result: Result) -> str:
        return descriptions.describe_result(result.description)

    def translate_view(self, view: pb.View, language: str) -> pb.View:
        if not view.HasField("progress"):
            return view
        translated = copy(view)
        translated.progress.description = translate(campaign.describe(view.progress), language)
        return translated

    def draw(self, setup: Setup, view: pb.View) -> str:
        return drawing.draw(view, setup.content.bonus)

    def complete_options(self, setup: Setup) -> pb.Options:
        scenario = campaign.scenario_of(setup)
        return checks.complete_options(scenario.options if scenario else setup.options)

    def check_content(self, content: pb.Content) -> Iterable[Problem]:
        return checks.check_content(content)

    def scenarios(self, content: pb.Content) -> Sequence[Scenario]:
        return self.scenarios_in(content, ENGLISH)

    def scenarios_in(self, content: pb.Content, language: str) -> Sequence[Scenario]:
        return [campaign.scenario_message(scenario, language) for scenario in content.scenarios]

    def tally(self, events: Sequence[Message], result: Result) -> Iterable[Tally]:
        return statistics.tally(events, result)

    def estimate_chances(self, state: DuelState) -> Sequence[float] | None:
        return estimate_chances(state)

    def count_pieces(self, state: DuelState) -> Mapping[str, int]:
        first, second, _ = map(sum, zip(*state.pieces, strict=True))
        kept = sum(sum(gang.kept) for gang in state.gangs)
        return {
            "henchmen of seat 0": first,
            "henchmen of seat 1": second,
            "tiles": kept + sum(map(len, (state.bag, state.discards, *state.tiles))),
        }
