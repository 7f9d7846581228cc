"""Runs an operator's command against the store of a server, running or not."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

import uvloop

from rapsheet.service.redis.connect import open_store
from rapsheet.service.redis.embedded.data_dir import redis_for_command
from rapsheet.service.settings import Settings
from rapsheet.service.store import Store

Result = TypeVar("Result")


def run_on_store(settings: Settings, work: Callable[[Store], Awaitable[Result]]) -> Result:
    async def run(url: str) -> Result:
        async with open_store(url, settings, create=False) as store:
            await (
                store.redis_clock.synchronise()
            )  # servers go by that clock, and this machine may differ
            return await work(store)

    with redis_for_command(settings) as url:
        return uvloop.run(run(url))
