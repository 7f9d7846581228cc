"""Redis is put back by its own means, and the servers find that out by themselves."""

import shutil
import time

import grpc
import pytest
from redis import Redis

from rapsheet.domain.audit.verify import Status
from tests.ledger.scenes import audit, entered, let_all_move, proof_of, rated_game, start_rated
from tests.recovery.scenes import (
    FEW_PARTITIONS,
    ledger_order,
    ratings,
    roll_back,
    rollback_notes,
    snapshot,
)
from tests.support.api import refused
from tests.support.commands import output_of
from tests.support.observing import log_lines, patiently, verified
from tests.support.waiting import eventually


@pytest.fixture
def redis(start_redis):
    return start_redis()


def end_after_snapshot(api, take_snapshot):
    """A rated game that is running in the snapshot, and has ended and been signed since."""
    players = [api.guest(), api.guest()]
    entered(players[0])
    game_id = start_rated(players)
    let_all_move(game_id, players)
    rdb = take_snapshot()
    players[0].Resign(game_id=game_id)
    proof_of(api, game_id)
    return game_id, players, rdb


def check_casual(api, game_id, players):
    [note] = eventually(lambda: rollback_notes(api, game_id), ignoring=grpc.RpcError)
    assert "restored from an earlier state" in note.description
    assert patiently(lambda: players[1].through(api).Resign(game_id=game_id)).game.casual
    assert not api.GetRatingChanges(game_id=game_id).HasField("game")
    assert verified(api, game_id).status is Status.HOLDS


def test_a_snapshot_served_from_a_new_folder_begins_a_new_origin(start_process, connect, tmp_path):
    api = connect(server := start_process(*FEW_PARTITIONS))
    (folder := tmp_path / "restored").mkdir()
    game_id, players, _ = end_after_snapshot(
        api, lambda: snapshot(folder / "appendonly.aof", "-s", server.data_dir / "redis.sock")
    )
    where = "--data-dir", folder, *FEW_PARTITIONS

    restored = connect(second := start_process(*where))

    origin = restored.GetCheckpoint().origin
    assert origin != api.GetCheckpoint().origin
    check_casual(restored, game_id, players)
    second.stop()
    second.start()
    assert restored.GetCheckpoint().origin == origin
    assert audit(*where)["findings"] == []


@pytest.mark.parametrize("server_was", ["running", "killed"])
def test_a_server_that_remembers_notices_and_signs_no_contradiction(
    redis, start_process, connect, tmp_path, server_was
):
    api = connect(server := start_process("--redis", redis.url, *FEW_PARTITIONS))
    game_id, players, rdb = end_after_snapshot(
        api, lambda: snapshot(tmp_path / "dump.rdb", "-p", redis.port)
    )
    signed = api.GetCheckpoint().note
    if server_was == "killed":
        server.kill()

    roll_back(redis, rdb)
    if server_was == "killed":
        server.start()

    check_casual(api, game_id, players)
    eventually(lambda: api.GetCheckpoint().halted)
    assert api.GetCheckpoint().note == signed
    later = start_rated(players)
    server.stop()
    server.start()
    assert not api.game(later).casual


def test_lost_moves_are_noticed_though_no_ending_was_signed(
    redis, start_process, connect, tmp_path
):
    api = connect(server := start_process("--redis", redis.url, *FEW_PARTITIONS))
    game_id = start_rated(players := [api.guest(), api.guest()])
    waiting = players[0].CreateGame(game_type="duel", seat_count=2).game.id
    erased = api.guest()
    rdb = snapshot(tmp_path / "dump.rdb", "-p", redis.port)
    let_all_move(game_id, players)
    erased.DeletePlayer()
    server.stop()

    roll_back(redis, rdb)
    server.start()

    assert api.game(game_id).casual and api.game(waiting).casual
    assert not api.GetCheckpoint().halted
    with refused("UNAUTHENTICATED", "PLAYER_DELETED"):
        erased.GetPlayer()


@pytest.mark.parametrize("memory", ["folder", "archive"])
def test_an_ordinary_restart_of_everything_changes_nothing(
    redis, start_process, connect, tmp_path, memory
):
    options = "--data-dir" if memory == "folder" else "--archive", tmp_path / "memory"
    api = connect(server := start_process("--redis", redis.url, *FEW_PARTITIONS, *options))
    game_id = start_rated([api.guest(), api.guest()])
    before = api.game(game_id).version, api.GetCheckpoint().note
    server.stop()
    redis.kill()
    redis.start()

    for extra in (options, options[: 2 * (memory == "archive")]):  # the second has a new folder
        api = connect(server := start_process("--redis", redis.url, *FEW_PARTITIONS, *extra))

        assert not rollback_notes(api, game_id)
        assert api.GetCheckpoint().note == before[1]
        assert not log_lines(server, '"error"')


