"""A game's last commit stays in memory only while a watcher may want it."""

import asyncio
from contextlib import aclosing

import pytest

from tests.ops.embedded import embedded_replica


@pytest.fixture
async def replica(start_redis):
    async with embedded_replica(start_redis().url, heartbeat=0.05) as replica:
        yield replica


async def test_only_a_watched_game_keeps_its_last_commit(replica):
    game_id, tokens = await replica.start_game()
    live = await replica.backend.games.load(game_id)
    assert (live.last_commit, live.shown) == (None, {})

    async with aclosing(replica.stream("WatchGame", game_id=game_id)) as updates:
        await anext(updates)
        answer = await replica.call(**await replica.next_move(game_id, tokens))
        assert live.last_commit
        assert (await anext(updates)).events == answer.events

    assert (live.last_commit, live.shown) == (None, {})


async def test_an_idle_game_forgets_it_and_a_slow_watcher_still_gets_it(replica):
    game_id, tokens = await replica.start_game()
    live = await replica.backend.games.load(game_id)
    async with (
        aclosing(replica.stream("WatchGame", game_id=game_id)) as quick,
        aclosing(replica.stream("WatchGame", game_id=game_id)) as slow,
    ):
        await anext(quick), await anext(slow)
        answer = await replica.call(**await replica.next_move(game_id, tokens))
        await anext(quick)

        heartbeats = asyncio.create_task(replica.gateway.streams.run())
        assert not (await anext(quick)).events
        heartbeats.cancel()

        assert (live.last_commit, live.shown) == (None, {})
        assert (await anext(slow)).events == answer.events
