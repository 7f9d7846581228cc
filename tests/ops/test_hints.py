"""A watcher hears of another replica's move by pub/sub, without waiting for a poll."""

import asyncio
from contextlib import aclosing

import pytest

from rapsheet.service.redis import hints as commit_hints
from tests.ops.embedded import embedded_replica


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)


async def test_a_hint_alone_wakes_a_watcher_also_after_a_lost_connection(url, monkeypatch):
    monkeypatch.setattr(commit_hints, "BURST_MILLIS", 0)
    async with embedded_replica(url) as mover, embedded_replica(url) as other:
        hints = other.store.hints
        listening = asyncio.create_task(hints.run(other.backend.watchers.on_hint))
        game_id, tokens = await mover.start_game()
        async with aclosing(other.stream("WatchGame", game_id=game_id)) as watch:
            await anext(watch)
            for _ in range(2):
                await until(lambda: game_id in hints.subscribed)
                answer = await mover.call(**await mover.next_move(game_id, tokens))
                async with asyncio.timeout(60):
                    assert (await anext(watch)).events == answer.events
                await mover.store.database.on_primaries("CLIENT", "KILL", "TYPE", "pubsub")
                await until(lambda: game_id not in hints.subscribed)
            await until(lambda: game_id in hints.subscribed)

        async with asyncio.timeout(60):
            while any(await mover.store.database.on_primaries("PUBSUB", "SHARDCHANNELS")):
                await asyncio.sleep(0.01)
        listening.cancel()
        await asyncio.wait([listening])


async def test_a_burst_of_moves_has_a_hint_only_at_the_end_of_each_turn(start_redis, monkeypatch):
    monkeypatch.setattr(commit_hints, "BURST_MILLIS", 600_000)
    url, hinted, ends = start_redis().url, [], []
    async with embedded_replica(url) as mover, embedded_replica(url) as other:
        hints = other.store.hints
        listening = asyncio.create_task(hints.run(lambda _, version: hinted.append(version)))
        game_id, tokens = await mover.start_game()
        hints.subscribe(game_id)
        await until(lambda: game_id in hints.subscribed)

        while len(ends) < 3:
            game = (await mover.call(**await mover.next_move(game_id, tokens))).game
            if game.waiting_for != [game.your_seat]:
                ends.append(game.version)
        await mover.call("Resign", tokens[0], command_id="resign", game_id=game_id)
        ends.append((await mover.game(game_id)).version)

        await until(lambda: ends[-1] in hinted)
        assert hinted == ends
        listening.cancel()
        await asyncio.wait([listening])


@pytest.mark.parametrize("subscribed", [False, True])
async def test_a_move_without_a_hint_is_found_by_the_poll(start_redis, monkeypatch, subscribed):
    monkeypatch.setattr(commit_hints.CommitHints, "hint", lambda *_: b"")
    url = start_redis().url
    async with embedded_replica(url) as mover, embedded_replica(url) as other:
        game_id, tokens = await mover.start_game()
        await other.backend.feed_poller.start()
        tasks = [asyncio.create_task(other.backend.feed_poller.run())]
        if subscribed:
            tasks.append(asyncio.create_task(other.store.hints.run(other.backend.watchers.on_hint)))
        async with aclosing(other.stream("WatchGame", game_id=game_id)) as watch:
            await anext(watch)
            await until(lambda: (game_id in other.store.hints.subscribed) == subscribed)

            answer = await mover.call(**await mover.next_move(game_id, tokens))

            async with asyncio.timeout(60):
                assert (await anext(watch)).events == answer.events
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


async def test_leaving_a_game_and_coming_straight_back_keeps_the_connection(start_redis):
    async with embedded_replica(start_redis().url) as replica:
        hints, database = replica.store.hints, replica.store.database
        listening = asyncio.create_task(hints.run(lambda *_: None))
        hints.subscribe("first")
        await until(lambda: "first" in hints.subscribed)
        [before] = await database.on_primaries("CLIENT", "LIST", "TYPE", "pubsub")

        for step in hints.subscribe, hints.unsubscribe, hints.subscribe:
            step("again")
        hints.subscribe("last")
        await until(lambda: hints.subscribed == {"first", "again", "last"})

        [after] = await database.on_primaries("CLIENT", "LIST", "TYPE", "pubsub")
        assert after.split()[0] == before.split()[0]  # the connection's id
        listening.cancel()
        await asyncio.wait([listening])
