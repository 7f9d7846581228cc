"""An archive in a folder, as operators and players meet it."""

import json
import shutil
from types import SimpleNamespace

import pytest

from rapsheet.client.local import ServerFailed
from tests.archive.same_answers import check_archiving_changes_no_answer
from tests.archive.scenes import Played, await_archived, is_archived, status
from tests.compatibility import calls
from tests.compatibility.release import RELEASES
from tests.compatibility.test_stored_data import but_for_ratings, changed_answers
from tests.support.api import refused
from tests.support.commands import json_of, output_of, rapsheet, rapsheet_process
from tests.support.observing import http_get, log_lines, metric
from tests.support.processes import Process
from tests.support.redis import free_port
from tests.support.site import KEYS, SEAL_KEY, as_admin
from tests.support.waiting import eventually
from tests.webhooks.receiver import SECRET, Receiver

pytestmark = pytest.mark.slow


@pytest.fixture
def where(redis):
    return "--redis", redis.url, "--partitions", "1"


@pytest.fixture
def serve(start_process, where, folder):
    options = *where, *KEYS, "--archive", folder, "--archive-after", "0"
    return lambda *more: start_process(*options, *more)


def archive_now(where, *more):
    return rapsheet("archive", "run", *where, "--archive-after=0", "--seal-key", SEAL_KEY, *more)


def test_archiving_changes_no_answer(start_process, connect, redis, folder):
    check_archiving_changes_no_answer(start_process, connect, redis.url, folder)


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_a_releases_data_archives_and_opens_whole(
    release, start_process, connect, tmp_path, folder
):
    release.copy_data(tmp_path / "data")
    where, recorded = ("--data-dir", tmp_path / "data"), release.clients
    folder = release.archive_in(tmp_path / "data") or folder
    finished = recorded["audit"]["holds"]
    waiting = finished - recorded.get("archive", {}).get("archived_games", 0)
    assert status(*where, "--archive", folder)["waiting_games"] == waiting

    printed = output_of("archive", "run", *where, "--archive", folder, "--archive-after", "0")

    assert printed == f"Archived {waiting} games. 0 finished games are in Redis.\n"
    assert len(list(folder.glob("games/*/*"))) == finished
    audit = json_of("audit", *where)
    assert list(calls.differences(recorded["audit"], audit)) == []
    output_of("projections", "rebuild", *where)
    api = connect(start_process(*calls.SERVER_OPTIONS, *where, "--archive", folder))
    admin = api.with_token(recorded["tokens"]["admin"])
    assert but_for_ratings(changed_answers(release, api, "reads")) == []
    assert changed_answers(release, api, "writes") == []
    for name, game in recorded["games"].items():
        assert calls.export(admin, game["id"]) == game["export"], name
    expected = recorded["after_cursor"]
    assert calls.feed_events(admin, recorded["cursor"], len(expected))[0] == expected


def test_play_goes_on_while_the_archive_is_away(serve, connect, redis, where, folder):
    server, other = serve(), serve("--no-archiver")
    old = Played(connect(server))
    expected = old.answers(connect(server))
    await_archived(redis.client, old.id)
    away = folder.rename(folder.with_name("away"))
    server.kill()
    server.start()
    api, second = connect(server), connect(other)

    new = Played(api, finish=False)
    watch = new.players[0].through(second).WatchGame(game_id=new.id)
    new.finish()

    assert [part.game for part in watch][-1].head_hash == new.last.game.head_hash
    assert len(second.ListGames(freshness_tokens=[new.last.freshness_token]).games) == 2
    with refused("UNAVAILABLE", "ARCHIVE_UNAVAILABLE"):
        second.game(old.id)
    with refused("UNAVAILABLE", "ARCHIVE_UNAVAILABLE"):
        old.players[0].through(second).CreateGame(**old.commands[0][2])
    assert metric(server, "rapsheet_archive_unavailable") == 1
    assert len(log_lines(server, "The archive cannot be used")) == 1
    assert http_get(server, "/readyz")[0] == 200
    for *command, code in ("archive", "status", 1), ("archive", "run", 2), ("audit", 2):
        done = rapsheet(*command, *where)
        assert done.exit_code == code and str(folder) in done.stdout + done.stderr
    assert not folder.exists() and not is_archived(redis.client, new.id)

    away.rename(folder)
    await_archived(redis.client, new.id)
    assert old.answers(second) == expected
    assert metric(server, "rapsheet_archive_unavailable") == 0


