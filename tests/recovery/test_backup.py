"""`rapsheet backup` and `rapsheet restore`."""

import asyncio
import gzip
import shutil
import stat
import threading
from random import Random

import pytest

from rapsheet.service.recovery.restore import check_backup, load_backup
from rapsheet.service.redis.connect import connected
from rapsheet.service.settings import Settings
from tests.compatibility import calls
from tests.ledger.scenes import kinds, monitor, proof_of, rated_game, start_rated
from tests.recovery.scenes import FEW_PARTITIONS, ledger_order, ratings, rollback_notes
from tests.support.api import play, refused
from tests.support.commands import output_of, rapsheet
from tests.support.sweeps import slow
from tests.support.topologies import redis_cluster
from tests.support.waiting import eventually
from tests.webhooks.receiver import Receiver


@pytest.mark.parametrize(
    ("target", "archived"),
    [("folder", False), ("redis", True), slow("folder", True), slow("redis", False)],
)
def test_a_site_comes_back_whole_by_one_command_each(
    start_redis, start_process, connect, tmp_path, target, archived
):
    archive = ("--archive", tmp_path / "archive") if archived else ()
    server = start_process(*FEW_PARTITIONS, *archive, "--archive-after", "0")
    api, file, state = connect(server), tmp_path / "site.backup", tmp_path / "state.json"
    players = [api.guest("Åsa"), api.guest()]
    finished, running = rated_game(*players).game.id, start_rated(players)
    proof_of(api, finished)
    eventually(lambda: not archived or list(tmp_path.glob("archive/games/*/*")))
    before = calls.export(api, finished), ratings(api)
    assert monitor(server.address, state)[0] == 0

    said = output_of("backup", "-o", file, "--data-dir", server.data_dir, *FEW_PARTITIONS)
    server.stop()
    shutil.rmtree(tmp_path / "archive", ignore_errors=True)
    there = (
        ("--data-dir", tmp_path / "new") if target == "folder" else ("--redis", start_redis().url)
    )
    report = output_of("restore", file, *there)

    assert said.startswith("Backed up 2 games and 2 players")
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert "1 unfinished games are now casual" in report and "--partitions 4" in report
    api = connect(server := start_process(*there, *FEW_PARTITIONS, *archive))
    assert (calls.export(api, finished), ratings(api)) == before
    assert players[0].through(api).GetPlayer().display_name == "Åsa"
    assert len(api.ListGames().games) == 2
    assert len(rollback_notes(api, running)) == 1
    assert play(running, [each.through(api) for each in players], Random(1), moves=2)
    assert kinds(monitor(server.address, state)[1]) == [("new_origin", None)]


def test_later_games_and_erasures_come_back_from_the_archive(start_process, connect, tmp_path):
    archive = "--archive", tmp_path / "archive", *FEW_PARTITIONS
    api = connect(server := start_process(*archive, "--no-archiver"))
    where, file = ("--data-dir", server.data_dir, *FEW_PARTITIONS), tmp_path / "site.backup"
    *players, erased = [api.guest() for _ in range(4)]
    output_of("backup", "-o", file, *where, "--without-archive")
    for number in range(6):
        last = rated_game(players[number % 3], players[(number + 1 + number // 3) % 3])
    erased.DeletePlayer()
    proof_of(api, last.game.id)
    before = ledger_order(api), ratings(api)
    output_of("archive", "run", *where, "--archive-after", "0")
    server.stop()

    elsewhere = rapsheet("restore", file, "--data-dir", tmp_path / "a", "--archive", tmp_path)
    report = output_of("restore", file, "--data-dir", tmp_path / "a")

    assert "is not that archive" in elsewhere.stderr
    assert "Restored 6 of the archive's 6 games." in report
    assert "Never serve the original beside it" in report and "another --archive" in report
    api = connect(start_process("--data-dir", tmp_path / "a", *archive))
    assert (ledger_order(api), ratings(api)) == before
    with refused("UNAUTHENTICATED", "PLAYER_DELETED"):
        erased.through(api).GetPlayer()


@pytest.mark.slow
def test_a_clusters_backup_made_during_play_restores_and_passes_the_audit(
    stack, start_redis, start_process, connect, tmp_path
):
    receiver = stack.enter_context(Receiver())
    url = f"redis+cluster://{stack.enter_context(redis_cluster()).hosts}"
    options = (
        "--archive",
        tmp_path / "archive",
        "--archive-after",
        "0",
        "--webhook-url",
        receiver.url,
    )
    api = connect(start_process("--redis", url, *options, env=calls.SENDER_VARIABLES))
    stop = threading.Event()

    def keep_playing():
        while not stop.is_set():
            rated_game(api.guest(), api.guest())

    for thread in (threads := [threading.Thread(target=keep_playing) for _ in range(3)]):
        thread.start()
    try:
        for number in range(3):
            output_of("backup", "-o", tmp_path / f"{number}.backup", "--redis", url)
    finally:
        stop.set()
        for thread in threads:
            thread.join()

    for number in range(3):
        there = "--redis", start_redis().url, "--archive", tmp_path / f"archive-{number}"
        assert "0 do not hold" in output_of("restore", tmp_path / f"{number}.backup", *there)


def test_no_server_starts_on_a_restore_that_is_under_way_or_ran_out_of_room(
    start_redis, start_process, tmp_path
):
    server, file = start_process("--archive", tmp_path / "archive"), tmp_path / "site.backup"
    output_of("backup", "-o", file, "--data-dir", server.data_dir)
    redis, formats = start_redis(), {}

    def progress(step, *_):
        formats[step] = redis.client.hget("rapsheet:meta", "format")

    async def load():
        async with connected(redis.url, Settings(redis_timeout=30), checked=True) as database:
            await load_backup(database, file, check_backup(file), str(tmp_path / "copy"), progress)

    redis.client.config_set("maxmemory", 1)
    assert "no room for the backup" in rapsheet("restore", file, "--redis", redis.url).stderr
    redis.client.config_set("maxmemory", 0)
    asyncio.run(load())

    assert formats == dict.fromkeys(["Loading the archive", "Loading Redis"], b"restoring")


def test_nothing_is_overwritten_and_a_bad_file_is_named(start_process, tmp_path):
    server, file = start_process(*FEW_PARTITIONS), tmp_path / "site.backup"
    where = "--data-dir", server.data_dir
    server.stop()
    (notes := tmp_path / "notes.txt").write_text("mine")
    output_of("backup", "-o", file, *where, *FEW_PARTITIONS)
    whole = file.read_bytes()

    assert "is no backup" in rapsheet("backup", "-o", notes, *where, *FEW_PARTITIONS).stderr
    assert "A site is there already" in rapsheet("restore", file, *where).stderr
    for data, cause in [
        (whole[:-5], "cut short"),
        (gzip.compress(gzip.decompress(whole)[:-20]), "cut short"),
        (b"REDIS0011", "snapshot of Redis"),
        (b"", "not a file that"),
        (gzip.compress(b"rapsheet-backup 2\n"), "later release"),
    ]:
        file.write_bytes(data)
        done = rapsheet("restore", file, "--data-dir", tmp_path / "new")
        assert done.exit_code and cause in done.stderr
    assert "no regular file" in rapsheet("restore", "/dev/null").stderr
    assert notes.read_text() == "mine" and not (tmp_path / "new").exists()
