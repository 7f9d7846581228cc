"""The embedded Redis's disk fills up, and is emptied again."""

import os
import resource
import signal

import grpc
import pytest
import redis

from rapsheet.client.local import LocalServer
from tests.support.api import next_move, refusal_of, refused
from tests.support.disk import filled, has_small_disks, limited, seen_by, servers_on_small_disk
from tests.support.observing import health, log_lines, metric
from tests.support.servers import PATIENT
from tests.support.waiting import eventually

SIZE = 8 * 2**20


def refusal(call):
    try:
        call()
    except grpc.RpcError as error:
        return refusal_of(error).reason
    return None


@pytest.mark.skipif(not has_small_disks(), reason="this system allows no user namespaces")
def test_a_full_disk_stops_new_games_and_then_writes_but_never_reads(stack, connect, tmp_path):
    (mount := tmp_path / "disk").mkdir()
    with servers_on_small_disk(mount, SIZE):
        server = stack.enter_context(LocalServer(*PATIENT, "--data-dir", mount))
    api, disk = connect(server), seen_by(server.process.pid, mount)
    game_id, players = api.start_game()

    with filled(disk, leaving=SIZE // 20):
        eventually(lambda: log_lines(server, "The disk is nearly full"))
        with refused("RESOURCE_EXHAUSTED", "STORE_NEARLY_FULL"):
            players[0].CreateGame(game_type="duel", seat_count=2)
        player, move = next_move(game_id, players)
        played = player.SubmitMove(**move).game

    player, move = next_move(game_id, players)
    with filled(disk):
        eventually(lambda: log_lines(server, "The disk is full"))
        with redis.Redis(unix_socket_path=str(disk / "redis.sock")) as client:
            pid = eventually(lambda: client.info()["process_id"], ignoring=redis.RedisError)
        os.kill(pid, signal.SIGKILL)  # it must start on a full disk too
        eventually(lambda: refusal(lambda: player.SubmitMove(**move)) == "STORE_FULL")
        assert api.game(game_id).head_hash == played.head_hash
        assert refusal(player.DeletePlayer), "an erasure must not be acknowledged unwritten"
        eventually(lambda: health(api) == "SERVING")

    eventually(lambda: player.SubmitMove(**move), ignoring=grpc.RpcError)
    eventually(api.start_game, ignoring=grpc.RpcError)
    assert len(log_lines(server, "Redis has stopped")) <= 2
    assert log_lines(server, "The disk is full")[0]["data_dir"] == str(mount)


def test_a_server_that_cannot_write_its_log_serves_on(start_process, connect):
    server = start_process()
    api = connect(server)
    game_id, _ = api.start_game()

    with limited(server.process.pid, resource.RLIMIT_FSIZE, server.log_path.stat().st_size):
        eventually(lambda: refusal(api.guest) == "STORE_NEARLY_FULL")
        assert metric(server, "rapsheet_disk_used_ratio") > 0.9
        assert api.game(game_id).id == game_id

    eventually(api.start_game, ignoring=grpc.RpcError)
    assert server.process.poll() is None


def test_a_limit_on_file_size_counts_as_a_full_disk(start_process, connect):
    server = start_process()
    api = connect(server)
    player, move = next_move(*api.start_game())
    with redis.Redis(unix_socket_path=str(server.data_dir / "redis.sock")) as client:
        client.set("ballast", bytes(SIZE // 8))

        with limited(server.process.pid, resource.RLIMIT_FSIZE, SIZE // 8):
            eventually(lambda: client.config_get("appendfsync") == {"appendfsync": "everysec"})
            with refused("RESOURCE_EXHAUSTED", "STORE_FULL"):
                player.SubmitMove(**move)

        eventually(lambda: player.SubmitMove(**move), ignoring=grpc.RpcError)
        assert client.config_get("appendfsync") == {"appendfsync": "always"}
