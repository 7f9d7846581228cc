"""An archive on a real S3 server, which these tests share."""

import pytest

from rapsheet.client.local import ServerFailed
from rapsheet.domain.audit.archive_format import game_name
from rapsheet.service.log.archive import ArchiveDamaged
from rapsheet.support.object_store import open_objects
from tests.archive.same_answers import check_archiving_changes_no_answer
from tests.archive.scenes import (
    Played,
    append_all,
    archive_all,
    await_archived,
    is_archived,
    opened,
    simulated,
)
from tests.archive.seaweed import s3_server
from tests.dataset.tables import game_ids
from tests.support.api import refused
from tests.support.commands import rapsheet
from tests.support.observing import metric
from tests.support.site import KEYS
from tests.support.topologies import redis_cluster
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def s3(tmp_path_factory):
    with s3_server(tmp_path_factory.mktemp("s3")) as server:
        yield server


@pytest.fixture
def url(s3, s3_at):
    s3_at(s3.port)
    return s3.new_url()


def test_archiving_changes_no_answer_on_a_cluster(start_process, connect, stack, url):
    cluster = stack.enter_context(redis_cluster())

    check_archiving_changes_no_answer(start_process, connect, cluster.nodes[0].url, url)


def test_an_object_is_never_overwritten(url):
    objects = open_objects(url)

    objects.create("games/a/b", b"first")
    objects.create("games/a/b", b"second")

    assert (objects.get("games/a/b"), objects.get("games/a/c")) == (b"first", None)
    assert objects.names("games") == ["games/a/b"]


async def test_a_missing_object_is_named(redis, url):
    async with opened(redis.url, url) as store:
        game_id = await append_all(store, simulated(1))
        await archive_all(store)
        objects = open_objects(url)
        [name] = objects.names("games")
        objects._store.delete(name)

        with pytest.raises(ArchiveDamaged) as caught:
            await store.events.read(game_id, 1, 1)

    assert caught.value.cause == f"the archive's object {name} is missing"


async def test_a_dataset_is_made_from_the_bucket(redis, url, tmp_path):
    def dataset():
        return rapsheet("dataset", f"{url}/", "-o", tmp_path / "out", "--format", "csv")

    assert "holds no archived game" in dataset().stderr
    async with opened(redis.url, url) as store:
        archived = [await append_all(store, simulated(seed)) for seed in (1, 2)]
        await archive_all(store)
    objects = open_objects(url)
    misnamed = game_name("abcd", "0" * 64)
    objects.create(misnamed, objects.get(objects.names("games")[0]))

    done = dataset()

    assert (done.exit_code, game_ids(tmp_path / "out")) == (2, sorted(archived))
    assert f"{misnamed}: cannot be verified: it holds the game" in done.stderr


def test_play_goes_on_while_the_server_hangs(start_process, connect, redis, s3, url):
    server = start_process("--redis", redis.url, *KEYS, "--archive", url, "--archive-after", "0")
    api = connect(server)
    old = Played(api)
    await_archived(redis.client, old.id)

    with s3.frozen():
        new = Played(api)
        assert len(api.ListGames(freshness_tokens=[new.last.freshness_token]).games) == 2
        with refused("UNAVAILABLE", "ARCHIVE_UNAVAILABLE"):
            api.game(old.id)
        assert metric(server, "rapsheet_archive_unavailable") == 1
        assert not is_archived(redis.client, new.id)

    await_archived(redis.client, new.id)
    assert api.game(old.id).head_hash == old.last.game.head_hash
    eventually(lambda: metric(server, "rapsheet_archive_unavailable") == 0)
    assert rapsheet("verify", "--archive", url, old.id, new.id).exit_code == 0


def test_a_wrong_secret_is_named_at_the_start_and_binds_nothing(start_process, redis, url):
    with pytest.raises(ServerFailed, match=f"Cannot use the archive {url}: .*403") as caught:
        start_process(
            "--redis", redis.url, "--archive", url, env={"AWS_SECRET_ACCESS_KEY": "hunter2"}
        )

    assert "hunter2" not in str(caught.value) and "Traceback" not in str(caught.value)
    assert redis.client.hget("rapsheet:meta", "format") == b"1"


def test_an_empty_redis_gets_its_games_back_from_the_archive(start_process, connect, redis, url):
    options = "--redis", redis.url, "--archive", url, "--archive-after", "0", *KEYS
    game = Played(connect(server := start_process(*options)))
    await_archived(redis.client, game.id)
    server.stop()
    redis.client.flushall()

    api = connect(start_process(*options))

    assert api.game(game.id).result.reason == "resigned"
    assert api.guest().GetPlayer()
