"""The store under faults, on Redis 7 and 8."""

import asyncio
import types
from itertools import count

import pytest
from structlog.testing import capture_logs

from rapsheet.service.core.jobs import run_once
from tests.ops.embedded import embedded_replica, refusal
from tests.support.proxy import Proxy
from tests.support.waiting import eventually


@pytest.fixture
def redis(start_redis, redis_program):
    return start_redis(program=redis_program)


@pytest.fixture
def follower(start_redis, redis_program, redis):
    follower = start_redis(program=redis_program)
    follower.follow(redis.port)
    redis.await_replicas()
    return follower


@pytest.fixture
async def replica(redis):
    async with embedded_replica(redis.url) as replica:
        yield replica


async def test_a_move_whose_reply_is_lost_is_stored_once(redis):
    with Proxy(redis.port) as proxy:
        async with embedded_replica(proxy.url) as replica:
            move = await replica.next_move(*await replica.start_game())
            proxy.drop_next_reply()
            with refusal("STORE_UNAVAILABLE"):
                await replica.call(**move)
            stored = await (await replica.restarted()).events_after(move)

            answer = await replica.call(**move)

            assert stored
            assert list(answer.events) == stored == await replica.events_after(move)


async def test_two_replicas_cannot_both_write_one_version(replica):
    game, other = await replica.start_game(), await replica.restarted()
    first, second = await replica.next_move(*game), await other.next_move(*game)

    won, lost = await asyncio.gather(
        replica.call(**first), other.call(**second), return_exceptions=True
    )

    assert lost.reason == "STALE_VERSION"
    assert list(won.events) == await other.events_after(first)


@types.coroutine
def cancelled_at(nth, coroutine):
    """Runs the coroutine, and cancels its task when it suspends for the nth time."""
    thrown = None
    for suspension in count():
        try:
            awaited = coroutine.throw(thrown) if thrown else coroutine.send(None)
        except StopIteration as finished:
            return finished.value
        if suspension == nth:
            asyncio.current_task().cancel()
        try:
            thrown = yield awaited
        except asyncio.CancelledError as error:
            thrown = error


async def survives_cancelling(nth, call):
    async def run():
        await cancelled_at(nth, call)

    task = asyncio.create_task(run())
    await asyncio.wait([task])
    return not task.cancelled() and task.result() is None


async def test_a_move_cancelled_at_any_await_is_stored_once_when_sent_again(redis, replica):
    game, was_stored = await replica.start_game(), []
    for nth in count():
        move, cold = await replica.next_move(*game), await replica.restarted()
        redis.client.script_flush()  # for one more await, between EVALSHA and EVAL
        if await survives_cancelling(nth, cold.call(**move)):
            break
        was_stored.append(bool(await replica.events_after(move)))

        answer = await cold.call(**move)

        assert list(answer.events) == await replica.events_after(move)
        assert await cold.game(game[0]) == await (await replica.restarted()).game(game[0])
    assert set(was_stored) == {False, True}


async def test_a_creation_cancelled_at_any_await_makes_one_game_when_sent_again(redis, replica):
    host = await replica.guest()
    for nth in count():
        terms = {"command_id": str(nth), "game_type": "chase", "seat_count": 2}
        survived = await survives_cancelling(nth, replica.call("CreateGame", host, **terms))

        assert (await replica.call("CreateGame", host, **terms)).game.version == 1
        assert len(redis.client.keys("*:game:*")) == nth + 1
        if survived:
            break
    assert nth >= 3


async def test_flushed_scripts_are_loaded_again_unnoticed(redis, replica):
    moves = [await replica.next_move(*await replica.start_game()) for _ in range(4)]
    redis.client.script_flush()

    answers = await asyncio.gather(*[replica.call(**move) for move in moves])

    for move, answer in zip(moves, answers, strict=True):
        assert list(answer.events) == await replica.events_after(move)


async def test_a_full_redis_refuses_moves_whole_and_still_answers_repeats(redis, replica):
    game = await replica.start_game()
    stored = await replica.next_move(*game)
    answer = await replica.call(**stored)
    move = await replica.next_move(*game)
    redis.client.config_set("maxmemory", 1)

    with refusal("STORE_FULL"):
        await replica.call(**move)
    assert await replica.events_after(move) == []
    async with embedded_replica(redis.url) as started_while_full:
        for each in (replica, started_while_full):
            assert (await each.call(**stored)).events == answer.events

    redis.client.config_set("maxmemory", 0)
    assert list((await replica.call(**move)).events) == await replica.events_after(move)


