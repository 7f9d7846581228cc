import os
import re
from random import Random

from tests.chaos import clients
from tests.chaos.checks import check_log
from tests.chaos.clients import Record
from tests.chaos.deployment import FAULTS
from tests.chaos.run import run
from tests.support.api import play
from tests.support.observing import chain

# Python runs this in each replica before anything else. The script then writes after whatever head
# it finds, since ids counted from the expected version would be a second guard.
WITHOUT_THE_CHECK = """
from rapsheet.service.store.event_store import APPEND

[check] = [line for line in APPEND.source.splitlines() if line.endswith("then return 0 end")]
at_any_head = "version = head and tonumber(string.sub(head[1], 1, -3)) or 0"
APPEND.__init__(APPEND.source.replace(check, at_any_head))
"""


def test_nothing_is_lost_or_repeated_through_faults_of_every_kind():
    report = run(faults=3 * len(FAULTS), seed=1, tables=4)

    assert report.problems == []
    assert report.faults == dict.fromkeys(FAULTS, 3)
    assert report.figures["calls sent again"] > 0


def test_the_run_fails_when_the_append_does_not_check_the_head(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(WITHOUT_THE_CHECK)
    path = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))

    report = run(faults=200, seed=1, tables=4, env={"PYTHONPATH": path})

    # Two commands at one version, or one twice; or the damaged log was met before either answer.
    assert re.search("two commands|applied twice|UNREADABLE_GAME", str(report.problems))


def test_a_game_that_stands_still_ends_the_run(monkeypatch):
    monkeypatch.setattr(clients, "STANDSTILL_SECONDS", 2)
    monkeypatch.setattr(clients, "BOT_SHARE", 1)

    report = run(faults=200, seed=1, tables=1, env={"RAPSHEET_BOT_DELAY": "60"})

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
