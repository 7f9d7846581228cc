"""One partition's webhooks: a queue for each game, and those that were given up on.

Every key has the partition's hash tag, so a rollback takes them back together with the feed.
"""

import asyncio
import json
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from rapsheet.service.core.clock import Clock
from rapsheet.service.log.feeds import Cursor
from rapsheet.service.redis.connection import Argument
from rapsheet.service.redis.database import Database, Script
from rapsheet.storage.v1.storage_pb2 import StoredWebhook

MAX_FAILED = 5000  # in each partition


def _script(body: str, when_full: bool = True) -> Script:
    """Names the keys that all these scripts take. Any further keys are games' queues."""
    header = "#!lua flags=allow-oom" if when_full else "#!lua"
    return Script(f"{header}\nlocal state, due, waiting, failed = unpack(KEYS, 1, 4)\n{body}")


# Queues a webhook, unless it is waiting already. Its five arguments begin at ARGV[at].
PUSH = """
local function push(queue, at)
  local game, id, time, now, webhook = unpack(ARGV, at, at + 4)
  if redis.call('ZADD', waiting, 'NX', time, id) == 0 then return end
  redis.call('RPUSH', queue, webhook)
  redis.call('ZADD', due, 'NX', now, game)
end
"""
# Ends the script unless the caller's claim, which is its first four arguments, still holds.
CHECK_CLAIM = """
local queue, game, claimed_until, id, webhook = KEYS[5], unpack(ARGV, 1, 4)
if tonumber(redis.call('ZSCORE', due, game)) ~= tonumber(claimed_until)
  or redis.call('LINDEX', queue, 0) ~= webhook then return false end
"""
# Removes the claimed webhook, and makes the game's next one due at ARGV[5].
POP = """
redis.call('LPOP', queue)
redis.call('ZREM', waiting, id)
if redis.call('EXISTS', queue) == 1 then
  redis.call('ZADD', due, ARGV[5], game)
else
  redis.call('ZREM', due, game)
end
"""

BEGIN = _script("redis.call('HSETNX', state, 'position', ARGV[1])")
ADVANCE = _script(
    f"""{PUSH}
if (redis.call('HGET', state, 'position') or '') ~= ARGV[1] then return 0 end
redis.call('HSET', state, 'position', ARGV[2])
for i = 5, #KEYS do push(KEYS[i], 3 + (i - 5) * 5) end
return 1
""",
    when_full=False,
)
CLAIM = _script("""
local games = redis.call('ZRANGE', due, '-inf', ARGV[1], 'BYSCORE', 'LIMIT', 0, ARGV[3])
for _, game in ipairs(games) do redis.call('ZADD', due, ARGV[2], game) end
return games
""")
DELIVERED = _script(CHECK_CLAIM + POP)
RETRY = _script(f"""{CHECK_CLAIM}
redis.call('ZADD', due, ARGV[5], game)
redis.call('LSET', queue, 0, ARGV[6])
if ARGV[6] ~= webhook then redis.call('HSET', state, 'last_failure', ARGV[6]) end
""")
GIVE_UP = _script(f"""{CHECK_CLAIM}
if redis.call('LLEN', failed) >= tonumber(ARGV[7]) then return false end
{POP}
redis.call('HSET', state, 'last_failure', ARGV[6])
redis.call('RPUSH', failed, ARGV[6])
return 1
""")
RESEND = _script(f"""{PUSH}
if redis.call('LREM', failed, 1, ARGV[1]) == 0 then return 0 end
push(KEYS[5], 2)
return 1
""")


class FeedPosition(NamedTuple):
    """How much of the feed has been turned into webhooks."""

    cursor: Cursor
    caught_up_at: int  # when the cursor was last at the feed's head, in Unix milliseconds
    rescanning: bool = False  # the feed was rewritten, and is being read again from its start

    @classmethod
    def parse(cls, stored: bytes) -> Self:
        number, digest, caught_up_at, rescanning = json.loads(stored)
        return cls(Cursor(number, digest.encode()), caught_up_at, rescanning)

    def serialise(self) -> str:
        number, digest = self.cursor
        return json.dumps([number, digest.decode(), self.caught_up_at, self.rescanning])


class QueuedWebhook(NamedTuple):
    webhook: StoredWebhook
    stored: bytes  # the serialised form, which a script compares before it writes


class Claim(NamedTuple):
    """The sole right to send a game's first webhook, `until` a time in Unix milliseconds."""

    game_id: str
    until: int


class QueueFigures(NamedTuple):
    queued: int
    oldest: int | None  # the time of the oldest queued webhook's commit
    failed: int
    dropped: int  # a stored count of failed ones that were deleted for room; it no longer grows
    last_failure: StoredWebhook | None


