"""Gets a move for a bot's seat, within its host's rate, whatever the bot does."""

import asyncio
import time

from cachetools import TTLCache
from google.protobuf.message import Message

from rapsheet.domain.dice import SEED_BYTES
from rapsheet.domain.rules import random_bot
from rapsheet.domain.table.state import TableState
from rapsheet.domain.table.time.default_moves import moves_to_draw_from
from rapsheet.service.core import metrics
from rapsheet.service.core.logging import log
from rapsheet.service.core.randomness import Randomness
from rapsheet.service.core.settings import CoreSettings
from rapsheet.service.core.token_buckets import TokenBuckets
from rapsheet.service.games.bots.pace import BotPace, needs_pace
from rapsheet.service.games.bots.pool import BotPool
from rapsheet.service.games.bots.process import Task

BURST_SECONDS = 20
# After this many failures in a row, a game's bot is not asked for a while, and moves at random.
MAX_FAILURES = 3
FAILURE_SECONDS = 60
FAILING_GAMES = 100_000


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
            await asyncio.sleep(
                self._pace.seconds_to_wait(table.rules.name, table.bot_of(seat), taken)
            )
        return move

    def close(self) -> None:
        self._pool.close()

    async def _think(self, table: TableState, seat: int, paced: bool) -> Message:
        position, rules, bot = table.position(seat), table.rules, table.bot_of(seat)
        failures = self._failures.get((table.id, bot), 0)
        random = self._randomness.generator("bot", table.id, table.version, seat)
        # A paced seat queues for a process even with one move, or a long queue would give it away.
        trivial = (len(position.moves) == 1 and not paced) or rules.bots.get(bot) is random_bot
        if trivial or failures >= MAX_FAILURES:  # default moves alone might never end the game
            return random_bot(position, random)
        try:
            task = Task(rules.name, rules.version, bot, position, random.randbytes(SEED_BYTES))
            choice = await self._pool.choose(_quota_key(table), task)
        except Exception as error:
            self._failures[table.id, bot] = failures + 1
            metrics.BOT_FAILURES.inc()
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
