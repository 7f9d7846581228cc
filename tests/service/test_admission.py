"""A caller pays for the events that it reads, and a busy server refuses reads before moves."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from unittest.mock import Mock

import grpc
import pytest

from rapsheet.domain.refusal import Refusal
from rapsheet.service.api.admission import meter as admission
from rapsheet.service.api.streams import Streams, shutting_down
from rapsheet.service.core import pacing
from rapsheet.service.core.pacing import (
    FREE_ROWS,
    LARGE_JOB,
    LARGE_JOBS_AT_ONCE,
    SLICE,
    TimeSlicer,
    call_in_turns,
)
from rapsheet.service.games.cache import RENDERINGS_PER_UPDATE
from rapsheet.service.readmodels.runner import PassResult
from rapsheet.service.settings import Settings
from tests.ops.embedded import embedded_replica, refusal
from tests.support.api import next_move, refusal_of


async def played_game(replica, version):
    game_id, tokens = await replica.start_game()
    while (await replica.game(game_id)).version < version:
        await replica.call(**await replica.next_move(game_id, tokens))
    return game_id, tokens


def reconnect(replica, game_id):
    """What follows from a new connection to Redis."""
    replica.backend.database.epoch += 1
    replica.backend.watchers.invalidate(replica.backend.database.keys.partition_of(game_id))


async def outcomes(calls):
    ends = await asyncio.gather(*calls, return_exceptions=True)
    return [end.reason if isinstance(end, Refusal) else type(end).__name__ for end in ends]


def test_a_caller_past_its_share_is_told_how_long_to_wait(start_server, connect):
    api = connect(start_server("--read-rate", "5"))
    game_id, players = api.start_game()
    mover, move = next_move(game_id, players)

    def read(caller):
        try:
            return caller.ListEvents(game_id=game_id).version
        except grpc.RpcError as error:
            return refusal_of(error)

    with ThreadPoolExecutor(40) as threads:
        refusals = [end for end in threads.map(read, [mover] * 40) if not isinstance(end, int)]

    assert 0 < len(refusals) < 40
    assert {(each.code, each.reason) for each in refusals} == {
        ("RESOURCE_EXHAUSTED", "RATE_LIMITED")
    }
    assert read(api.guest()) == move["expected_version"]
    assert mover.SubmitMove(**move).events
    time.sleep(max(int(each.metadata["retry_after_millis"]) for each in refusals) / 1000)
    assert read(mover) > move["expected_version"]


async def test_one_call_after_another_is_slowed_and_not_refused(start_redis, monkeypatch):
    monkeypatch.setattr(admission, "BURST_SECONDS", 0.01)
    async with embedded_replica(start_redis().url, read_rate=1000) as replica:
        game_id, _ = await played_game(replica, 60)
        began, events = time.monotonic(), 0

        for _ in range(4):
            events += len((await replica.call("ListEvents", game_id=game_id)).events)
            async with aclosing(replica.stream("WatchGame", game_id=game_id)) as watch:
                events += len((await anext(watch)).events)

        assert events >= 8 * 60
        assert events <= 10 + 1000 * (time.monotonic() - began)


async def test_a_backlog_of_reads_refuses_long_reads_alone(start_redis, monkeypatch):
    monkeypatch.setattr(pacing, "SMOOTHING", 0)  # or a stall of the machine shrinks the room
    async with embedded_replica(start_redis().url, read_rate=1e9) as replica:
        game_id, tokens = await played_game(replica, 100)
        move, other = await replica.next_move(game_id, tokens), await replica.guest()
        flood = [replica.call("ListEvents", game_id=game_id) for _ in range(400)]
        others = [
            replica.call("ListEvents", other, game_id=game_id),
            replica.call("GetGame", game_id=game_id),
            replica.call(**move),
        ]

        *flooded, listed, got, moved = await outcomes([*flood, *others])

        assert set(flooded) == {"ListEventsResponse", "OVERLOADED"}
        assert [listed, got, moved] == [
            f"{name}Response" for name in ("ListEvents", "GetGame", "SubmitMove")
        ]
        again = [replica.call("ListEvents", game_id=game_id) for _ in range(10)]
        assert set(await outcomes(again)) == {"ListEventsResponse"}


async def test_an_idle_watcher_is_no_backlog_once_its_log_is_checked_again(start_redis):
    async with embedded_replica(start_redis().url) as replica:
        game_id, _ = await played_game(replica, 40)
        game, backlog = await replica.backend.games.load(game_id), replica.gateway._admission.events
        async with aclosing(replica.stream("WatchGame", game_id=game_id)) as watch:
            await anext(watch)
            waiting = asyncio.create_task(anext(watch))

            reconnect(replica, game_id)
            while game.epoch != replica.backend.database.epoch:
                await asyncio.sleep(0.01)

            assert (backlog.total, waiting.done()) == (0, False)
            waiting.cancel()
            await asyncio.wait([waiting])


async def test_a_read_that_keeps_failing_does_not_wake_every_watcher_each_time(
    start_redis, monkeypatch
):
    async with embedded_replica(start_redis().url) as replica:
        game_id, _ = await replica.start_game()
        watches = [replica.stream("WatchGame", game_id=game_id) for _ in range(30)]
        for watch in watches:
            await anext(watch)
        watchers = replica.backend.watchers
        monkeypatch.setattr(watchers, "events_after", looks := Mock(wraps=watchers.events_after))

        await replica.backend.database.call(
            "XDEL", replica.backend.database.keys.game(game_id), "2-0"
        )
        reconnect(replica, game_id)

        assert await outcomes(map(anext, watches)) == ["UNREADABLE_GAME"] * 30
        assert looks.call_count <= 3 * 30


async def test_renaming_does_not_pile_up_renderings(start_redis):
    async with embedded_replica(start_redis().url) as replica:
        game_id, tokens = await replica.start_game()
        move = await replica.next_move(game_id, tokens)
        place = {"game_id": game_id, "after_version": move["expected_version"]}
        async with aclosing(replica.stream("WatchGame", **place)) as staying:
            await anext(staying)
            await replica.call(**move)

            for number in range(2 * RENDERINGS_PER_UPDATE):
                await replica.call("UpdatePlayer", tokens[0], display_name=f"Name {number}")
                async with aclosing(replica.stream("WatchGame", **place)) as watch:
                    assert (await anext(watch)).game.seats[0].display_name == f"Name {number}"

            [(_, renderings)] = (await replica.backend.games.load(game_id)).updates.values()
            assert 0 < len(renderings) <= RENDERINGS_PER_UPDATE


async def test_a_long_query_is_paid_for_and_a_short_one_is_not(start_redis):
    async with embedded_replica(start_redis().url, read_rate=1) as replica:
        host, terms = await replica.guest(), {"game_type": "duel", "seat_count": 2}
        for number in range(FREE_ROWS + 1):
            created = await replica.call("CreateGame", host, command_id=str(number), **terms)
            await replica.call("JoinGame", host, command_id="join", game_id=created.game.id)
        runner = replica.backend.projections
        while await runner.build() is not PassResult.DONE:
            pass

        listed = await replica.call("ListGames", page_size=1000)

        assert [game.seats[0].display_name for game in listed.games] == ["Guest"] * (FREE_ROWS + 1)
        with refusal("RATE_LIMITED"):
            await replica.call("ListGames", page_size=1000)
        assert len((await replica.call("ListGames", page_size=100)).games) == 100


async def test_a_stuck_stream_is_dropped_even_if_it_was_already_told_to_end():
    streams = Streams(Settings(write_timeout=0.05))

    async def send_for_ever():
        with streams.open("caller", "address", lambda: None) as stream:
            stream.begin_sending()
            stream.end(shutting_down())
            await asyncio.Future()

    stuck, sweeping = asyncio.create_task(send_for_ever()), asyncio.create_task(streams.job.run())
    await asyncio.wait([stuck], timeout=10)
    sweeping.cancel()

    assert stuck.cancelled()


async def test_too_many_calls_at_once_refuse_reads_before_moves(start_redis):
    async with embedded_replica(start_redis().url, max_calls=8) as replica:
        game_id, tokens = await replica.start_game()
        move = await replica.next_move(game_id, tokens)
        readers = [await replica.guest() for _ in range(5)]
        async with (await replica.backend.games.load(game_id)).lock:  # so that calls pile up
            calls = [replica.call("GetGame", token, game_id=game_id) for token in readers[:4]]
            waiting = asyncio.create_task(outcomes(calls))
            while replica.gateway._admission.calls.total < 4:
                await asyncio.sleep(0)
            with refusal("OVERLOADED"):
                await replica.call("GetGame", readers[4], game_id=game_id)
            moving = asyncio.create_task(replica.call(**move))
            while replica.gateway._admission.calls.total < 5 and not moving.done():
                await asyncio.sleep(0)

        assert (await moving).events
        assert await waiting == ["GetGameResponse"] * 4


async def test_long_jobs_take_turns():
    slicer, order = TimeSlicer(), []

    async def job(name, slices):
        async for _ in slicer.slices(range(slices * SLICE)):
            order.append(name)

    await asyncio.gather(job("long", 4), job("short", 2))

    assert order == ["long", "short", "long", "short", "long", "long"]


async def test_large_jobs_queue_and_a_small_one_passes_them():
    slicer, begun, finish = TimeSlicer(), [], asyncio.Event()

    async def job(name, items):
        async with slicer.queue(items):
            begun.append(name)
            await finish.wait()

    large = [asyncio.create_task(job(n, LARGE_JOB + 1)) for n in range(LARGE_JOBS_AT_ONCE + 2)]
    small = asyncio.create_task(job("small", LARGE_JOB))
    await asyncio.sleep(0)
    finish.set()
    await asyncio.gather(*large, small)

    assert begun == [*range(LARGE_JOBS_AT_ONCE), "small", len(large) - 2, len(large) - 1]


@pytest.mark.parametrize("count", [0, SLICE, 3 * SLICE + 1])
async def test_many_streams_are_woken_a_slice_at_a_time(count):
    woken = []

    call_in_turns([lambda n=n: woken.append(n) for n in range(count)])

    for turn in range(1, 6):
        assert woken == list(range(min(count, turn * SLICE)))
        await asyncio.sleep(0)