async def test_above_the_watermark_running_games_finish_and_no_new_ones_begin(redis):
    async with embedded_replica(redis.url, memory_watermark=0.1) as replica:
        game_id, tokens = await replica.start_game()
        terms = {"game_type": "duel", "seat_count": 2}
        redis.client.config_set("maxmemory", redis.client.info("memory")["used_memory"] * 5)
        await replica.backend.monitor.check()

        with refusal("STORE_NEARLY_FULL"):
            await replica.call("CreateGame", tokens[0], command_id="another", **terms)
        repeat = await replica.call("CreateGame", tokens[0], command_id="new", **terms)
        assert repeat.game.id == game_id
        for _ in range(5000):
            answer = await replica.call(**await replica.next_move(game_id, tokens))
            if answer.game.HasField("result"):
                break
        assert answer.game.HasField("result")

        redis.client.config_set("maxmemory", 0)
        await replica.backend.monitor.check()
        await replica.call("CreateGame", tokens[0], command_id="another", **terms)


async def test_neither_a_move_nor_its_repeat_is_acknowledged_before_a_replica_has_it(
    redis, follower
):
    async with (
        embedded_replica(redis.url, wait_replicas=1) as patient,
        embedded_replica(redis.url, wait_replicas=1, redis_timeout=1) as replica,
        # Its connection has written nothing, and there Redis 8 answers a bare WAIT with success.
        embedded_replica(redis.url, wait_replicas=1, redis_timeout=1) as other,
    ):
        game_id, tokens = await patient.start_game()
        move = await patient.next_move(game_id, tokens)
        with follower.frozen():
            for each in (replica, other):
                with refusal("STORE_UNAVAILABLE"):
                    await each.call(**move)
            assert await patient.events_after(move), "the primary has it, and reads go on"

        answer = await patient.call(**move)

        assert (
            follower.client.xlen(patient.backend.database.keys.game(game_id)) == answer.game.version
        )


async def test_connections_that_redis_closed_while_idle_cost_no_write(redis, follower):
    async with embedded_replica(redis.url, wait_replicas=1) as replica:
        move = await replica.next_move(*await replica.start_game())

        assert redis.client.client_kill_filter(_type="normal") == 2
        await asyncio.sleep(0.01)  # a turn of the loop, in which the hang-up arrives

        assert (await replica.call(**move)).events


async def test_the_topology_is_still_followed_after_an_unexpected_error(replica):
    asked = asyncio.Semaphore(0)

    async def refresh(_):
        asked.release()
        raise ValueError("an answer of an unknown form")

    replica.backend.database.topology.refresh = refresh

    async with asyncio.timeout(60):
        await asked.acquire()
        await asked.acquire()
    assert await replica.can_play()


async def test_a_cached_game_is_not_built_on_once_redis_has_another_history(redis, follower):
    async with embedded_replica(redis.url, wait_replicas=0) as stale:
        game_id, tokens = await stale.start_game()
        redis.await_replicas()
        follower.client.replicaof("NO", "ONE")
        lost = await stale.next_move(game_id, tokens)
        version = (await stale.call(**lost)).game.version
        built_on_lost = await stale.next_move(game_id, tokens)
        async with embedded_replica(follower.url) as promoted:
            await promoted.call(**lost | {"command_id": "the same move at another time"})
            assert (await promoted.game(game_id)).version == version
        redis.follow(follower.port)
        redis.client.replicaof("NO", "ONE")

        with refusal("HISTORY_DIVERGED"):
            await stale.call(**built_on_lost)

        assert await stale.events_after(built_on_lost) == []


async def test_a_bots_turn_that_meets_a_full_redis_raises_no_alarm_and_is_played_later(redis):
    async with embedded_replica(redis.url, bot_delay=0.2) as replica:
        host, terms = await replica.guest(), {"game_type": "duel", "seat_count": 2}
        game_id = (await replica.call("CreateGame", host, command_id="new", **terms)).game.id
        for seat in "01":
            await replica.call("AddBot", host, command_id=seat, game_id=game_id, bot="random")
        redis.client.config_set("maxmemory", 1)

        with capture_logs() as logged:
            await asyncio.to_thread(
                eventually, lambda: redis.client.info("errorstats").get("errorstat_OOM")
            )
            stuck = await replica.game(game_id)  # which waits for the game's lock
        redis.client.config_set("maxmemory", 0)

        assert logged == []
        async with asyncio.timeout(60):
            while (await replica.game(game_id)).version == stuck.version:
                await run_once(*replica.backend.scheduler.jobs)


async def test_hints_resume_as_soon_as_a_full_redis_has_room(redis, replica):
    hints, game_id = replica.backend.hints, "0" * 20
    redis.client.config_set("maxmemory", 1)
    hints.subscribe(game_id)
    hints.job.spawn(hints.job.run())

    def was_tried():
        return "cmdstat_ssubscribe" in redis.client.info("commandstats")

    await asyncio.to_thread(eventually, was_tried)
    redis.client.config_set("maxmemory", 0)

    await asyncio.to_thread(eventually, lambda: game_id in hints.subscribed)
    await hints.job.stop()
