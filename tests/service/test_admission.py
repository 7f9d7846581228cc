"""A caller pays for the events that it reads, and a busy server refuses reads before moves."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing

import grpc
import pytest

from rapsheet.domain.refusal import Refusal
from rapsheet.service.api import admission
from rapsheet.service.pacing import SLICE, TimeSlicer, call_in_turns
from tests.ops.embedded import embedded_replica, refusal
from tests.support.api import next_move, refusal_of


async def played_game(replica, version):
    game_id, tokens = await replica.start_game()
    while (await replica.game(game_id)).version < version:
        await replica.call(**await replica.next_move(game_id, tokens))
    return game_id, tokens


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


async def test_a_backlog_of_reads_refuses_long_reads_alone(start_redis):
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


@pytest.mark.parametrize("count", [0, SLICE, 3 * SLICE + 1])
async def test_many_streams_are_woken_a_slice_at_a_time(count):
    woken = []

    call_in_turns([lambda n=n: woken.append(n) for n in range(count)])

    for turn in range(1, 6):
        assert woken == list(range(min(count, turn * SLICE)))
        await asyncio.sleep(0)
