"""Gives queries a read model that is fresh enough."""

import asyncio
from collections.abc import Callable, Mapping

from rapsheet.domain.refusal import NotNow, Unavailable
from rapsheet.projections.model import Projection
from rapsheet.service.locales import text
from rapsheet.service.log.feeds import Feeds, positions
from rapsheet.service.readmodels.generation import Generation

FIRST_PAUSE, LONGEST_PAUSE = 0.004, 0.1
LONGEST_WAIT = 20.0


class ReadModels:
    """`request_pass` asks this process's runner to catch up now."""

    def __init__(
        self, feeds: Feeds, live: Mapping[str, Generation], request_pass: Callable[[], None]
    ) -> None:
        self._feeds = feeds
        self._live = live
        self._request_pass = request_pass

    def current(self, projection: Projection) -> Generation:
        """The read model as it is, which may be behind or not yet built."""
        return self._live[projection.name]

    async def caught_up(self, projection: Projection) -> Generation:
        """The read model, once it has every commit stored so far."""
        return await self.fresh(projection, positions(await self._feeds.heads()))

    async def fresh(
        self, projection: Projection, wanted: Mapping[int, int], deadline: float | None = None
    ) -> Generation:
        """The read model, once it is built and has reached these positions of the feeds."""
        name, clock = projection.name, asyncio.get_running_loop().time
        model, pause, checked = self._live[name], FIRST_PAUSE, False
        give_up = deadline or clock() + LONGEST_WAIT
        while True:
            if checkpoint := await model.checkpoint():
                behind = {p: n for p, n in wanted.items() if checkpoint.cursors[p].position < n}
                lost = wanted.keys() if checkpoint.diverged else set()
                if checkpoint.halts.keys() & (behind.keys() | lost):
                    message = text(
                        "The read model `{name}` has halted before that write; try later.",
                        name=name,
                    )
                    raise Unavailable("PROJECTION_HALTED", message, projection=name)
                if not behind:
                    return model
                self._request_pass()
                if not checked:
                    checked = True
                    await asyncio.gather(*[self._require_stored(*each) for each in behind.items()])
            if clock() + 2 * pause > give_up:
                state = text("has not caught up") if checkpoint else text("is not built")
                message = text(
                    "The read model `{name}` {state} yet; try again.", name=name, state=state
                )
                raise Unavailable("PROJECTION_BEHIND", message, projection=name)
            await asyncio.sleep(pause)
            pause = min(pause * 1.5, LONGEST_PAUSE)

    async def _require_stored(self, partition: int, position: int) -> None:
        if (await self._feeds.head(partition)).position < position:
            message = (
                "The store does not hold the write of one of these freshness_tokens: it has lost "
                "writes, or the token is another server's. Drop your tokens and ask again."
            )
            raise NotNow("HISTORY_DIVERGED", message)
