"""A power cut tears the embedded Redis's AOF, and nothing that was acknowledged changes."""

import os
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path
from random import Random

import grpc
import pytest
import redis

from rapsheet.service.core.errors import StartupError
from rapsheet.service.redis.embedded import aof
from rapsheet.service.redis.embedded.data_dir import redis_for_server
from rapsheet.service.settings import Settings
from tests.recovery.scenes import rollback_notes
from tests.support.api import next_move, play
from tests.support.observing import chain, log_lines
from tests.support.waiting import eventually

APPEND = "for i = 1, 2 do redis.call('XADD', KEYS[1], ARGV[i] .. '-0', 'by', ARGV[3]) end"


@pytest.fixture(autouse=True)
def program_on_path(redis_program, monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(redis_program).parent}:{os.environ['PATH']}")


@contextmanager
def embedded(folder):
    with redis_for_server(Settings(data_dir=folder)) as url, redis.from_url(url) as client:
        yield client


def aof_in(folder):
    return max(folder.glob("appendonlydir/*.incr.aof"))


def append(client, version, author):
    client.eval(APPEND, 1, "game", version, version + 1, author)


def authors(client):
    return [fields[b"by"].decode() for _, fields in client.xrange("game")]


def two_commands(folder):
    """The AOF with a first command, and the bytes that a second adds."""
    with embedded(folder) as client:
        append(client, 1, "first")
        whole = aof_in(folder).read_bytes()
        append(client, 3, "torn")
    return whole, aof_in(folder).read_bytes().removeprefix(whole)


def test_a_cut_at_any_byte_is_repaired_to_the_last_whole_command(tmp_path, monkeypatch):
    whole, last = two_commands(tmp_path)
    assert aof.repair(tmp_path) == 0
    monkeypatch.setattr(os, "fsync", lambda _: None)  # hundreds of them would only take time

    for cut in range(1, len(last)):
        for padding in (b"", bytes(100)):
            aof_in(tmp_path).write_bytes(whole + last[:cut] + padding)
            assert aof.repair(tmp_path) == cut + len(padding)
            assert aof_in(tmp_path).read_bytes() == whole


@pytest.mark.parametrize("missing", [1, 14, 20, 70])
def test_what_is_written_after_a_cut_survives_the_next_restart(tmp_path, missing):
    whole, last = two_commands(tmp_path)
    aof_in(tmp_path).write_bytes(whole + last[:-missing])

    with embedded(tmp_path) as client:
        append(client, 3, "acknowledged")

    with embedded(tmp_path) as client:
        assert authors(client) == ["first"] * 2 + ["acknowledged"] * 2
    assert (tmp_path / "torn.aof").read_bytes() == last[:-missing]


@pytest.mark.parametrize("built_on", [False, True])
def test_a_directory_that_redis_has_repaired_by_itself_loses_nothing(
    tmp_path, start_redis, redis_program, built_on
):
    whole, last = two_commands(tmp_path)
    aof_in(tmp_path).write_bytes(whole + last[:-3])
    (tmp_path / "redis.version").unlink()
    bare = start_redis("--dir", tmp_path, "--aof-load-truncated", "yes", program=redis_program)
    bare.client.set("name", "Red")
    if built_on:  # another game's EXEC completes the torn command at a restart
        bare.client.eval(APPEND, 1, "other", 1, 2, "other")
        bare.kill()
        bare.start()
    append(bare.client, bare.client.xlen("game") + 1, "acknowledged")
    served = authors(bare.client)
    bare.kill()

    with embedded(tmp_path) as client:
        assert (authors(client), client.get("name")) == (served, b"Red")
    assert ("torn" in served) == built_on


def test_damage_that_is_no_cut_is_left_for_the_operator(tmp_path):
    whole, last = two_commands(tmp_path)
    aof_in(tmp_path).write_bytes(damaged := whole + b"noise\r\n" + last)

    with pytest.raises(StartupError, match="Redis did not start"), embedded(tmp_path):
        pass

    assert aof_in(tmp_path).read_bytes() == damaged


@pytest.mark.parametrize("restarted_by", ["supervisor", "operator"])
def test_a_game_is_played_on_after_a_cut_and_is_the_same_after_a_second_restart(
    start_process, connect, restarted_by
):
    server = start_process("--no-projections")
    api, path = connect(server), aof_in(server.data_dir)
    game_id, players = api.start_game()
    before = api.game(game_id)
    player, move = next_move(game_id, players)
    player.SubmitMove(**move)
    with redis.Redis(unix_socket_path=str(server.data_dir / "redis.sock")) as client:
        pid = client.info()["process_id"]
    if restarted_by == "operator":
        server.stop()

    os.truncate(path, path.read_bytes().rindex(b":feed"))

    if restarted_by == "operator":
        server.start()
    else:
        os.kill(pid, signal.SIGKILL)
        eventually(lambda: log_lines(server, "partial write"))
    # This cut took an acknowledged move, which a real one cannot, so the server reports a rollback.
    [note] = eventually(lambda: rollback_notes(api, game_id), ignoring=grpc.RpcError)
    assert api.GetGame(game_id=game_id, at_version=note.version - 1).game == before
    play(game_id, players, Random(1), moves=6)
    acknowledged = chain(api.events(game_id))
    server.stop()
    server.start()
    assert chain(api.events(game_id)) == acknowledged


def test_the_documented_cure_works_on_an_operators_own_redis(tmp_path, start_redis, redis_program):
    whole, last = two_commands(tmp_path)
    aof_in(tmp_path).write_bytes(whole + last[:-20])
    manifest = tmp_path / "appendonlydir" / "appendonly.aof.manifest"
    check = os.path.realpath(redis_program).removesuffix("server") + "check-aof"

    subprocess.run([check, "--fix", manifest], input=b"y\n", check=True, capture_output=True)

    own = start_redis("--dir", tmp_path, "--aof-load-truncated", "no", program=redis_program)
    append(own.client, 3, "acknowledged")
    own.kill()
    own.start()
    assert authors(own.client) == ["first"] * 2 + ["acknowledged"] * 2
