"""The suite mixes clocks, stand-ins and agreements into every kind of game, and all verify."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from rapsheet.conformance import ConformanceError, check_game
from rapsheet.domain.audit.export import Header
from rapsheet.domain.audit.verify import Status, verify
from rapsheet.domain.catalog import Catalog, GameType
from rapsheet.domain.chase import Chase
from rapsheet.domain.conformance.playout import Playout
from rapsheet.domain.duel import Duel
from rapsheet.domain.rules import random_bot
from rapsheet.domain.table.evolve import table_before
from rapsheet.domain.table.lobby.create import Terms
from rapsheet.v1 import table_pb2 as pb
from tests.audit.logs import Log
from tests.audit.test_live import check_with_node
from tests.frontends.node import needs_node
from tests.kit.gavel import Gavel
from tests.kit.gavel import pb as gavel
from tests.kit.pig import Pig
from tests.support.sweeps import slow
from tests.table.test_fold import check_fold

FEATURES = {
    pb.ClockExpired,
    pb.TimeGivenBack,
    pb.AutopilotSet,
    pb.SeatReplaced,
    pb.TakebackAnswered,
    pb.TakenBack,
    pb.ProposalAnswered,
    pb.Paused,
    pb.ResumeRequested,
    pb.TimeGiven,
}
GAMES = {Chase: 3, Duel: 4, Pig: 8, Gavel: 24}
RULES = [slow(Chase), slow(Duel), Pig, Gavel]


@cache
def logs(rules):
    found = []
    for seed in range(1, 2 * GAMES[rules], 2):
        playout = Playout(seed, Counter())
        playout.run(GameType(rules()), Terms(), [random_bot] * min(3, rules.max_seats), 20_000)
        found.append(Log(Header(playout.game_id, rules.name), playout.entries))
    return found


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES)
def test_every_feature_comes_up_and_every_export_holds_finished_and_running(rules):
    catalog = Catalog([rules()])

    assert {type(entry.payload) for log in logs(rules) for entry in log.entries} >= FEATURES
    for log in logs(rules):
        assert verify(log.lines(), catalog).status is Status.HOLDS
        assert verify(log.running().lines(), catalog).status is Status.UNFINISHED


@pytest.mark.parametrize("rules", RULES)
def test_the_fast_fold_agrees(rules):
    for log in logs(rules)[:3]:
        blank = table_before(Catalog([rules()]), log.header.game_id, log[1].record)
        check_fold(blank, log.entries, Random(1))


@needs_node
@pytest.mark.parametrize("rules", RULES)
def test_the_node_checker_agrees(rules, tmp_path):
    for log in logs(rules)[:3]:
        (tmp_path / "game.jsonl").write_text(log.text())

        assert check_with_node(tmp_path / "game.jsonl").exit_code == 0


def test_the_example_of_simultaneous_moves_conforms():
    report = check_game(Gavel(), games=10, bots=("random", "greedy"))

    assert report.games == 10


class DrawsInDecide(Gavel):
    def decide(self, state, seat, move, chance):
        events = super().decide(state, seat, move, chance)
        chance.pick_hidden([1, 2])
        return events


class DrawsForTheLast(Gavel):
    def decide(self, state, seat, move, chance):
        events = super().decide(state, seat, move, chance)
        if len(self.deciding_seats(state)) == 1:
            chance.pick_hidden([1, 2])
        return events


class DrawsBeforeAllHaveBid(Gavel):
    def proceed(self, state, chance):
        if state.prize < 10 and len(self.deciding_seats(state)) == 1:
            return [gavel.PrizeTurned(points=chance.pick([10, 11]))]
        return super().proceed(state, chance)


@pytest.mark.parametrize(
    ("rules", "says"),
    [
        (DrawsInDecide, "decide drew"),
        (DrawsForTheLast, "decide drew"),
        (DrawsBeforeAllHaveBid, "proceed drew while seats"),
    ],
)
def test_a_draw_while_several_seats_decide_is_caught(rules, says):
    with pytest.raises(ConformanceError, match=says) as caught:
        check_game(rules(), games=2)

    assert caught.value.check == "chance"


def test_a_view_that_shows_a_sealed_bid_is_caught():
    class Leaky(Gavel):
        def view(self, state, sight):
            return super().view(state, sight._replace(everything=True))

    with pytest.raises(ConformanceError) as caught:
        check_game(Leaky(), games=1)

    assert caught.value.check == "secrets"
