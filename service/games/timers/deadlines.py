"""When the server acts on a game by itself, and how a deadline restarts after an outage.

A restart is a Redis key and not an event, so that release 0.1 can still read the game. A game with
a clock is not restarted: `outages.py` gives it back the time that it lost.
"""

import asyncio
from collections.abc import Iterable

from rapsheet.domain.table.state import TableState
from rapsheet.service.core.clock import Clock, millis
from rapsheet.service.core.settings import CoreSettings
from rapsheet.service.games.timers.due_times import DueTimes
from rapsheet.v1.game_pb2 import GameSummary

# The replica that stored a command plays the bot's answer itself. Others step in this much later.
BOT_HEAD_START_MILLIS = 2000


class Deadlines:
    def __init__(self, settings: CoreSettings, due_times: DueTimes, clock: Clock) -> None:
        self._clock = clock
        self._bot_delay = millis(settings.bot_delay)
        self._idle_expiry = millis(settings.idle_expiry)
        self._due_times = due_times

    def bot_time(self, table: TableState) -> int:
        """When the bot that the game waits for moves."""
        return table.waiting_since + self._bot_delay

    def due_time(self, table: TableState) -> int | None:
        """The time that is stored with a commit, at which any replica may act on the game."""
        if table.finished:
            return None
        if table.bot_seat is None:
            return table.deadline or table.waiting_since + self._idle_expiry
        bot_time = self.bot_time(table) + BOT_HEAD_START_MILLIS
        return min(bot_time, table.deadline or bot_time)

    async def limit(self, table: TableState) -> int | None:
        """When an unfinished game times out or expires, taking a restart into account.

        None if it waits for a bot, and for no player who has a deadline.
        """
        if (planned := table.deadline) is None:
            if table.bot_seat is not None:
                return None
            planned = table.waiting_since + self._idle_expiry
        if planned >= self._clock.now():
            return planned
        return max(planned, await self._due_times.restarted_deadline(table))

    async def restarted(self, table: TableState) -> int:
        """The game's restarted deadline, or 0. Only an overdue game costs a read."""
        if (deadline := table.deadline) is None or deadline >= self._clock.now():
            return 0
        return await self._due_times.restarted_deadline(table)

    async def update(self, summaries: Iterable[GameSummary]) -> None:
        """Brings stored summaries' deadlines up to date: each is from the start of its turn."""
        timed = [g for g in summaries if g.HasField("deadline") and not g.HasField("clock")]
        times = await asyncio.gather(*[self._due_times.get(game.id) for game in timed])
        for game, due in zip(timed, times, strict=True):
            if due and due > game.deadline.ToMilliseconds():
                game.deadline.FromMilliseconds(due)

    def is_idle(self, table: TableState) -> bool:
        """Whether the game has waited for as long as an idle game may last."""
        since = table.waiting_since if table.turns else table.time
        return self._clock.now() - since >= self._idle_expiry

    async def restart(self, table: TableState) -> None:
        """Gives the game its whole waiting time again, from now."""
        if table.deadline is None:
            wait = self._idle_expiry
        elif table.deciding:
            wait = table.config.created.move_timeout_millis
        else:
            wait = table.seating.join_timeout_millis
        await self._due_times.restart_deadline(table, self._clock.now() + wait)
