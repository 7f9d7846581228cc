"""Which files a dataset takes, and what it does to its folder."""

import errno
import gzip
import signal
import sys

import pytest

from rapsheet.client.audit.keys import TEST_KEY
from rapsheet.client.cli.dataset.csv_writer import CsvWriter
from rapsheet.domain.audit.archive_format import checksum_of, game_name, pack_game
from rapsheet.domain.audit.seal import sign
from rapsheet.domain.rules import Sight
from rapsheet.storage.v1.storage_pb2 import StoredEvent
from rapsheet.support.object_store import open_objects
from tests.audit.logs import KEY, PUBLIC_KEY, played
from tests.audit.test_commands import tampered, two_endings
from tests.audit.test_cores import workers_at_once
from tests.dataset.tables import duel, game_ids, log_of, resigned, saved
from tests.support.commands import rapsheet
from tests.support.processes import Process
from tests.support.waiting import eventually

ONE, TWO = resigned(duel("abc1")), resigned(duel("abc2"))


@pytest.fixture
def games(tmp_path):
    return saved(tmp_path / "games", one=ONE)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def dataset(out, *arguments, **named):
    return rapsheet("dataset", *arguments, "-o", out, "--format", "csv", **named)


def archive(location, log):
    """Stores a game as the archiver does."""
    events = [StoredEvent(public_bytes=r.public, hidden_parts=r.hidden) for r, *_ in log.entries]
    data = pack_game(events, sign(KEY, log.header.game_id, len(log), log[len(log)].record.hash))
    objects = open_objects(str(location))
    objects.prepare()
    objects.create(game_name(log.header.game_id, checksum_of(data)), data)


def test_a_game_counts_once_in_whatever_forms_it_comes(games, out, tmp_path):
    (games / "copy.jsonl.gz").write_bytes(gzip.compress(ONE.text().encode("utf-16")))
    (games / "one.jsonl.tlog-proof").write_text(ONE.proof())
    archive(tmp_path / "archive", ONE)
    archive(tmp_path / "archive", TWO)
    url, piped = (tmp_path / "archive").as_uri(), resigned(duel("abc3")).text()

    done = dataset(out, games, *games.iterdir(), url, "-", "-", typed=piped)

    assert (done.exit_code, game_ids(out)) == (0, ["abc1", "abc2", "abc3"])
    assert "Left out 2 files whose game is in another file too" in done.stderr
    assert "Games: 3." in done.stdout


def test_private_and_running_games_are_left_out_and_named(games, out):
    running = log_of(duel("abc3")).text(Sight(0))
    saved(games, secret=resigned(duel("abc2", private=True)), running=running)
    (games / "notes.txt").touch()

    done = dataset(out, games)

    assert (done.exit_code, game_ids(out)) == (0, ["abc1"])
    assert f"for lack of --private: {games / 'secret.jsonl'}" in done.stderr
    assert f"unfinished: {games / 'running.jsonl'}" in done.stderr
    assert "notes.txt" in done.stderr
    assert not any("abc2" in (text := path.read_text()) or "abc3" in text for path in out.iterdir())


def test_an_altered_export_adds_no_row_and_does_not_displace_a_sound_copy(games, out):
    saved(games, altered=tampered(ONE), other=TWO.text().replace('"resigned"', '"points"'))

    done = dataset(out, games)

    assert (done.exit_code, game_ids(out)) == (1, ["abc1"])
    assert done.stderr.count(".jsonl: DOES NOT HOLD") == 2
    assert "abc2" not in (out / "events.csv").read_text()


def test_neither_side_of_a_fork_is_taken(games, out):
    first, second, _ = two_endings()

    done = dataset(out, saved(games, first=first, second=second))

    assert (done.exit_code, game_ids(out)) == (1, ["abc1"])
    assert "second.jsonl: DOES NOT HOLD" in done.stderr
    assert f"another history in another file: {games / 'first.jsonl'}" in done.stderr


def test_only_a_trusted_key_counts_once_one_is_given(games, out):
    saved(games, two=TWO.text(key=TEST_KEY))

    done = dataset(out, games, "--public-key", PUBLIC_KEY.hex())

    assert (done.exit_code, game_ids(out)) == (1, ["abc1"])


