"""Gets a move for a bot's seat, within its host's rate, whatever the bot does."""

import asyncio
import math
import time
from collections import defaultdict, deque
from random import SystemRandom

from cachetools import TTLCache
from google.protobuf.message import Message
from prometheus_client import Counter

from rapsheet.domain.dice import SEED_BYTES
from rapsheet.domain.rules import random_bot
from rapsheet.domain.table.state import TableState
from rapsheet.domain.table.time.default_moves import moves_to_draw_from
from rapsheet.service.core.randomness import Randomness
from rapsheet.service.core.settings import CoreSettings
from rapsheet.service.core.sharing import TokenBuckets
from rapsheet.service.core.telemetry import log
from rapsheet.service.games.bots.pool import BotPool, Task

BURST_SECONDS = 20
# After this many failures in a row, a game's bot is not asked for a while, and moves at random.
MAX_FAILURES = 3
FAILURE_SECONDS = 60
FAILING_GAMES = 100_000
SHORTEST_SECONDS = 0.008
JITTER_SECONDS = 0.008  # hides the server's own work on the move, which varies by microseconds
REMEMBERED_MOVES = 256

BOT_FAILURES = Counter(
    "rapsheet_bot_failures", "Default moves made for a bot that raised or timed out."
)


class BotPlayer:
    def __init__(self, settings: CoreSettings, randomness: Randomness) -> None:
        self._pool = BotPool(settings.bot_processes, settings.bot_timeout)
        self._rates = TokenBuckets(settings.bot_rate, max(1, settings.bot_rate * BURST_SECONDS))
        self._failures: TTLCache[tuple[str, str], int] = TTLCache(FAILING_GAMES, FAILURE_SECONDS)
        self._pace = BotPace()
        self._randomness = randomness

    def reserve_move(self, table: TableState) -> float:
        """Charges the game's host for one bot move. Returns the seconds that it must wait."""
        return self._rates.take(_quota_key(table), 1)

    async def choose(self, table: TableState, seat: int) -> Message:
        began, paced = time.perf_counter(), needs_pace(table, seat)
        move = await self._think(table, seat, paced)
        if paced:
            taken = time.perf_counter() - began
            wait = self._pace.seconds_to_wait(table.rules.name, table.bot_of(seat), taken)
            await asyncio.sleep(wait)
        return move

    def close(self) -> None:
        self._pool.close()

    async def _think(self, table: TableState, seat: int, paced: bool) -> Message:
        position, rules, bot = table.position(seat), table.rules, table.bot_of(seat)
        failures = self._failures.get((table.id, bot), 0)
        random = self._randomness.generator("bot", table.id, table.version, seat)
        # A paced seat waits for a process even with one move: skipping the queue would show that.
        trivial = (len(position.moves) == 1 and not paced) or rules.bots.get(bot) is random_bot
        if trivial or failures >= MAX_FAILURES:  # default moves alone might never end the game
            return random_bot(position, random)
        try:
            task = Task(rules.name, rules.version, bot, position, random.randbytes(SEED_BYTES))
            choice = await self._pool.choose(_quota_key(table), task)
        except Exception as error:
            self._failures[table.id, bot] = failures + 1
            BOT_FAILURES.inc()
            late = isinstance(error, TimeoutError)
            message = f"A bot {'timed out' if late else 'failed'}, and gets the default move."
            log.error(message, game_id=table.id, bot=bot, exc_info=None if late else error)
            sealed = moves_to_draw_from(table, seat)
            return random.choice(sealed) if sealed else rules.default_move(position)
        self._failures.pop((table.id, bot), None)
        self._pace.note(rules.name, bot, choice.seconds)
        return position.moves[choice.number]


def _quota_key(table: TableState) -> str:
    """The host or, since a game against `opponents` has none, its first player."""
    players = (each.player_id for each in table.seating.seats if each and each.player_id)
    return table.config.created.host or next(players, table.id)


def needs_pace(table: TableState, seat: int) -> bool:
    """Whether the seat has a secret, and a person is still in play in another."""
    return seat in table.draws.seats_with_secrets and any(
        other != seat and each and each.player_id and not each.resigned
        for other, each in enumerate(table.seating.seats)
    )


class BotPace:
    """Pads a bot's thinking time, so that a person cannot tell from it which cards it holds.

    A bot with one legal move, or an easy choice, is done sooner. So where that matters, each move
    takes as long as the slowest recent ones of its kind of bot, and a random time more.
    """

    def __init__(self) -> None:
        self._recent: dict[tuple[str, str], deque[float]] = defaultdict(
            lambda: deque(maxlen=REMEMBERED_MOVES)
        )
        self._random = SystemRandom()

    def note(self, game_type: str, bot: str, seconds: float) -> None:
        """Records how long a bot has thought, not counting its wait for a process."""
        self._recent[game_type, bot].append(seconds)

    def seconds_to_wait(self, game_type: str, bot: str, taken: float) -> float:
        """How long to hold back a move. The total is rounded up to a power of two."""
        slowest = max(SHORTEST_SECONDS, taken, *self._recent[game_type, bot])
        step = SHORTEST_SECONDS * 2.0 ** math.ceil(math.log2(slowest / SHORTEST_SECONDS))
        return step - taken + self._random.uniform(0, JITTER_SECONDS)
