"""When a game next needs the server."""

from rapsheet.domain.table.state import TableState
from rapsheet.service.clock import millis
from rapsheet.service.settings import Settings

# The replica that stored a command plays the bot's answer itself. Others step in this much later.
BOT_HEAD_START_MILLIS = 2000


class Schedule:
    def __init__(self, settings: Settings) -> None:
        self._bot_delay = millis(settings.bot_delay)
        self._idle_expiry = millis(settings.idle_expiry)

    def patience(self, table: TableState) -> int:
        """How long after its last event the server acts on an unfinished game."""
        if (occupant := table.on_turn) is None:
            return self._idle_expiry
        if occupant.bot:
            return self._bot_delay
        return table.config.created.move_timeout_millis or self._idle_expiry

    def due(self, table: TableState) -> int | None:
        """The time that every replica sees."""
        if table.finished:
            return None
        return table.time + self.patience(table) + BOT_HEAD_START_MILLIS * waits_for_bot(table)


def waits_for_bot(table: TableState) -> bool:
    occupant = table.on_turn
    return occupant is not None and bool(occupant.bot)
