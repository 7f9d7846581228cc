"""The archiver is killed, raced, rolled back and given damaged data. No game is ever lost."""

import asyncio
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from rapsheet.domain.audit.verify import Status
from rapsheet.domain.table.decide import decide
from rapsheet.domain.table.state import SERVER
from rapsheet.service.archive.command import read_status
from rapsheet.service.archive.restore import Restorer, find_archived_games
from rapsheet.service.core.jobs import run_once
from rapsheet.service.games.audit import Audit
from rapsheet.service.log.archive import ArchiveUnavailable
from rapsheet.service.log.event_store import NO_IDEMPOTENCY_KEY
from rapsheet.service.log.feeds import Cursor, FeedDiverged
from rapsheet.service.recovery.reindex import reindex
from rapsheet.support.plugins import installed_games
from rapsheet.v1.table_pb2 import Void
from tests.archive.scenes import (
    FAR_FUTURE,
    SEALER,
    Played,
    append_all,
    archive_all,
    everything,
    is_archived,
    opened,
    simulated,
)
from tests.support.site import KEYS
from tests.support.sweeps import slow


@pytest.fixture
async def store(redis, folder):
    async with opened(redis.url, folder) as store:
        yield store


@pytest.fixture
def killed_at(redis, folder, stack):
    """Runs an archiver that is killed before that step. False if it finished sooner."""
    command = sys.executable, "-m", "tests.archive.dying_archiver", redis.url, folder
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    dying = stack.enter_context(subprocess.Popen(command, cwd=Path(__file__).parents[2], **pipes))

    def run(step):
        print(step, file=dying.stdin, flush=True)
        exit_code = int(dying.stdout.readline())
        assert exit_code in (0, -signal.SIGKILL)
        return exit_code != 0

    return run


def snapshot(redis):
    """Returns a function that rolls Redis back to now."""
    saved = {key: redis.client.dump(key) for key in redis.client.scan_iter()}

    def roll_back():
        with redis.client.pipeline() as together:
            together.flushall()
            for key, value in saved.items():
                together.restore(key, 0, value)
            together.execute()

    return roll_back


def voided(commits):
    return [*commits, decide(commits[-1].after, SERVER, Void(), commits[-1].after.time)]


def after_first_write(store, monkeypatch, action):
    """Runs `action` between the archiver's first copy and its deletion from Redis."""
    write = store.archive.write

    async def write_then_act(*arguments):
        await write(*arguments)
        monkeypatch.setattr(store.archive, "write", write)
        await action()

    monkeypatch.setattr(store.archive, "write", write_then_act)


@pytest.mark.parametrize("stride", [9, slow(1)])
async def test_an_archiver_killed_at_any_step_loses_nothing(redis, folder, killed_at, stride):
    async with opened(redis.url, "") as store:
        logs = simulated(1)[:5], voided(simulated(2)[:9]), voided(simulated(3)[:4])
        ids = [await append_all(store, commits) for commits in logs]
        expected = await everything(store, ids)
    roll_back, moved = snapshot(redis), set()

    for step in range(1, 300, stride):
        roll_back()
        shutil.rmtree(folder, ignore_errors=True)
        killed = killed_at(step)
        moved.add(sum(is_archived(redis.client, game_id) for game_id in ids))

        async with opened(redis.url, folder) as store:
            assert await everything(store, ids) == expected, step
            await archive_all(store)
            assert await everything(store, ids) == expected, step
            status = await read_status(store)
        assert (status.archived_games, status.waiting_games, status.commits_in_redis) == (2, 0, 0)
        assert len(list(folder.glob("*/*/*.gz"))) == 3, step
        if not killed:
            break

    assert not killed and step > 40 and moved >= ({0, 1, 2} if stride == 1 else {0, 2})


@pytest.mark.slow
def test_play_goes_on_while_archivers_are_killed(start_server, connect, redis, folder, killed_at):
    options = "--redis", redis.url, "--partitions", "1", "--archive", folder, "--no-archiver"
    api = connect(start_server(*options, *KEYS))
    running, games = Played(api, moves=0, finish=False), []

    for step in range(10, 600, 6):
        games.append(Played(api, moves=0))
        killed = killed_at(step)
        running.move(step % 3 == 0)
        assert [api.game(game.id).head_hash for game in games] == [
            game.last.game.head_hash for game in games
        ]
        if not killed:
            break

    assert len(games) > 5 and all(is_archived(redis.client, game.id) for game in games)
    listed = api.ListGames(page_size=100, freshness_tokens=[games[-1].last.freshness_token])
    assert len(listed.games) == len(games) + 1


async def test_several_archivers_move_each_game_once_while_it_is_read(store, redis, folder):
    ids = [await append_all(store, simulated(seed)) for seed in range(14)]
    expected = await everything(store, ids)
    archivers = [store.new_archiver(SEALER) for _ in range(3)]

    racing = asyncio.gather(*[archiver.catch_up(FAR_FUTURE) for archiver in archivers])
    while not racing.done():
        assert await everything(store, ids) == expected
    await racing

    assert sum(archiver.games.moved for archiver in archivers) == len(ids)
    assert await everything(store, ids) == expected
    assert (await read_status(store)).left_behind == []
    assert redis.client.xlen(store.database.keys.feed(0)) == 1 < len(list(folder.glob("feeds/0/*")))


async def test_every_cursor_stays_good_and_a_false_one_is_noticed(store):
    for seed in range(3):
        await append_all(store, voided(simulated(seed)[:4]))
        await archive_all(store)
        await append_all(store, simulated(seed + 3)[:3])
    entries = await store.feeds.read(0, Cursor(), 100)
    cursors = [Cursor(), *[entry.cursor for entry in entries]]
    assert [cursor.position for cursor in cursors] == list(range(25))

    for start, cursor in enumerate(cursors):
        for count in (1, 5, 100):
            assert await store.feeds.read(0, cursor, count) == entries[start : start + count]
        if start:
            with pytest.raises(FeedDiverged):
                await store.feeds.read(0, cursor._replace(digest=b"0" * 16), 1)


