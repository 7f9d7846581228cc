"""Workers, TLS, metrics and logs."""

import base64
import os
import signal
import socket
import ssl
import subprocess
from contextlib import ExitStack
from random import Random

import grpc
import pytest

from rapsheet.client.local import ServerFailed
from rapsheet.service.players.keyring import new_key
from tests.support.api import Api, next_move, play, refused, unpacked
from tests.support.certificates import write_certificate
from tests.support.observing import chain, health, http_get, log_lines, metric, watched
from tests.support.servers import ServerProcess
from tests.support.sweeps import slow
from tests.support.waiting import eventually


def running():
    """The parent and the command line of each live process, by its id."""
    listing = subprocess.check_output(["ps", "-Aww", "-o", "pid=,ppid=,stat=,args="], text=True)
    rows = [line.split(maxsplit=3) for line in listing.splitlines()]
    return {int(pid): (int(parent), args) for pid, parent, state, args in rows if state[0] != "Z"}


def descendants(ancestor):
    children = [pid for pid, (parent, _) in running().items() if parent == ancestor]
    return {*children, *(pid for child in children for pid in descendants(child))}


def test_workers_share_both_ports_and_their_metrics_and_die_with_their_parent(start_process):
    server = start_process("--workers", 2)
    with ExitStack() as stack:
        # The kernel deals out connections, so one worker gets all twenty once in 500,000 runs.
        apis = [stack.enter_context(Api(server.address)) for _ in range(20)]
        game_id, players = apis[0].start_game()
        watches = [api.WatchGame(game_id=game_id) for api in apis]
        for watch in watches:
            watched(watch, apis[0].game(game_id).version)
        assert {metric(server, "rapsheet_watchers") for _ in range(5)} == {20}
        for api in apis:
            player, move = next_move(game_id, players)
            player.through(api).SubmitMove(**move)
        assert metric(server, "rapsheet_calls_total", method="SubmitMove", code="OK") == 20
        last = players[0].Resign(game_id=game_id).events[-1]
        assert {chain(watched(watch))[-1] for watch in watches} == {(last.version, last.hash)}

    for option, address in [("--port", server.address), ("--http-port", server.http_url)]:
        with pytest.raises(ServerFailed, match="Address already in use"):
            start_process("--workers", 2, option, address.rpartition(":")[2])

    family = descendants(server.process.pid)
    server.kill()
    eventually(lambda: not family & running().keys())


@pytest.mark.parametrize(("whom", "exit_code"), [("parent", 0), slow("worker", 1)])
def test_workers_and_their_redis_all_stop_when_one_is_told_to(start_process, whom, exit_code):
    server = start_process("--workers", 2)
    family, processes = descendants(server.process.pid), running()
    workers = [pid for pid in family if "spawn_main" in processes[pid][1]]
    assert len(workers) == 2

    os.kill(server.process.pid if whom == "parent" else workers[0], signal.SIGTERM)

    assert server.process.wait() == exit_code
    eventually(lambda: not family & running().keys())
    assert len(log_lines(server, "Stopping.")) == 2


def test_both_ports_speak_tls_and_nothing_else(start_process, connect, tmp_path):
    cert, key = write_certificate(tmp_path)
    server = start_process("--tls-cert", cert, "--tls-key", key)
    trust = grpc.ssl_channel_credentials(cert.read_bytes())
    api = connect(server, channel=grpc.secure_channel(server.address, trust))

    assert api.start_game()
    assert server.http_url.startswith("https://")
    assert http_get(server, "/readyz", ssl.create_default_context(cafile=cert))[0] == 200
    for address in (server.address, server.http_url):
        with socket.create_connection(("127.0.0.1", int(address.rpartition(":")[2]))) as plain:
            plain.sendall(b"GET /livez HTTP/1.0\r\n\r\n")
            assert not plain.recv(100).startswith(b"HTTP")
    assert health(api) == "SERVING"


def test_a_key_that_is_not_the_certificates_is_refused(tmp_path):
    (cert, _), (_, key) = (write_certificate(tmp_path, name) for name in ("one", "other"))

    with (
        pytest.raises(ServerFailed, match="not a readable PEM pair"),
        ServerProcess("--tls-cert", cert, "--tls-key", key),
    ):
        pass


def test_metrics_and_logs_tell_what_happened_and_hold_no_secret(
    start_redis, start_process, connect
):
    redis, keys = start_redis(password="correct-horse"), [new_key(), new_key()]
    secrets = {"RAPSHEET_TOKEN_KEYS": keys[0], "RAPSHEET_SEAL_KEY": keys[1]}
    server = start_process("--redis", redis.url, "--log-level", "debug", env=secrets)
    api = connect(server)
    game_id, players = api.start_game(private=True)
    invite_code = players[0].GetGame(game_id=game_id, at_version=1).game.invite_code
    watch = players[1].WatchGame(game_id=game_id)
    play(game_id, players, Random(1), moves=7)
    player, move = next_move(game_id, players)
    with refused("ABORTED", "STALE_VERSION"):
        player.SubmitMove(**move | {"expected_version": 1}, headers=[("x-request-id", "mine-1")])
    with refused("UNAUTHENTICATED", "BAD_TOKEN"):
        api.with_token(player.token + "x").GetPlayer()

    assert metric(server, "rapsheet_calls_total", method="SubmitMove", code="OK") == 7
    assert metric(server, "rapsheet_calls_total", method="SubmitMove", code="ABORTED") == 1
    assert metric(server, "rapsheet_call_seconds_count", method="SubmitMove") == 8
    assert metric(server, "rapsheet_watchers") == 1
    assert 0 < metric(server, "rapsheet_redis_memory_ratio") < 1
    watch.cancel()
    eventually(lambda: metric(server, "rapsheet_watchers") == 0)
    [line] = log_lines(server, "mine-1")
    assert line.items() >= {"game_id": game_id, "reason": "STALE_VERSION"}.items()
    assert len({line["request_id"] for line in log_lines(server, "SubmitMove")}) == 8

    players[0].Resign(game_id=game_id)
    seed = unpacked(players[0].events(game_id)[0].payload).seed
    redis.client.config_set("requirepass", "changed")
    redis.client.client_kill_filter(_type="normal")
    eventually(lambda: log_lines(server, "Redis does not answer."))
    figures = http_get(server, "/metrics")[1]
    shown = server.log_path.read_text() + figures
    hidden = ["correct-horse", *keys, invite_code, *(player.token for player in players)]
    hidden += seed.hex(), base64.b64encode(seed).decode(), repr(seed)[2:-1]
    assert [secret for secret in hidden if secret in shown] == []
    assert game_id not in figures
