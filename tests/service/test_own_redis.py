"""The Redis that `serve` runs when it is given none."""

import json
import os
import signal

import grpc
import pytest
import redis

from rapsheet.client.local import ServerFailed
from rapsheet.service.runtime.redis_binary import find_redis
from tests.support.api import next_move
from tests.support.waiting import eventually


def own_redis(server):
    return redis.Redis(unix_socket_path=str(server.data_dir / "redis.sock"))


@pytest.mark.parametrize("end", ["stop", "kill"])
def test_games_tokens_and_command_ids_survive_a_restart(start_server, connect, end):
    server = start_server()
    api = connect(server)
    game_id, players = api.start_game()
    player, move = next_move(game_id, players)
    first = player.SubmitMove(**move)
    assert own_redis(server).config_get("appendfsync") == {"appendfsync": "always"}

    getattr(server, end)()
    eventually(lambda: not (server.data_dir / "redis.sock").exists())
    server.start()

    assert player.SubmitMove(**move).events == first.events
    assert player.game(game_id) == first.game


def test_a_server_starts_right_after_a_crash_however_deep_its_folder(
    start_server, connect, tmp_path
):
    server = start_server("--data-dir", tmp_path / ("deep folder, 100% ü " * 8) / "data")
    guest = connect(server).guest("Red")

    server.kill()
    server.start()

    assert guest.GetPlayer().display_name == "Red"


def test_a_redis_that_dies_is_started_again(start_server, connect):
    server = start_server()
    api = connect(server)
    game_id, _ = api.start_game()
    before = api.game(game_id)

    os.kill(own_redis(server).info()["process_id"], signal.SIGKILL)

    assert eventually(lambda: api.game(game_id), ignoring=grpc.RpcError) == before


def test_a_second_server_is_told_what_is_taken(server, start_server, api):
    clashes = {
        "Another rapsheet is using the data directory": ("--data-dir", server.data_dir),
        "another --port": ("--port", server.address.rpartition(":")[2]),
        "another --http-port": ("--http-port", server.http_url.rpartition(":")[2]),
    }
    for advice, options in clashes.items():
        with pytest.raises(ServerFailed, match=advice) as failure:
            start_server(*options)
        assert len(str(failure.value).splitlines()) == 1

    assert api.guest().token


def test_a_redis_on_the_path_is_used_and_the_download_can_be_forbidden(start_server, tmp_path):
    bare = {"PATH": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path), "HOME": str(tmp_path)}
    with pytest.raises(ServerFailed, match="downloading one is switched off"):
        start_server("--no-redis-download", env=bare)

    (tmp_path / "valkey-server").symlink_to(find_redis(download=True))

    assert own_redis(start_server("--no-redis-download", env=bare)).ping()


def test_off_a_terminal_every_log_line_is_json(start_server, connect):
    server = start_server()
    host = connect(server).guest()
    game = host.CreateGame(game_type="duel", seat_count=2, headers=[("x-request-id", "r-1")]).game
    server.stop()

    lines = [json.loads(line) for line in server.log_path.read_text().splitlines()]

    assert server.process.returncode == 0
    assert [line["game_id"] for line in lines if line.get("request_id") == "r-1"] == [game.id]
