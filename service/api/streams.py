"""Open streams: their quotas and heartbeats, and ending them when stuck or at shutdown."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rapsheet.domain.refusal import Exhausted, Refusal, Unavailable
from rapsheet.service.core.jobs import Job
from rapsheet.service.core.pacing import call_in_turns
from rapsheet.service.core.settings import CoreSettings
from rapsheet.service.core.sharing import Shares
from rapsheet.service.core.telemetry import gauge
from rapsheet.service.games.inboxes import DROPPED_WATCHERS
from rapsheet.service.locales import text
from rapsheet.service.players.ban import Ban
from rapsheet.service.players.tokens import ANONYMOUS, Identity

LONGEST_SWEEP_SECONDS = 1.0

WATCHERS = gauge("rapsheet_watchers", "Open streams.", of_workers="livesum")


class Stream:
    """The signal that a streaming handler waits on before it checks for new data.

    Nothing is queued for a stream, so a slow reader costs no memory and holds up nobody.
    `on_idle` is called whenever the handler goes to sleep.
    """

    def __init__(
        self, on_idle: Callable[[], None] = lambda: None, identity: Identity = ANONYMOUS
    ) -> None:
        self.identity = identity
        self.earlier_ban: Ban | None = None  # that was in force when the stream opened
        self.task = asyncio.current_task()
        self.sending = False
        self.since = time.monotonic()  # when the last message began to be sent
        self.heartbeat_due = False
        self.ending: Refusal | None = None
        self.woken = False  # since the handler last looked
        self._on_idle = on_idle
        self._sleep: asyncio.Future[None] | None = None

    def wake(self) -> None:
        self.woken = True
        if self._sleep and not self._sleep.done():
            self._sleep.set_result(None)

    def end(self, refusal: Refusal) -> None:
        self.ending = self.ending or refusal
        self.wake()

    async def wait(self) -> None:
        """Returns when there may be news, or `heartbeat_due` is set; raises if the stream ends."""
        if not (self.woken or self.ending):
            self._on_idle()
            self._sleep = asyncio.Future()
            await self._sleep
        if self.ending:
            raise self.ending
        self.woken = False

    def begin_sending(self) -> None:
        if self.ending:
            raise self.ending
        self.sending, self.heartbeat_due, self.since = True, False, time.monotonic()


def shutting_down() -> Unavailable:
    return Unavailable("SHUTTING_DOWN", text("This server is stopping; call again and resume."))


class Streams:
    def __init__(self, settings: CoreSettings) -> None:
        pause = min(LONGEST_SWEEP_SECONDS, settings.heartbeat / 4, settings.write_timeout / 4)
        self.job = Job("streams", self._sweep, pause)
        self._settings = settings
        self._open: set[Stream] = set()
        self._owners: Counter[str] = Counter()
        self._shares: Shares[Stream] = Shares(settings.max_streams)

    @contextmanager
    def open(
        self, owner: str, address: str, on_idle: Callable[[], None], identity: Identity = ANONYMOUS
    ) -> Iterator[Stream]:
        settings = self._settings
        if self._owners[owner] >= settings.max_player_streams:
            message = text(
                "You have {limit} streams open; close one first.", limit=settings.max_player_streams
            )
            raise Exhausted("TOO_MANY_STREAMS", message)
        stream = Stream(on_idle, identity)
        if surplus := self._shares.add(address, stream):
            message = text("This server has no room for a stream; try later.")
            if surplus is stream:
                raise Exhausted("TOO_MANY_STREAMS", message)
            surplus.end(Exhausted("TOO_MANY_STREAMS", message))
        self._open.add(stream)
        self._owners[owner] += 1
        WATCHERS.inc()
        try:
            yield stream
        finally:
            WATCHERS.dec()
            self._open.remove(stream)
            self._shares.remove(stream)
            self._owners[owner] -= 1
            if not self._owners[owner]:
                del self._owners[owner]

    def of_players(self, player_ids: set[str]) -> list[Stream]:
        if not any(player_id in self._owners for player_id in player_ids):
            return []
        return [stream for stream in self._open if stream.identity.player_id in player_ids]

    def end_all(self) -> None:
        for stream in self._open:
            stream.end(shutting_down())

    async def _sweep(self) -> None:
        """Requests heartbeats and drops stuck streams. One sweep costs less than many timers."""
        now, due = time.monotonic(), []
        for stream in self._open:
            if not stream.sending:
                if now - stream.since >= self._settings.heartbeat:
                    stream.heartbeat_due = True
                    due.append(stream.wake)
            elif now - stream.since >= self._settings.write_timeout and stream.task:
                DROPPED_WATCHERS.inc(stream.ending is None)
                stream.end(Unavailable("TOO_SLOW", text("You fell behind; call again and resume.")))
                stream.task.cancel(stream.ending)
                stream.task = None  # so that its cleanup is not cancelled too
        call_in_turns(due)