class WebhookQueue:
    """Times are Unix milliseconds. A full Redis takes no new webhook, but lets the rest be sent."""

    def __init__(self, database: Database, clock: Clock, partition: int) -> None:
        self._clock = clock
        self.partition = partition
        self._database = database
        self._keys = database.keys
        names = "webhooks", "webhooks.due", "webhooks.waiting", "webhooks.failed"
        self._shared = [database.keys.within(partition, name) for name in names]
        self._state, _, self._waiting, self._failed = self._shared

    async def begin(self, position: FeedPosition) -> None:
        """Stores the position, unless there is one."""
        await self._run(BEGIN, [], position.serialise())

    async def position(self) -> FeedPosition | None:
        stored = await self._database.call("HGET", self._state, "position")
        return FeedPosition.parse(stored) if stored else None

    async def advance(
        self, old: FeedPosition | None, new: FeedPosition, webhooks: Sequence[StoredWebhook]
    ) -> bool:
        """Queues webhooks and moves the position, in one step. False if it was not at `old`."""
        pushes = [argument for webhook in webhooks for argument in _push_arguments(webhook)]
        games, expected = [each.game.id for each in webhooks], old.serialise() if old else ""
        return bool(await self._run(ADVANCE, games, expected, new.serialise(), *pushes))

    async def keys(self) -> list[str]:
        """All that the queue has now."""
        games = await self._database.call("ZRANGE", self._shared[1], 0, -1)
        return self._shared + [self._queue(game_id.decode()) for game_id in games]

    async def size(self) -> int:
        return int(await self._database.call("ZCARD", self._waiting))

    async def claim(self, now: int, until: int, count: int) -> list[Claim]:
        """Claims up to `count` of the games whose first webhook is due."""
        games = await self._run(CLAIM, [], now, until, count)
        return [Claim(game_id.decode(), until) for game_id in games]

    async def first(self, claim: Claim) -> QueuedWebhook | None:
        stored = await self._database.call("LINDEX", self._queue(claim.game_id), 0)
        return _parse(stored) if stored else None

    async def delivered(self, claim: Claim, first: QueuedWebhook, now: int) -> None:
        await self._settle(DELIVERED, claim, first, now)

    async def retry(
        self, claim: Claim, first: QueuedWebhook, updated: StoredWebhook, due: int
    ) -> None:
        await self._settle(RETRY, claim, first, due, updated.SerializeToString())

    async def give_up(
        self, claim: Claim, first: QueuedWebhook, updated: StoredWebhook, now: int
    ) -> bool:
        """Moves it to the failed ones. False if they are too many, or the claim has lapsed."""
        stored = updated.SerializeToString()
        return await self._settle(GIVE_UP, claim, first, now, stored, MAX_FAILED)

    async def failed(self) -> list[QueuedWebhook]:
        """Those that were given up on, oldest first."""
        return list(map(_parse, await self._database.call("LRANGE", self._failed, 0, -1)))

    async def resend(self, failed: QueuedWebhook) -> bool:
        """Queues a failed webhook afresh. False if it is no longer among the failed."""
        webhook = StoredWebhook.FromString(failed.stored)
        webhook.queued_at, webhook.attempts, webhook.rejections = self._clock.now(), 0, 0
        arguments = failed.stored, *_push_arguments(webhook)
        return bool(await self._run(RESEND, [webhook.game.id], *arguments))

    async def discard(self, failed: QueuedWebhook) -> bool:
        return bool(await self._database.call("LREM", self._failed, 1, failed.stored))

    async def figures(self) -> QueueFigures:
        queued, oldest, failed, (dropped, last_failure) = await asyncio.gather(
            self.size(),
            self._database.call("ZRANGE", self._waiting, 0, 0, "WITHSCORES"),
            self._database.call("LLEN", self._failed),
            self._database.call("HMGET", self._state, "dropped", "last_failure"),
        )
        return QueueFigures(
            queued,
            int(float(oldest[1])) if oldest else None,
            failed,
            int(dropped or 0),
            StoredWebhook.FromString(last_failure) if last_failure else None,
        )

    async def _settle(
        self, script: Script, claim: Claim, first: QueuedWebhook, *arguments: Argument
    ) -> bool:
        claimed = claim.game_id, claim.until, first.webhook.id, first.stored
        return bool(await self._run(script, [claim.game_id], *claimed, *arguments))

    async def _run(self, script: Script, game_ids: list[str], *arguments: Argument) -> Any:
        keys = self._shared + [self._queue(game_id) for game_id in game_ids]
        # A claim need not wait for replicas: losing one only sends a webhook twice.
        return await self._database.run(script, keys, arguments, durable=script is not CLAIM)

    def _queue(self, game_id: str) -> str:
        return self._keys.within(self.partition, f"webhooks:{game_id}")


def _parse(stored: bytes) -> QueuedWebhook:
    return QueuedWebhook(StoredWebhook.FromString(stored), stored)


def _push_arguments(webhook: StoredWebhook) -> tuple[Argument, ...]:
    stored = webhook.SerializeToString()
    return webhook.game.id, webhook.id, webhook.unix_millis, webhook.queued_at, stored
