"""A replica whose clock is wrong goes by Redis's."""

import json
import time
from random import Random

import pytest
from google.protobuf.duration_pb2 import Duration

from tests.support.api import play
from tests.support.commands import rapsheet_process
from tests.support.observing import log_lines, metric

SHIFT = """
import time
_time, _time_ns = time.time, time.time_ns
time.time = lambda: _time() + {0}
time.time_ns = lambda: _time_ns() + {0} * 10**9
"""


@pytest.mark.parametrize("seconds", [100, -100])
def test_it_stamps_events_and_fires_timeouts_at_the_true_time(
    seconds, start_redis, start_process, connect
):
    server = start_process("--redis", start_redis().url, patch=SHIFT.format(seconds))
    api = connect(server)

    game_id, players = api.start_game(move_timeout=Duration(seconds=90))
    began = time.time()
    (answer,) = play(game_id, players, Random(1), moves=1)

    assert began - 1 <= answer.events[0].time.ToMilliseconds() / 1000 <= time.time() + 1
    hasty, _ = api.start_game(move_timeout=Duration(nanos=200_000_000))
    assert list(api.WatchGame(game_id=hasty))[-1].game.result.reason == "resigned"
    assert api.game(game_id).version == answer.game.version
    assert metric(server, "rapsheet_clock_skew_seconds") == pytest.approx(-seconds, abs=30)
    assert len(log_lines(server, "clock differs")) == 1


def test_an_operators_command_measures_lag_by_the_true_time(start_redis, start_process, connect):
    url = start_redis().url
    api = connect(start_process("--redis", url, "--no-projections"))

    def projections(*arguments):
        done = rapsheet_process(
            "projections", *arguments, "--redis", url, patch=SHIFT.format(10_000)
        )
        assert done.exit_code == 0
        return done.stdout

    projections("rebuild")
    api.start_game()

    for each in json.loads(projections("status", "--json"))["projections"]:
        assert 0 < each["live"]["lag_seconds"] < 1000