async def test_a_stale_or_repeated_append_finds_the_marker(store):
    commits = voided(simulated(1)[:5])
    await append_all(store, commits)
    await archive_all(store)

    for commit in (commits[0], commits[3]):
        assert await store.events.append(commit, NO_IDEMPOTENCY_KEY) is None
    assert (await store.feeds.head(0)).position == len(commits)


@pytest.mark.parametrize("then", [simulated(1)[5:9], voided(simulated(1)[:6])[5:]])
async def test_a_game_that_was_rolled_back_under_the_archiver_keeps_its_new_history(
    store, redis, monkeypatch, then
):
    game_id = await append_all(store, simulated(1)[:5])
    roll_back = snapshot(redis)
    await append_all(store, voided(simulated(1)[:5])[5:])

    async def go_another_way():
        roll_back()
        await append_all(store, then)

    after_first_write(store, monkeypatch, go_another_way)
    await archive_all(store)

    [log], [feed] = await everything(store, [game_id])
    assert log[-1][0] == then[-1].after.head_hash
    assert feed[-1].pointer.last_version == then[-1].after.version
    assert is_archived(redis.client, game_id) == then[-1].after.finished


async def test_a_feed_that_was_rolled_back_under_the_archiver_is_not_trimmed(
    store, redis, monkeypatch
):
    roll_back = snapshot(redis)
    await append_all(store, simulated(1)[:5])

    async def go_another_way():
        roll_back()
        await append_all(store, simulated(2)[:5])

    after_first_write(store, monkeypatch, go_another_way)
    await store.feeds.archive_segment(0, 5)

    assert await store.feeds.archived_up_to(0) == Cursor()
    assert redis.client.xlen(store.database.keys.feed(0)) == 5


async def test_a_game_that_ended_twice_is_restored_with_its_later_ending(store, redis, folder):
    empty = snapshot(redis)
    for length in (9, 5):
        empty()
        game_id = await append_all(store, voided(simulated(1)[:length]))
        await archive_all(store)
    [(_, checksums)] = (await find_archived_games(store.archive)).items()
    restorer = Restorer(
        store.events, store.archive, installed_games(), [SEALER.public_key().public_bytes_raw()]
    )

    empty()
    await append_all(store, simulated(1)[:12])
    await restorer.restore(game_id, checksums)
    assert len(checksums) == 2 and "void it" in restorer.failures[game_id]

    empty()
    await append_all(store, simulated(1)[:3])
    await restorer.restore(game_id, checksums)
    [log], _ = await everything(store, [game_id])
    assert log[-1][0] == voided(simulated(1)[:9])[-1].after.head_hash


async def test_nothing_leaves_redis_for_the_folder_under_a_lost_mount(store, redis, folder):
    game_id = await append_all(store, voided(simulated(1)[:5]))
    folder.rename(folder.with_name("away"))
    folder.mkdir()

    with pytest.raises(ArchiveUnavailable):
        await archive_all(store)

    assert not is_archived(redis.client, game_id)


async def test_what_cannot_be_archived_stays_and_holds_up_no_other(store, redis, folder):
    broken, blocked, whole = [await append_all(store, voided(simulated(n)[:5])) for n in range(3)]
    roll_back = snapshot(redis)
    await archive_all(store)
    roll_back()
    redis.client.xdel(store.database.keys.game(broken), "3-0")
    [path] = folder.glob(f"games/*/{blocked}.*")
    path.write_bytes(b"torn")

    await archive_all(store)

    assert (await read_status(store)).left_behind == sorted([broken, blocked])
    assert [is_archived(redis.client, id) for id in (broken, blocked, whole)] == [
        False,
        False,
        True,
    ]
    assert path.read_bytes() == b"torn"
    path.unlink()
    await archive_all(store)
    assert (await read_status(store)).left_behind == [broken]


async def test_audit_names_a_game_whose_marker_is_garbled(store, redis):
    game_id = await append_all(store, voided(simulated(1)[:5]))
    await archive_all(store)
    redis.client.set(store.database.keys.game(game_id), "../../ids")
    audit = Audit(store.events, store.feeds)

    await audit.check(await audit.find_games(), lambda *_: None)

    assert [(each.status, each.game_id) for each in audit.findings] == [(Status.FAILS, game_id)]


async def test_a_lost_feed_is_reported_and_reindex_mends_it(store, redis):
    ids = [await append_all(store, simulated(seed)) for seed in range(13)]
    await archive_all(store)
    redis.client.delete(store.database.keys.feed(0))
    ids.append(await append_all(store, simulated(13)))
    archiver = store.new_archiver(SEALER)
    assert "rapsheet reindex" in (await archiver.catch_up(FAR_FUTURE))[0]

    assert await reindex(store, 0) == len(ids)

    assert redis.client.xlen(store.database.keys.feed(0)) == 1 + len(simulated(13))
    assert (await archiver.catch_up(FAR_FUTURE), archiver.games.moved) == ({}, 1)
    _, [feed] = await everything(store, [])
    assert len(feed) == sum(len(simulated(seed)) for seed in range(14))


async def test_a_poller_that_fell_behind_needs_no_archive(store, folder):
    await run_once(*store.follower.polls)
    await append_all(store, voided(simulated(1)[:5]))
    await archive_all(store)
    shutil.rmtree(folder)

    await run_once(*store.follower.polls)

    assert store.follower.heads == await store.feeds.heads()
    assert not store.archive.away