def test_files_that_cannot_be_checked_are_named(games, out):
    def far_future(envelope, *_):
        envelope.unix_millis = 2**60

    late = TWO.forge(len(TWO) - 1, far_future).forge(len(TWO), far_future)

    done = dataset(out, saved(games, empty="", late=late), games / "missing.jsonl")

    assert (done.exit_code, game_ids(out)) == (2, ["abc1"])
    for name in "empty", "late", "missing":
        assert f"{name}.jsonl: cannot be verified" in done.stderr


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("missing.jsonl", "There is no game to write."),
        ("/dev/zero", "it has more than 67,108,864 bytes"),
        (".", "holds no file that ends in"),
        ("https://ann:hunter2@127.0.0.1/games", "give a folder, or s3://BUCKET/PREFIX"),
    ],
)
def test_without_a_game_nothing_is_written(tmp_path, out, source, says):
    done = dataset(out, source, cwd=tmp_path)

    assert (done.exit_code, [*tmp_path.iterdir()]) == (2, [])
    assert says in done.stderr and "hunter2" not in done.stderr


def test_a_missing_library_is_named(games, out, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    monkeypatch.delitem(sys.modules, "rapsheet.client.cli.dataset.parquet_writer", raising=False)

    done = rapsheet("dataset", games, "-o", out)

    assert (done.exit_code, out.exists()) == (2, False)
    assert "`pip install pyarrow`, or give --format csv" in done.stderr


def test_only_a_new_or_empty_folder_is_written_to(games, out):
    out.mkdir()
    (out / ".gitkeep").touch()
    assert dataset(".", games, cwd=out).exit_code == 0
    before = {path: path.read_bytes() for path in out.iterdir()}

    assert "is not empty" in dataset(out, saved(games, two=TWO)).stderr
    assert "is no folder" in dataset(out / "games.csv", games).stderr
    assert "not a URL" in dataset("s3://tables/new", games, cwd=out).stderr
    assert "Cannot write to" in dataset(out / "games.csv" / "below", games).stderr
    assert {path: path.read_bytes() for path in out.iterdir()} == before
    assert out / ".gitkeep" in before


@pytest.mark.parametrize("exists", [False, True])
def test_a_full_disk_leaves_nothing(games, out, tmp_path, monkeypatch, exists):
    def close(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(CsvWriter, "close", close)
    if exists:
        out.mkdir()
    before = set(tmp_path.rglob("*"))

    done = dataset(out, games)

    assert (done.exit_code, set(tmp_path.rglob("*"))) == (2, before)
    assert "No space left" in done.stderr


def test_files_that_appear_during_a_run_are_kept(games, out, monkeypatch):
    monkeypatch.setattr(CsvWriter, "close", lambda _: saved(out, mine="mine"))

    assert "is not empty" in dataset(out, games).stderr
    assert [path.name for path in out.iterdir()] == ["mine.jsonl"]


@pytest.mark.slow
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_leaves_nothing(games, out, tmp_path, ending):
    stalled = (
        "import time, rapsheet.client.cli.dataset.csv_writer as c\n"
        "c.CsvWriter.close = lambda _: [time.sleep(0.1) for _ in range(3000)]"
    )
    with Process("dataset", games, "-o", out, "--format", "csv", patch=stalled) as process:
        eventually(lambda: [*tmp_path.glob(".*/events.csv")])
        process.send_signal(ending)
        _, errors = process.communicate()

    assert (process.returncode, errors.strip(), [*tmp_path.iterdir()]) == (130, "", [games])


@pytest.mark.slow
def test_several_cores_write_what_one_does(games, tmp_path):
    saved(games, a=played("duel"), b=played("chase", seed=2), c=tampered(TWO), d=ONE)

    def outcome(out):
        done = dataset(out, games)
        return done.exit_code, done.stderr, {path.name: path.read_text() for path in out.iterdir()}

    alone = outcome(tmp_path / "alone")
    with workers_at_once():
        assert outcome(tmp_path / "spread") == alone
