"""When the server acts on a game by itself, and how a deadline restarts after an outage.

A restart is a Redis key and not an event, so that the game's version stays the same and a move
that was being retried during the outage is still accepted.
"""

import asyncio
from collections.abc import Iterable

from rapsheet.domain.table.state import TableState
from rapsheet.service.clock import millis, now_millis
from rapsheet.service.settings import Settings
from rapsheet.service.store.due_times import DueTimes
from rapsheet.v1.game_pb2 import GameSummary

# The replica that stored a command plays the bot's answer itself. Others step in this much later.
BOT_HEAD_START_MILLIS = 2000


class Deadlines:
    def __init__(self, settings: Settings, due_times: DueTimes) -> None:
        self._bot_delay = millis(settings.bot_delay)
        self._idle_expiry = millis(settings.idle_expiry)
        self._due_times = due_times

    def wait_millis(self, table: TableState) -> int:
        """How long after its `waiting_since` the server acts on an unfinished game."""
        if (occupant := table.on_turn) is None:
            return table.seating.join_timeout_millis or self._idle_expiry
        if occupant.bot:
            return self._bot_delay
        return table.config.created.move_timeout_millis or self._idle_expiry

    def due_time(self, table: TableState) -> int | None:
        """The time that is stored with a commit, at which any replica may act on the game."""
        if table.finished:
            return None
        head_start = BOT_HEAD_START_MILLIS * waits_for_bot(table)
        return table.waiting_since + self.wait_millis(table) + head_start

    async def action_time(self, table: TableState) -> int:
        """When the server acts on an unfinished game, taking a restart into account."""
        planned = table.waiting_since + self.wait_millis(table)
        if planned >= now_millis():
            return planned
        return max(planned, await self._due_times.restarted_deadline(table))

    async def restarted(self, table: TableState) -> int:
        """The game's restarted deadline, or 0. Only an overdue game costs a read."""
        if (deadline := table.deadline) is None or deadline >= now_millis():
            return 0
        return await self._due_times.restarted_deadline(table)

    async def update(self, summaries: Iterable[GameSummary]) -> None:
        """Brings stored summaries' deadlines up to date: each is from the start of its turn."""
        timed = [game for game in summaries if game.HasField("deadline")]
        times = await asyncio.gather(*[self._due_times.get(game.id) for game in timed])
        for game, due in zip(timed, times, strict=True):
            if due and due > game.deadline.ToMilliseconds():
                game.deadline.FromMilliseconds(due)

    def is_idle(self, table: TableState) -> bool:
        """Whether the game has had no event for as long as an idle game may last."""
        return now_millis() - table.time >= self._idle_expiry

    async def restart(self, table: TableState) -> None:
        """Gives the game its whole waiting time again, from now."""
        await self._due_times.restart_deadline(table, now_millis() + self.wait_millis(table))


def waits_for_bot(table: TableState) -> bool:
    occupant = table.on_turn
    return occupant is not None and bool(occupant.bot)
