"""The job runner, and the follower that serves the jobs that read the feeds."""

import asyncio
from pathlib import Path

import pytest
from redis.exceptions import ConnectionError
from structlog.testing import capture_logs

from rapsheet.service.core import jobs
from rapsheet.service.core.errors import StoreUnavailable
from rapsheet.service.core.jobs import JOB_FAILURES, Job, run_once, running
from rapsheet.service.log.feeds import Cursor
from rapsheet.service.redis.leases import Lease
from tests.ops.embedded import embedded_replica
from tests.service import counting_job
from tests.support.waiting import eventually

NEVER = 10**9  # seconds


@pytest.fixture
def redis(start_redis):
    return start_redis()


@pytest.fixture
async def replica(redis):
    async with embedded_replica(redis.url, partitions=1) as replica:
        yield replica


async def finish_game(replica):
    game_id, tokens = await replica.start_game()
    await replica.call("Resign", tokens[0], game_id=game_id, command_id="end")


@pytest.mark.parametrize(
    ("errors", "logged", "counted"),
    [
        ([ValueError("a"), ValueError("a"), SystemExit("b")], ["a", "b"], 3),
        ([StoreUnavailable(ConnectionError("down"))] * 3, [], 0),
    ],
    ids=["failures", "an outage"],
)
async def test_a_failing_step_is_tried_again_and_each_cause_is_logged_once(
    monkeypatch, request, errors, logged, counted
):
    monkeypatch.setattr(jobs, "FIRST_BACK_OFF_SECONDS", 0.001)
    left, done, name = list(errors), asyncio.Event(), request.node.name

    async def step():
        if left:
            raise left.pop(0)
        done.set()

    with capture_logs() as lines:
        async with running(Job(name, step, 0.001)):
            await done.wait()

    assert [line["cause"] for line in lines if line.get("job") == name] == logged
    assert JOB_FAILURES.labels(name)._value.get() == counted


async def test_a_job_goes_on_while_more_is_waiting_or_when_woken_and_stops_its_tasks():
    answers, steps = [True, True, False, False], asyncio.Semaphore(0)

    async def step():
        steps.release()
        return answers.pop(0)

    async with running(job := Job("test", step, NEVER)):
        for _ in range(3):
            await steps.acquire()
        assert answers == [False]
        job.wake()
        await steps.acquire()
        task = job.spawn(asyncio.sleep(NEVER))

    assert (answers, task.cancelled()) == ([], True)


async def test_a_lease_is_renewed_while_it_is_held_and_then_released(redis, replica):
    one, other = (Lease(replica.backend.database, "lease", 2) for _ in range(2))

    async with one.held():
        first = redis.client.pexpiretime("rapsheet:lease")
        await asyncio.to_thread(
            eventually, lambda: redis.client.pexpiretime("rapsheet:lease") > first
        )
        assert not await other.take()

    assert await other.take()


async def test_a_new_job_that_follows_the_feeds_is_short_and_survives_a_rollback(redis, replica):
    backend, key = replica.backend, replica.backend.database.keys.within(0, "endings")
    counting = counting_job.counting_jobs(backend.database, backend.follower)

    async def counts(games):
        await asyncio.to_thread(eventually, lambda: redis.client.hget(key, "count") == games)

    async with running(*backend.follower.polls, *counting):
        for _ in range(2):
            await finish_game(replica)
        await counts(b"2")
        redis.client.delete(backend.database.keys.feed(0))
        await finish_game(replica)
        await counts(b"1")

    assert len(Path(counting_job.__file__).read_text().splitlines()) < 30


async def test_the_follower_serves_no_remembered_commit_that_redis_has_lost(redis, replica):
    follower, feed = replica.backend.follower, replica.backend.database.keys.feed(0)
    await run_once(*follower.polls)
    await finish_game(replica)
    kept, copy = await follower.feeds.read(0, Cursor(), 100), redis.client.dump(feed)
    await finish_game(replica)
    await run_once(*follower.polls)
    assert len((await follower.read(0, Cursor(), 100)).entries) == 2 * len(kept)

    redis.client.restore(feed, 0, copy, replace=True)

    assert (await follower.read(0, Cursor(), 100)).entries == kept
    assert (await follower.read(0, follower.heads[0], 100)).rewound
