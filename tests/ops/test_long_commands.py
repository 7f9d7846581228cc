"""No command has more than the 3,999 arguments that ElastiCache Serverless takes."""

import re

import pytest

from rapsheet.projections.games import PROJECTION
from rapsheet.projections.model import Add, Index, Put
from rapsheet.service.backend import open_backend
from rapsheet.service.readmodels.generation import Generation
from rapsheet.service.redis.database import Script
from rapsheet.service.settings import Settings
from tests.support.redis import RedisServer

MANY = [f"{number:020x}" for number in range(9000)]


@pytest.fixture(scope="module")
def redis():
    with RedisServer("--slowlog-log-slower-than", "0", "--slowlog-max-len", "1000000") as server:
        yield server


@pytest.fixture
async def store(redis):
    """Afterwards, Redis's own log of commands is checked. It shows 31 arguments, and counts on."""
    redis.client.slowlog_reset()
    async with open_backend(redis.url, Settings(redis_timeout=30, partitions=1)) as opened:
        yield opened
    logged = b" ".join(each["command"] for each in redis.client.slowlog_get(1_000_000))
    assert (
        0 < max(map(int, re.findall(rb"\((\d+) more arguments\)", logged)), default=1) <= 3999 - 31
    )


async def test_a_read_model_commits_a_backlog_in_one_step(store):
    model = Generation(store.database, PROJECTION, "live")
    await model.begin()
    old = await model.checkpoint()
    changes = [each for row in MANY for each in (Put(row, b"\0\xff"), Index(row), Add("sum"))]

    assert await model.commit(old, old._replace(halts={0: "new"}), changes)
    assert not await model.commit(old, old, changes)

    assert await model.rows(["none", *MANY, "sum", "none"]) == [
        None,
        *[b"\0\xff"] * 9000,
        b"9000",
        None,
    ]
    assert await model.count("0") == 9000


async def test_a_script_gets_its_many_arguments_as_they_were(store):
    echo = Script("#!lua flags=no-writes\nreturn ARGV")

    found = await store.database.run(echo, ["key"], ["", "ü", -7, b"\0"] * 2000 + [""])

    assert found == [b"", "ü".encode(), b"-7", b"\0"] * 2000 + [b""]


async def test_many_members_are_read_and_removed(store, redis):
    key = store.database.keys.due(0)
    redis.client.zadd(key, dict.fromkeys(MANY[::9], 1))

    assert len(await store.due_times.not_pending(0, MANY)) == 8000
    assert await store.database.call("ZREM", key, *MANY) == 1000
