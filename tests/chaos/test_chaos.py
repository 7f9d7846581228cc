import re
from collections import Counter
from random import Random

import pytest

from tests.chaos import clients, deployment
from tests.chaos.checks import check_log
from tests.chaos.clients import Record
from tests.chaos.failover import UnderSentinel
from tests.chaos.replica import Replica
from tests.chaos.run import KINDS, Round, plan, play_round
from tests.chaos.standalone import Standalone
from tests.support.api import play
from tests.support.observing import chain

pytestmark = pytest.mark.slow

SHORT_RUN = plan(faults=2 * len(KINDS), seed=1)

# The script writes after whatever head it finds, since ids counted from the expected version would
# be a second guard.
WITHOUT_THE_CHECK = """
from rapsheet.service.log.event_store import APPEND

[check] = [line for line in APPEND.source.splitlines() if line.endswith("then return 0 end")]
at_any_head = "version = head and tonumber(string.sub(head[1], 1, -3)) or 0"
APPEND.__init__(APPEND.source.replace(check, at_any_head))
"""
WITHOUT_WAITING = "import os\nos.environ['RAPSHEET_WAIT_REPLICAS'] = '0'"
ENDLESS = Round(Standalone, ["Redis's scripts flushed"] * 500, seed=1)


def test_a_plan_has_every_kind_in_equal_shares():
    planned = Counter(fault for each in plan(100 * len(KINDS), seed=1) for fault in each.faults)

    assert planned == dict.fromkeys(KINDS, 100)


@pytest.mark.parametrize("round_", SHORT_RUN, ids=lambda each: each.deployment.__name__)
def test_nothing_is_lost_or_repeated_through_faults_of_every_kind(round_):
    report = play_round(round_)

    assert report.problems == []
    assert report.faults == {name: 2 for name, _ in round_.deployment.FAULTS}
    assert report.figures["calls sent again"] > 0


def test_the_run_fails_when_a_fault_has_no_effect(monkeypatch):
    monkeypatch.setattr(deployment, "EFFECT_SECONDS", 1)
    monkeypatch.setattr(Standalone, "play", lambda *_: None)
    monkeypatch.setattr(Replica, "set_clock", lambda *_: None)

    report = play_round(Round(Standalone, ["replica's clock set wrong"], seed=1), tables=1)

    assert not report.faults
    assert "waited in vain for the replica to measure its skew" in str(report.problems)


def test_the_run_fails_when_servers_do_not_wait_for_replicas():
    failover = Round(UnderSentinel, ["Sentinel, one replica: link dropped, then crash"], seed=1)

    report = play_round(failover, patch=WITHOUT_WAITING)

    assert re.search("acknowledged command .* is lost", str(report.problems))


def test_the_run_fails_when_the_append_does_not_check_the_head():
    report = play_round(ENDLESS, patch=WITHOUT_THE_CHECK)

    # Two commands at one version, or one twice; or the damaged log was met before either answer.
    assert re.search("two commands|applied twice|UNREADABLE_GAME", str(report.problems))


def test_a_game_that_stands_still_ends_the_run(monkeypatch):
    monkeypatch.setattr(clients, "STANDSTILL_SECONDS", 2)
    monkeypatch.setattr(clients, "BOT_SHARE", 1)

    slow_bots = "import os\nos.environ['RAPSHEET_BOT_DELAY'] = '60'"

    report = play_round(ENDLESS, tables=1, patch=slow_bots)

    assert "stands still" in str(report.problems)


def test_a_log_that_differs_from_the_clients_records_is_noticed(api):
    game_id, players = api.start_game()
    answers = [
        (str(n), chain(a.events)) for n, a in enumerate(play(game_id, players, Random(1), 3))
    ]
    events = api.events(game_id)
    answers += [("set-up", [each]) for each in chain(events[:3])]

    def problems(answers, seen, log=events):
        return list(check_log(Record(game_id, "duel", players, answers, [seen]), log))

    assert problems(answers, chain(events)) == []
    assert problems(answers, chain(events[:-1]), events[:-1]) == ["acknowledged command 2 is lost"]
    assert "never acknowledged" in problems(answers[1:], chain(events))[0]
    assert "each version once" in problems(answers, chain([*events, events[-1]]))[0]
