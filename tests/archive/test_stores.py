"""Stores that are unfit for an archive, set up wrongly, or open to other users."""

import errno
import fcntl
import os

import pytest

from rapsheet.service.core.errors import StartupError
from rapsheet.service.log.archive import ArchiveUnavailable
from rapsheet.support.object_store import open_objects, sync_path
from tests.archive.faulty_s3 import FaultyS3
from tests.archive.scenes import append_all, archive_all, opened, simulated
from tests.archive.seaweed import ACCESS_KEY

URL = "s3://archive/games"


@pytest.fixture
def s3(stack, s3_at):
    server = stack.enter_context(FaultyS3())
    s3_at(server.server_port)
    return server


@pytest.fixture
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


async def start(redis, location):
    async with opened(redis.url, str(location)):
        pass


@pytest.mark.parametrize("bound", [False, True])
@pytest.mark.parametrize("habit", ["ignores", "refuses"])
async def test_an_s3_server_without_if_none_match_is_refused(redis, s3, habit, bound):
    if bound:
        await start(redis, URL)
    s3.if_none_match = habit

    with pytest.raises(StartupError, match=f"Cannot use the archive {URL}: .*If-None-Match"):
        await start(redis, URL)

    assert redis.client.hexists("rapsheet:meta", "archive_id") == bound


async def test_a_store_that_is_away_at_the_start_is_tried_when_it_is_back(redis, s3):
    await start(redis, URL)
    s3.away, s3.if_none_match = True, "ignores"

    async with opened(redis.url, URL) as store:
        assert store.archive.away
        s3.away = False
        with pytest.raises(ArchiveUnavailable) as caught:
            await store.archive.probe()
        s3.if_none_match = "honours"
        await store.archive.probe()

    assert "If-None-Match" in str(caught.value.cause)


@pytest.mark.parametrize("bound", [False, True])
async def test_a_folder_without_hard_links_is_refused(redis, folder, monkeypatch, bound):
    def link(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    if bound:
        await start(redis, folder)
    monkeypatch.setattr(os, "link", link)

    with pytest.raises(StartupError, match="no hard links"):
        await start(redis, folder)


def open_to_others(folder):
    return [path for path in (folder, *folder.rglob("*")) if path.stat().st_mode & 0o077]


async def test_a_folder_that_exists_becomes_private(redis, folder, usual_umask):
    folder.mkdir()

    async with opened(redis.url, str(folder)) as store:
        await append_all(store, simulated(1))
        await archive_all(store)

    assert list(folder.rglob("*.game.gz")) and not open_to_others(folder)


async def test_an_archive_that_others_could_read_becomes_private(redis, folder):
    await start(redis, folder)
    (folder / "games").mkdir()
    for path in (folder, *folder.iterdir()):
        path.chmod(0o755)

    await start(redis, folder)

    assert not open_to_others(folder)


async def test_other_files_in_the_folder_stay_readable(redis, folder, usual_umask):
    folder.mkdir()
    (folder / "notes.txt").touch()

    await start(redis, folder)

    assert open_to_others(folder) == [folder, folder / "notes.txt"]


def test_a_bucket_with_object_lock_takes_objects(s3):
    s3.object_lock = True

    open_objects(URL).create("a", b"data")

    assert open_objects(URL).get("a") == b"data"


@pytest.mark.parametrize("form", ["{}\n", " {} \r\n", '"{}"', "\ufeff{}"])
def test_variables_may_have_stray_spaces_and_quotes(s3, monkeypatch, form):
    monkeypatch.setenv("AWS_SESSION_TOKEN", "")
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.setenv(name, form.format(os.environ[name]))

    open_objects(URL).create("a", b"data")

    assert f"Credential={ACCESS_KEY}/" in s3.authorization and "/us-east-1/" in s3.authorization


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"AWS_ENDPOINT_URL": "127.0.0.1:1"}, "AWS_ENDPOINT_URL .* https://"),
        ({"AWS_ENDPOINT_URL_S3": "localhost"}, "AWS_ENDPOINT_URL_S3 .* https://"),
        ({"AWS_ENDPOINT_URL": "http://127.0.0.1:port"}, "AWS_ENDPOINT_URL .* https://"),
        ({"AWS_ENDPOINT_URL": "http://me:hunter2@127.0.0.1:1"}, "AWS_ENDPOINT_URL .* https://"),
        ({"AWS_ACCESS_KEY_ID": "hunter2\nmore"}, "AWS_ACCESS_KEY_ID has a line break"),
        ({"AWS_SESSION_TOKEN": "hunter2\x7f"}, "AWS_SESSION_TOKEN has a line break"),
        ({"AWS_REGION": "US East"}, "AWS_REGION is no region"),
        ({"SSL_CERT_FILE": os.devnull, "SSL_CERT_DIR": os.devnull}, "CA certificates"),
        ({}, "Connection refused"),
    ],
)
def test_a_mistake_in_the_set_up_is_named(monkeypatch, capfd, variables, cause):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)

    with pytest.raises(OSError, match=cause) as caught:
        open_objects(URL).get("a")

    assert "hunter2" not in str(caught.value) and not capfd.readouterr().err


def test_a_panic_of_the_library_is_an_error_like_any_other(monkeypatch):
    monkeypatch.setenv("AWS_ENDPOINT_URL", "http://127.0.0.1:1/<path>")

    with pytest.raises(OSError, match=r"AWS_\* variables"):
        open_objects(URL).get("a")


def test_the_drive_is_flushed_where_fsync_does_not_do_that(tmp_path, monkeypatch):
    commands = []
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda _, command: commands.append(command))

    sync_path(tmp_path)

    assert commands == [51]