def test_a_changed_or_missing_object_is_refused_and_named(serve, connect, where, folder):
    server = serve("--no-archiver")
    api = connect(server)
    changed, missing, swapped, whole = games = [Played(api, moves=1) for _ in range(4)]
    api.ListGames(freshness_tokens=[whole.last.freshness_token])
    archive_now(where)
    server.stop()  # or its jobs might cache the objects while they are still whole
    paths = [next(folder.glob(f"games/*/{game.id}.*")) for game in games]
    data = paths[0].read_bytes()
    paths[0].write_bytes(data[:4] + b"\x01" + data[5:])  # gzip ignores this byte
    paths[1].unlink()
    shutil.copy(paths[3], paths[2])
    [segment] = folder.glob("feeds/0/*")
    segment.write_bytes(segment.read_bytes()[:-1])
    server.start()

    for game in (changed, missing, swapped):
        with refused("UNAVAILABLE", "UNREADABLE_GAME"):
            api.game(game.id)
    with refused("UNAVAILABLE", "UNREADABLE_GAME"):
        next(as_admin(api).WatchFeed())
    done = rapsheet("audit", "--json", *where)

    assert api.game(whole.id).head_hash == whole.last.game.head_hash
    assert metric(server, "rapsheet_archive_damaged_reads_total") >= 4
    assert done.exit_code == 1
    named = {each["game_id"]: each["what"] for each in json.loads(done.stdout)["findings"]}
    assert named == {
        game_id: f"the archive's object {path.relative_to(folder)} {fault}"
        for game_id, path, fault in [
            (changed.id, paths[0], "has been changed"),
            (missing.id, paths[1], "is missing"),
            (swapped.id, paths[2], "has been changed"),
            (None, segment, "has been changed"),
        ]
    }


def test_a_server_without_the_archive_or_with_another_is_refused(
    start_process, redis, where, folder, tmp_path
):
    start_process(*where).stop()
    assert redis.client.hget("rapsheet:meta", "format") == b"1"
    assert status(*where, "--archive", folder)["archive"] is None and not folder.exists()
    start_process(*where, "--archive", f" file://{folder}/ ").stop()
    assert redis.client.hget("rapsheet:meta", "format") == b"2"

    (tmp_path / "other").mkdir()
    for options in [(), ("--archive", tmp_path / "other"), ("--archive", tmp_path / "typo")]:
        with pytest.raises(ServerFailed, match=str(folder)):
            start_process(*where, *options)
    moved = folder.rename(tmp_path / "moved")
    folder.mkdir()
    with pytest.raises(ServerFailed, match="not this Redis's archive"):
        start_process(*where, "--archive", folder)

    server = start_process(*where, "--archive", moved)
    assert log_lines(server, "new location")[0]["before"] == str(folder)
    server.stop()
    assert status(*where)["archive"] == str(moved)
    assert not (tmp_path / "typo").exists() and not list((tmp_path / "other").iterdir())


@pytest.mark.parametrize("typed", ["gs://bucket", "s3://key:hunter2@bucket/x", "s3:/bucket"])
def test_a_location_that_is_no_folder_or_bucket_is_refused(typed):
    done = rapsheet("archive", "status", "--archive", typed)

    assert done.exit_code == 2
    assert "s3://BUCKET/PREFIX" in done.stderr and "hunter2" not in done.stderr


def test_webhooks_go_on_from_a_cursor_that_has_been_archived(serve, connect, redis, where, stack):
    receiver = stack.enter_context(Receiver())
    options = "--webhook-url", receiver.url, "--webhook-secret", SECRET, "--no-archiver"
    serve(*options).stop()
    server = serve("--no-archiver")
    game = Played(connect(server), moves=0)
    server.stop()
    archive_now(where)
    assert is_archived(redis.client, game.id)

    serve(*options)

    eventually(lambda: "game.finished" in [each.type for each in receiver.heard(game.id)])
    assert receiver.heard(game.id)[0].type == "game.started"


