"""A watcher hears of another replica's move by pub/sub, without waiting for a poll."""

import asyncio
from contextlib import aclosing

from rapsheet.service.core.jobs import run_once, running
from tests.ops.embedded import embedded_replica


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)


async def test_a_hint_alone_wakes_a_watcher_also_after_a_lost_connection(url):
    async with embedded_replica(url) as mover, embedded_replica(url) as other:
        hints = other.backend.hints
        hints.job.spawn(hints.job.run())
        game_id, tokens = await mover.start_game()
        async with aclosing(other.stream("WatchGame", game_id=game_id)) as watch:
            await anext(watch)
            for _ in range(2):
                await until(lambda: game_id in hints.subscribed)
                answer = await mover.call(**await mover.next_move(game_id, tokens))
                async with asyncio.timeout(60):
                    assert (await anext(watch)).events == answer.events
                await mover.backend.database.on_primaries("CLIENT", "KILL", "TYPE", "pubsub")
                await until(lambda: game_id not in hints.subscribed)
            await until(lambda: game_id in hints.subscribed)

        async with asyncio.timeout(60):
            while any(await mover.backend.database.on_primaries("PUBSUB", "SHARDCHANNELS")):
                await asyncio.sleep(0.01)
        await hints.job.stop()


async def test_a_move_without_a_hint_is_found_by_the_poll(start_redis):
    url = start_redis().url
    async with embedded_replica(url) as mover, embedded_replica(url) as other:
        game_id, tokens = await mover.start_game()
        await run_once(*other.backend.follower.polls)
        watch = other.stream("WatchGame", game_id=game_id)
        async with running(*other.backend.follower.polls), aclosing(watch):
            await anext(watch)

            answer = await mover.call(**await mover.next_move(game_id, tokens))

            async with asyncio.timeout(60):
                assert (await anext(watch)).events == answer.events


async def test_leaving_a_game_and_coming_straight_back_keeps_the_connection(start_redis):
    async with embedded_replica(start_redis().url) as replica:
        hints, database = replica.backend.hints, replica.backend.database
        hints.job.spawn(hints.job.run())
        hints.subscribe("first")
        await until(lambda: "first" in hints.subscribed)
        [before] = await database.on_primaries("CLIENT", "LIST", "TYPE", "pubsub")

        for step in hints.subscribe, hints.unsubscribe, hints.subscribe:
            step("again")
        hints.subscribe("last")
        await until(lambda: hints.subscribed == {"first", "again", "last"})

        [after] = await database.on_primaries("CLIENT", "LIST", "TYPE", "pubsub")
        assert after.split()[0] == before.split()[0]  # the connection's id
        await hints.job.stop()