def test_archived_games_come_back_unasked_and_in_their_old_order(
    redis, start_process, connect, tmp_path
):
    where = "--redis", redis.url, *FEW_PARTITIONS, "--archive", tmp_path / "archive"
    api = connect(server := start_process(*where, "--no-archiver"))
    players = [api.guest() for _ in range(3)]
    rated_game(*players[:2])
    running, erased = start_rated(players[1:]), api.guest()
    rdb = snapshot(tmp_path / "dump.rdb", "-p", redis.port)
    for number in range(6):
        rated_game(players[number % 3], players[(number + 1 + number // 3) % 3])
    let_all_move(running, players[1:])
    players[1].Resign(game_id=running)
    erased.DeletePlayer()
    proof_of(api, running)
    before = ledger_order(api), ratings(api), api.GetCheckpoint().note
    server.stop()
    output_of("archive", "run", *where, "--archive-after", "0")

    roll_back(redis, rdb)
    api = connect(start_process(*where))

    assert api.game(running).result.reason == "resigned"
    assert (ledger_order(api), ratings(api), api.GetCheckpoint().note) == before
    with refused("UNAUTHENTICATED", "PLAYER_DELETED"):
        erased.through(api).GetPlayer()
    assert audit(*where)["findings"] == []


def test_a_game_archived_before_it_was_signed_is_not_played_on(
    redis, start_process, connect, tmp_path
):
    where = "--redis", redis.url, *FEW_PARTITIONS, "--archive", tmp_path / "archive"
    api = connect(server := start_process(*where, "--no-archiver"))
    game_id, players = api.start_game()
    api.GetCheckpoint()
    rdb = snapshot(tmp_path / "dump.rdb", "-p", redis.port)
    redis.client.set("rapsheet:ledger.lease", "nobody")
    players[0].Resign(game_id=game_id)
    server.stop()
    output_of("archive", "run", *where, "--archive-after", "0")

    roll_back(redis, rdb)

    assert connect(start_process(*where)).game(game_id).result.reason == "resigned"


def test_an_archive_that_was_away_is_consulted_once_it_is_back(
    redis, start_process, connect, tmp_path
):
    archive, away = tmp_path / "archive", tmp_path / "away"
    where = "--redis", redis.url, *FEW_PARTITIONS, "--archive", archive, "--no-archiver"
    api = connect(server := start_process(*where))
    (game_id, players), erased = api.start_game(), api.guest()
    rdb = snapshot(tmp_path / "dump.rdb", "-p", redis.port)
    erased.DeletePlayer()
    server.stop()
    elsewhere = connect(other := start_process(*where))
    players[0].through(elsewhere).Resign(game_id=game_id)
    other.stop()
    output_of("archive", "run", *where[:-1], "--archive-after", "0")

    roll_back(redis, rdb)
    archive.rename(away)
    server.start()

    with refused("UNAUTHENTICATED", "PLAYER_DELETED"):
        erased.GetPlayer()
    away.rename(archive)
    eventually(lambda: api.game(game_id).result.reason == "resigned")


def test_a_recovery_that_cannot_go_on_says_why(redis, start_process, connect, tmp_path):
    archive, away = tmp_path / "archive", tmp_path / "away"
    api = connect(
        server := start_process("--redis", redis.url, *FEW_PARTITIONS, "--archive", archive)
    )
    game_id = start_rated(players := [api.guest(), api.guest()])
    rdb = snapshot(tmp_path / "dump.rdb", "-p", redis.port)
    let_all_move(game_id, players)

    archive.rename(away)
    roll_back(redis, rdb)

    [line] = eventually(lambda: log_lines(server, "The recovery cannot go on"))
    assert str(archive) in line["cause"]
    away.rename(archive)
    eventually(lambda: api.game(game_id).casual)
    assert len(log_lines(server, "may have been rolled back")) == 1


def test_older_data_in_which_no_game_has_ended_is_taken_as_it_is(start_process, connect):
    """Such a site has no run ids in Redis, and has kept no checkpoint and no receipts."""
    api = connect(server := start_process(*FEW_PARTITIONS))
    game_id, origin = start_rated([api.guest(), api.guest()]), api.GetCheckpoint().origin
    with Redis(unix_socket_path=str(server.data_dir / "redis.sock")) as client:
        assert client.hdel("rapsheet:meta", "runs")
    server.stop()
    shutil.rmtree(server.data_dir / "ledger")
    ended = time.time()
    eventually(lambda: time.time() > ended + 2)  # Redis gives its uptime in whole seconds

    server.start()

    assert not api.game(game_id).casual and api.GetCheckpoint().origin == origin
