"""When the server acts on a game by itself, and what an outage gives back.

A running clock gets back the time that it lost, by an event. Any other deadline that passed before
an outage's end starts afresh from there. That follows from the list of outages, and is not stored.
"""

from rapsheet.domain.table.state import TableState
from rapsheet.service.core.clock import Clock, millis
from rapsheet.service.core.settings import CoreSettings
from rapsheet.service.games.timers.outages import Outages

# The replica that stored a command plays the bot's answer itself. Others step in this much later.
BOT_HEAD_START_MILLIS = 2000
LEAST_LOST_MILLIS = 50  # less is the imprecision of the shared clock


class Deadlines:
    """Times are Unix milliseconds. Before acting on one, call `Outages.refresh`."""

    def __init__(self, settings: CoreSettings, outages: Outages, clock: Clock) -> None:
        self._bot_delay = millis(settings.bot_delay)
        self._autopilot_delay = max(self._bot_delay, millis(settings.autopilot_delay))
        self._idle_expiry = millis(settings.idle_expiry)
        self._outages = outages
        self._clock = clock

    def bot_time(self, table: TableState) -> int:
        """When the bot that the game waits for moves."""
        delay = self._autopilot_delay if _all_on_autopilot(table) else self._bot_delay
        return table.waiting_since + delay

    def due_time(self, table: TableState) -> int | None:
        """The time that is stored with a commit, at which any replica may act on the game."""
        if table.finished:
            return None
        if table.seating.pause:
            return table.pause_end
        if table.bot_seat is None:
            return table.deadline or table.waiting_since + self._idle_expiry
        bot_time = self.bot_time(table) + BOT_HEAD_START_MILLIS
        return min(bot_time, table.deadline or bot_time)

    def limit(self, table: TableState) -> int | None:
        """When a game times out, expires or ends its pause. None if it only waits for a bot."""
        if table.seating.pause:
            return table.pause_end
        if table.deadline is None and table.bot_seat is not None:
            return None
        limit = table.deadline or table.waiting_since + self._idle_expiry
        for outage in () if _clock_runs(table) else self._outages.of(table.id):
            if limit < outage.end:
                limit = outage.end + self._whole_wait(table)
        return limit

    def restarted(self, table: TableState) -> int:
        """The game's deadline if an outage has restarted it, or else 0."""
        if _clock_runs(table) or (deadline := table.deadline) is None:
            return 0
        return limit if (limit := self.limit(table)) and limit != deadline else 0

    def lost_time(self, table: TableState) -> int:
        """What outages have taken from the game's running clocks since its last event."""
        if not (_clock_runs(table) and (outages := self._outages.of(table.id))):
            return 0
        now = self._clock.now()
        lost = sum(max(0, min(end, now) - max(start, table.time)) for start, end in outages)
        return lost if lost >= LEAST_LOST_MILLIS else 0

    def is_idle(self, table: TableState) -> bool:
        """Whether the game has waited for as long as an idle game may last."""
        since = table.waiting_since if table.turns else table.time
        return self._clock.now() - since >= self._idle_expiry

    def _whole_wait(self, table: TableState) -> int:
        if table.deadline is None:
            return self._idle_expiry
        if table.deciding:
            return table.config.created.move_timeout_millis
        return table.seating.join_timeout_millis


def _all_on_autopilot(table: TableState) -> bool:
    people = table.seating.people if table.seating.casual else ()
    return bool(people) and all(map(table.autopilot_of, people))


def _clock_runs(table: TableState) -> bool:
    return bool(table.seating.clock and table.deciding)
