"""Whole servers inside the test's process, with a clock and seeds that the test hands in."""

import asyncio
import gc
import signal

import pytest

from rapsheet.service.core.clock import Clock
from rapsheet.service.core.randomness import Randomness
from rapsheet.service.runtime.server import serving
from rapsheet.service.settings import Settings
from tests.support.api import Api
from tests.support.waiting import eventually


@pytest.fixture
def serve(start_redis, tmp_path):
    url = start_redis().url

    def start(prefix="site", **hooks):
        named = {"redis_prefix": prefix, "data_dir": tmp_path / prefix, "redis_timeout": 30}
        return serving(Settings(redis=url, port=0, http_port=0, **named), url, **hooks)

    return start


def in_thread(server, work):
    def run():
        with Api(f"127.0.0.1:{server.port}") as api:
            return work(api)

    return asyncio.to_thread(run)


def play_bots(api):
    host = api.guest()
    game_id = host.CreateGame(game_type="duel", seat_count=2, command_id="new").game.id
    for bot in ("random", "greedy"):
        host.AddBot(game_id=game_id, bot=bot)
    eventually(lambda: api.game(game_id).HasField("result"))
    return game_id, [event.payload for event in api.events(game_id)]


async def test_one_seed_gives_the_same_ids_dice_and_bots_moves(serve):
    before = signal.getsignal(signal.SIGTERM), gc.get_threshold()

    async with (
        serve("a", randomness=Randomness(1)) as one,
        serve("b", randomness=Randomness(1)) as same,
        serve("c", randomness=Randomness(2)) as other,
    ):
        games = await asyncio.gather(*[in_thread(each, play_bots) for each in (one, same, other)])

    assert games[0] == games[1] != games[2]
    assert (signal.getsignal(signal.SIGTERM), gc.get_threshold()) == before


async def test_time_that_is_skipped_lets_a_game_expire_and_is_no_outage(serve):
    clock = Clock()

    def expire(api):
        game_id = api.guest().CreateGame(game_type="duel", seat_count=2).game.id
        clock.advance(15 * 86_400)
        return eventually(lambda: api.game(game_id).result.reason)

    async with serve(clock=clock) as server:
        assert await in_thread(server, expire) == "expired"