def test_an_archive_all_its_own_keeps_up_and_stops_cleanly(serve, connect, redis, where, stack):
    api = connect(serve("--no-archiver"))
    command = "archive", "run", "--follow", *where, "--archive-after", "0", "--seal-key", SEAL_KEY
    port = str(free_port())
    command = *command, "--metrics-port", port
    archiver = stack.enter_context(Process(*command))

    for _ in range(2):
        await_archived(redis.client, Played(api, moves=0).id)
    eventually(lambda: redis.client.xlen(*redis.client.keys("*:feed")) == 1)

    target = SimpleNamespace(http_url=f"http://127.0.0.1:{port}")
    assert metric(target, "rapsheet_archived_games_total") == 2
    assert metric(target, "rapsheet_build_info") == 1
    assert "rapsheet_redis_up" not in http_get(target, "/metrics")[1]  # its 0 would fire an alert
    second = rapsheet_process(*command)
    assert second.exit_code == 2 and "Cannot serve metrics" in second.stderr

    archiver.terminate()
    assert archiver.wait(60) == 0


def test_games_wait_for_their_time(serve, connect, where):
    Played(connect(serve("--archive-after", "1h")), moves=0)

    assert output_of("archive", "run", *where).startswith("Archived 0 games. 1 finished")
    assert 0 < status(*where)["oldest_waiting_seconds"] < 3600
    assert archive_now(where).stdout.startswith("Archived 1 games. 0 finished")


def test_a_full_redis_is_emptied_as_the_warning_says(start_process, connect, redis, where, folder):
    server = start_process(*where, *KEYS)
    game = Played(connect(server))
    redis.client.config_set("maxmemory", 1)
    eventually(lambda: log_lines(server, "rapsheet archive run"))
    server.stop()

    done = archive_now(where, "--archive", folder)

    assert done.exit_code == 0, done.stderr
    assert is_archived(redis.client, game.id)
    assert redis.client.xlen(*redis.client.keys("*:feed")) == 1
    assert not redis.client.keys("*:hosting:*")


def test_an_older_backup_gets_the_later_games_back(
    serve, start_redis, start_process, connect, redis, where, folder
):
    api = connect(serve("--no-archiver"))
    old, running, unfinished = Played(api), Played(api, finish=False), Played(api, finish=False)
    archive_now(where)
    backup = {
        key: redis.client.dump(key) for key in redis.client.scan_iter() if b"lease" not in key
    }
    running.move(2)
    running.finish()
    later = Played(api, "chase")
    archive_now(where)
    expected = [game.answers(api) for game in (old, running)]
    export = calls.export(api, later.id)

    restored = start_redis()
    for key, value in backup.items():
        restored.client.restore(key, 0, value)
    there = "--redis", restored.url, "--partitions", "1"
    command = "archive", "restore", *there, "--seal-key", SEAL_KEY

    assert output_of(*command) == (
        "Restored 2 of the archive's 3 games.\n1 unfinished games are now casual.\n"
    )
    assert output_of(*command) == "Restored 0 of the archive's 3 games.\n"
    api = connect(start_process(*there, *KEYS, "--archive", folder, "--archive-after", "0"))
    await_archived(restored.client, running.id, later.id)
    assert len(list(folder.glob("games/*/*"))) == 3
    assert [game.answers(api) for game in (old, running)] == expected
    assert calls.export(api, later.id) == export
    unfinished.through(api).finish()
    assert len(api.ListGames(freshness_tokens=[unfinished.last.freshness_token]).games) == 4
    assert json_of("audit", *there)["holds"] == 4


def test_an_empty_redis_takes_games_only_under_a_known_seal(
    serve, start_redis, start_process, connect, where, folder, tmp_path
):
    api = connect(serve("--no-archiver"))
    Played(api, moves=0)
    archive_now(where)
    key = api.GetServerInfo().seal_keys[0].public_key.hex()
    there = "--redis", start_redis().url
    start_process(*there).stop()

    mistyped = rapsheet("archive", "restore", *there, "--archive", tmp_path)
    untrusted = rapsheet("archive", "restore", *there, "--archive", folder)

    assert mistyped.exit_code == 2 and "holds no games" in mistyped.stderr
    assert untrusted.exit_code == 1 and f"--public-key {key}" in untrusted.stderr
    assert output_of("archive", "restore", *there, "--public-key", key).startswith("Restored 1 ")
