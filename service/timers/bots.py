"""Gets a move for a bot's seat, within its host's rate, whatever the bot does."""

from random import Random

from cachetools import TTLCache
from google.protobuf.message import Message

from rapsheet.domain.rules import random_bot
from rapsheet.domain.table.state import TableState
from rapsheet.service.settings import Settings
from rapsheet.service.telemetry import metrics
from rapsheet.service.telemetry.logging import log
from rapsheet.service.timers.bot_pool import BotPool
from rapsheet.service.token_buckets import TokenBuckets

BURST_SECONDS = 20
# After this many failures in a row, a game's bot is not asked for a while, and moves at random.
MAX_FAILURES = 3
FAILURE_SECONDS = 60
FAILING_GAMES = 100_000


class BotPlayer:
    def __init__(self, settings: Settings) -> None:
        self._pool = BotPool(settings.bot_processes, settings.bot_timeout)
        self._rates = TokenBuckets(settings.bot_rate, max(1, settings.bot_rate * BURST_SECONDS))
        self._failures: TTLCache[tuple[str, str], int] = TTLCache(FAILING_GAMES, FAILURE_SECONDS)
        self._random = Random()

    def reserve_move(self, table: TableState) -> float:
        """Charges the game's host for one bot move. Returns the seconds that it must wait."""
        return self._rates.take(_quota_key(table), 1)

    async def choose(self, table: TableState, seat: int) -> Message:
        position, rules, bot = table.position(seat), table.rules, table.bot_of(seat)
        failures = self._failures.get((table.id, bot), 0)
        trivial = len(position.moves) == 1 or rules.bots.get(bot) is random_bot
        if trivial or failures >= MAX_FAILURES:  # default moves alone might never end the game
            return random_bot(position, self._random)
        try:
            move = await self._pool.choose(_quota_key(table), rules, bot, position)
        except Exception as error:
            self._failures[table.id, bot] = failures + 1
            metrics.BOT_FAILURES.inc()
            late = isinstance(error, TimeoutError)
            message = f"A bot {'timed out' if late else 'failed'}, and gets the default move."
            log.error(message, game_id=table.id, bot=bot, exc_info=None if late else error)
            return rules.default_move(position)
        self._failures.pop((table.id, bot), None)
        return move

    def close(self) -> None:
        self._pool.close()


def _quota_key(table: TableState) -> str:
    """A game that the backend arranged has no host, and gets a share of its own."""
    return table.config.created.host or table.id
