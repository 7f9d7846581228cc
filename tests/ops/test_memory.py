"""What a server keeps of a game's past stays within its bounds, and saves it from folding."""

from contextlib import aclosing, contextmanager

import pytest
from msgspec.structs import astuple

from rapsheet.service.core.pacing import unmetered
from rapsheet.service.games import cache
from rapsheet.service.games.history import fold_log, table_at
from tests.ops.embedded import embedded_replica


@pytest.fixture
async def replica(start_redis):
    async with embedded_replica(start_redis().url, cached_games=3) as replica:
        yield replica


async def play(replica, game_id, tokens, until):
    """Returns each move with its answer."""
    played = []
    while not played or played[-1][1].game.version < until:
        move = await replica.next_move(game_id, tokens)
        played.append((move, await replica.call(**move)))
    return played


@contextmanager
def events_read(replica, monkeypatch):
    counts, read = [], replica.backend.events.read

    async def counted(*arguments):
        found = await read(*arguments)
        counts.append(len(found))
        return found

    with monkeypatch.context() as patch:
        patch.setattr(replica.backend.events, "read", counted)
        yield counts


async def test_only_a_watched_game_keeps_its_last_updates(replica):
    game_id, tokens = await replica.start_game()
    live = await replica.backend.games.load(game_id)
    assert not live.updates

    async with aclosing(replica.stream("WatchGame", game_id=game_id)) as updates:
        await anext(updates)
        answer = await replica.call(**await replica.next_move(game_id, tokens))
        assert live.updates
        assert (await anext(updates)).events == answer.events

    assert not live.updates


@pytest.mark.parametrize(("bound", "kept"), [(1024, cache.UPDATES_PER_GAME), (2, 2)])
async def test_a_slow_watcher_gets_the_updates_that_were_dropped(replica, monkeypatch, bound, kept):
    monkeypatch.setattr(cache, "UPDATES_IN_ALL", bound)
    game_id, tokens = await replica.start_game()
    live = await replica.backend.games.load(game_id)
    async with aclosing(replica.stream("WatchGame", game_id=game_id)) as slow:
        await anext(slow)
        played = await play(replica, game_id, tokens, until=50)

        assert len(live.updates) == kept
        hashes = [event.hash for _, answer in played for event in answer.events]
        assert [event.hash for event in (await anext(slow)).events] == hashes


@pytest.mark.parametrize("restarted", [False, True])
async def test_every_past_position_is_one_short_read_away(replica, monkeypatch, restarted):
    game_id, tokens = await replica.start_game()
    played = await play(replica, game_id, tokens, until=120)
    replica = await replica.restarted() if restarted else replica
    events, game = replica.backend.events, await replica.backend.games.load(game_id)
    pages = fold_log(events, replica.backend.catalog, game_id)
    folded = [table async for steps in pages for _, _, table in steps]

    for expected in folded:
        with events_read(replica, monkeypatch) as counts:
            found = await table_at(events, game, expected.version, unmetered)
            assert astuple(found)[1:] == astuple(expected)[1:]
        assert sum(counts) <= 2 * cache.CHECKPOINT_EVENTS
    for move, answer in played:
        with events_read(replica, monkeypatch) as counts:
            assert (await replica.call(**move)).events == answer.events
        assert sum(counts) <= 3 * cache.CHECKPOINT_EVENTS


async def test_watchers_share_a_commit_from_another_replica(replica, monkeypatch):
    game_id, tokens = await replica.start_game()
    other = await replica.restarted()
    watches = [other.stream("WatchGame", game_id=game_id) for _ in range(5)]
    for watch in watches:
        await anext(watch)
    answer = await replica.call(**await replica.next_move(game_id, tokens))

    with events_read(other, monkeypatch) as counts:
        other.backend.watchers.on_hint(game_id, answer.game.version)
        for watch in watches:
            assert (await anext(watch)).events == answer.events
            await watch.aclose()

    assert len(counts) == 1


async def test_a_long_game_takes_the_room_of_several(replica, monkeypatch):
    monkeypatch.setattr(cache, "EVENTS_PER_WEIGHT", 20)
    short = [(await replica.start_game())[0] for _ in range(2)]
    long, tokens = await replica.start_game()
    await play(replica, long, tokens, until=40)
    charged = []

    await replica.backend.games.load(long, charged.append)
    assert not charged
    await replica.backend.games.load(short[-1], charged.append)
    assert charged
