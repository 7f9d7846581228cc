"""A server writes only to a Redis that keeps what it has acknowledged."""

import asyncio
import shlex

import pytest

from rapsheet.service.core.errors import StartupError
from tests.ops.embedded import embedded_replica, refusal
from tests.support.commands import rapsheet_process
from tests.support.waiting import eventually

LAX = {
    "appendonly": "no",
    "appendfsync": "everysec",
    "aof-load-truncated": "yes",
    "no-appendfsync-on-rewrite": "yes",
    "maxmemory-policy": "allkeys-lru",
}


async def refusal_at_start(url, **named):
    with pytest.raises(StartupError) as caught:
        async with embedded_replica(url, **named):
            pass
    return str(caught.value)


@pytest.mark.parametrize("setting", LAX)
async def test_each_setting_that_can_lose_a_write_is_refused_by_name(start_redis, setting):
    redis = start_redis(f"--{setting}", LAX[setting])

    message = await refusal_at_start(redis.url)

    assert [name for name in LAX if f" {name} " in message] == [setting]
    assert redis.client.dbsize() == 0


async def test_the_printed_command_mends_a_stock_redis(start_redis):
    redis = start_redis(*[word for name in list(LAX)[:3] for word in (f"--{name}", LAX[name])])

    done = rapsheet_process("serve", "--redis", redis.url, "--port", "0", "--http-port", "0")

    [line] = [line for line in done.stderr.splitlines() if line.startswith("  redis-cli")]
    assert done.exit_code == 1
    assert shlex.split(line)[1:5] == ["-h", "127.0.0.1", "-p", str(redis.port)]
    redis.client.execute_command(*shlex.split(line)[5:])
    async with embedded_replica(redis.url) as replica:
        assert await replica.can_play()


@pytest.mark.parametrize("options", [("--rename-command", "CONFIG", ""), ("--appendonly", "no")])
async def test_a_redis_that_may_lose_writes_is_served_only_if_asked_for(start_redis, options):
    redis = start_redis(*options)

    assert "--durability unchecked" in await refusal_at_start(redis.url)
    async with embedded_replica(redis.url, durability="unchecked") as replica:
        assert await replica.can_play()


async def test_a_redis_that_comes_back_less_durable_takes_no_write_until_it_is_mended(start_redis):
    redis = start_redis()
    async with embedded_replica(redis.url) as replica:
        game_id, tokens = await replica.start_game()
        move = await replica.next_move(game_id, tokens)
        redis.kill()
        redis.start("--appendfsync", "everysec")

        with refusal("STORE_UNAVAILABLE"):
            await replica.call(**move)
        assert await replica.events_after(move) == []

        redis.client.config_set("appendfsync", "always")
        [node] = replica.backend.database.primaries
        await asyncio.to_thread(eventually, lambda: not node.pause)
        assert (await replica.call(**move)).events


@pytest.mark.parametrize("restarted", [False, True])
async def test_an_emptied_redis_takes_no_more_writes_and_denies_no_player(start_redis, restarted):
    redis = start_redis()
    async with embedded_replica(redis.url) as replica:
        game_id, tokens = await replica.start_game()
        redis.client.flushall()
        if restarted:
            redis.kill()
            redis.start()
        else:
            with refusal("STORE_UNAVAILABLE"):
                await replica.game(game_id)

        with refusal("STORE_UNAVAILABLE"):
            await replica.guest()
        with refusal("STORE_UNAVAILABLE"):
            await (await replica.restarted()).game(game_id, tokens[0])
        assert redis.client.dbsize() == 0
        await replica.backend.monitor.check()
        assert not replica.gateway.ready
