"""Keeps the time that a bot takes from telling a person what it holds.

A bot with one legal move, or an easy choice, is done sooner. So where that matters, each move takes
as long as the slowest recent ones of its kind of bot, and a random time more.
"""

import math
from collections import defaultdict, deque
from random import SystemRandom

from rapsheet.domain.table.state import TableState

SHORTEST_SECONDS = 0.008
JITTER_SECONDS = 0.008  # drowns what is left: the server's own work on the move, in microseconds
REMEMBERED_MOVES = 256


def needs_pace(table: TableState, seat: int) -> bool:
    """Whether the seat has a secret, and a person is still in play in another."""
    return seat in table.draws.seats_with_secrets and any(
        other != seat and each and each.player_id and not each.resigned
        for other, each in enumerate(table.seating.seats)
    )


class BotPace:
    def __init__(self) -> None:
        self._recent: dict[tuple[str, str], deque[float]] = defaultdict(
            lambda: deque(maxlen=REMEMBERED_MOVES)
        )
        self._random = SystemRandom()

    def note(self, game_type: str, bot: str, seconds: float) -> None:
        """Takes the time that a bot has thought, without any that it waited for a process."""
        self._recent[game_type, bot].append(seconds)

    def seconds_to_wait(self, game_type: str, bot: str, taken: float) -> float:
        """How long to hold back a move that has `taken` so long. Steps double, to tell little."""
        slowest = max(SHORTEST_SECONDS, taken, *self._recent[game_type, bot])
        step = SHORTEST_SECONDS * 2.0 ** math.ceil(math.log2(slowest / SHORTEST_SECONDS))
        return step - taken + self._random.uniform(0, JITTER_SECONDS)
