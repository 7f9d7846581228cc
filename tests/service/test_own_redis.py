"""The Redis that `serve` runs when it is given none."""

import json
import os
import resource
import signal

import grpc
import pytest
import redis

from rapsheet.client.local import ServerFailed
from rapsheet.service.redis.embedded.binary import Release, find_redis, install_from_conda_forge
from tests.support.api import next_move
from tests.support.disk import limited
from tests.support.observing import log_lines
from tests.support.waiting import eventually


def own_redis(server):
    return redis.Redis(unix_socket_path=str(server.data_dir / "redis.sock"))


@pytest.mark.parametrize("end", ["stop", "kill"])
def test_games_tokens_and_command_ids_survive_a_restart(start_process, connect, end):
    server = start_process()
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
    start_process, connect, tmp_path
):
    server = start_process("--data-dir", tmp_path / ("deep folder, 100% ü " * 8) / "data")
    guest = connect(server).guest("Red")

    server.kill()
    server.start()

    assert guest.GetPlayer().display_name == "Red"


def test_a_redis_that_dies_is_started_again(start_process, connect):
    server = start_process()
    api = connect(server)
    game_id, _ = api.start_game()
    before = api.game(game_id)

    os.kill(own_redis(server).info()["process_id"], signal.SIGKILL)

    assert eventually(lambda: api.game(game_id), ignoring=grpc.RpcError) == before


def test_a_redis_that_dies_while_no_descriptor_is_free_is_started_later(start_process, connect):
    server = start_process()
    api = connect(server)
    game_id, _ = api.start_game()
    before, pid = api.game(game_id), own_redis(server).info()["process_id"]

    with limited(server.process.pid, resource.RLIMIT_NOFILE, 3):
        os.kill(pid, signal.SIGKILL)
        failures = eventually(lambda: log_lines(server, "Redis cannot be started"))

    assert "Too many open files" in failures[0]["cause"]
    assert eventually(lambda: api.game(game_id), ignoring=grpc.RpcError) == before


@pytest.mark.parametrize("noted", [True, False])
def test_a_data_directory_keeps_to_the_program_that_wrote_it(
    start_process, connect, tmp_path, noted
):
    older, newer = (install_from_conda_forge("redis-server", each) for each in ("7.4.7", "8.8.0"))
    folder = "--data-dir", tmp_path / "data"
    first = start_process(*folder, env={"PATH": str(newer)})
    guest = connect(first).guest("Red")
    first.stop()
    if not noted:
        (tmp_path / "data" / "redis.version").unlink(missing_ok=True)

    alone = {"PATH": str(older), "XDG_CACHE_HOME": str(tmp_path), "HOME": str(tmp_path)}
    with pytest.raises(ServerFailed, match=r"written by Redis 8\.8") as failure:
        start_process(*folder, "--no-redis-download", env=alone)
    second = start_process(*folder, env={"PATH": str(older)})

    assert "--fix" not in str(failure.value)
    assert guest.through(connect(second)).GetPlayer().display_name == "Red"


@pytest.mark.parametrize(
    ("reader", "writer", "expected"),
    [
        (("Redis", (8, 8)), ("Redis", (7, 0)), True),
        (("Redis", (7, 0)), ("Redis", (7, 2)), False),
        (("Valkey", (8, 0)), ("Redis", (7, 2)), True),
        (("Valkey", (9, 1)), ("Redis", (7, 4)), False),
        (("Redis", (8, 8)), ("Valkey", (8, 1)), True),
        (("Redis", (8, 8)), ("Valkey", (9, 0)), False),
    ],
)
def test_redis_and_valkey_read_each_others_files_only_in_the_format_they_shared(
    reader, writer, expected
):
    assert Release(*reader).can_read(Release(*writer)) == expected


def test_a_second_server_is_told_what_is_taken(start_process, connect):
    api = connect(server := start_process())
    clashes = {
        "Another rapsheet is using the data directory": ("--data-dir", server.data_dir),
        "another --port": ("--port", server.address.rpartition(":")[2]),
        "another --http-port": ("--http-port", server.http_url.rpartition(":")[2]),
    }
    for advice, options in clashes.items():
        with pytest.raises(ServerFailed, match=advice) as failure:
            start_process(*options)
        assert len(str(failure.value).splitlines()) == 1

    assert api.guest().token


def test_a_redis_on_the_path_is_used_and_the_download_can_be_forbidden(start_process, tmp_path):
    bare = {"PATH": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path), "HOME": str(tmp_path)}
    with pytest.raises(ServerFailed, match="downloading one is switched off"):
        start_process("--no-redis-download", env=bare)

    (tmp_path / "valkey-server").symlink_to(find_redis(download=True).path)

    assert own_redis(start_process("--no-redis-download", env=bare)).ping()


def test_off_a_terminal_every_log_line_is_json(start_process, connect):
    server = start_process()
    host = connect(server).guest()
    game = host.CreateGame(game_type="duel", seat_count=2, headers=[("x-request-id", "r-1")]).game
    server.stop()

    lines = [json.loads(line) for line in server.log_path.read_text().splitlines()]

    assert server.process.returncode == 0
    assert [line["game_id"] for line in lines if line.get("request_id") == "r-1"] == [game.id]
