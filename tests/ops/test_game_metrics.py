"""The metrics of games and of the build."""

import pytest

from rapsheet import __version__
from tests.support.observing import http_get, metric
from tests.support.sweeps import slow
from tests.support.waiting import eventually


def unfinished(server):
    return {
        (status, game_type): metric(server, f"rapsheet_games_{status}", game_type=game_type)
        for status in ("open", "running")
        for game_type in ("chase", "duel")
    }


@pytest.mark.parametrize("workers", ["1", slow("2")])
def test_each_game_counts_once_and_every_replica_sees_the_unfinished(
    start_redis, start_process, connect, workers
):
    redis = start_redis()
    server = start_process("--redis", redis.url, "--workers", workers)
    api = connect(server)
    assert 'rapsheet_games_created_total{game_type="duel"} 0' in http_get(server, "/metrics")[1]

    api.start_game("duel")
    api.start_game("duel", private=True)
    resigned, players = api.start_game("chase")
    for _ in range(2):  # the second of each is a retry
        players[0].Resign(game_id=resigned, command_id="resign")
        players[0].CreateGame(game_type="chase", seat_count=3, command_id="create")
    cancelled = players[0].CreateGame(game_type="duel", seat_count=2).game.id
    players[0].CancelGame(game_id=cancelled)
    other = start_process("--redis", redis.url)

    finished = "rapsheet_games_finished_total"
    assert metric(server, "rapsheet_games_created_total", game_type="duel") == 3
    assert metric(server, "rapsheet_games_created_total", game_type="chase") == 2
    assert metric(server, "rapsheet_games_started_total") == 3
    assert metric(server, finished, game_type="chase", reason="resigned") == 1
    assert metric(server, finished, game_type="duel", reason="cancelled") == 1
    assert (metric(server, finished), metric(other, finished)) == (2, 0)
    expected = dict.fromkeys(unfinished(server), 0) | {("open", "chase"): 1, ("running", "duel"): 2}
    eventually(lambda: unfinished(server) == unfinished(other) == expected)
    assert metric(server, "rapsheet_build_info", version=__version__) == 1


def test_a_game_that_the_server_ends_counts_too(start_process, connect):
    server = start_process("--idle-expiry", "0.1")

    connect(server).guest().CreateGame(game_type="duel", seat_count=2)

    assert (
        eventually(lambda: metric(server, "rapsheet_games_finished_total", reason="expired")) == 1
    )
