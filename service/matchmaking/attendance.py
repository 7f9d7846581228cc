"""Remembers whether players turn up for their quick matches.

A match is noted in each player's profile, and judged from its log when they next seek. So no job
has to follow the games, and the record is backed up and erased with the profile.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rapsheet.domain.ledger.results import ResultReader
from rapsheet.domain.no_shows import (
    MINUTE,
    REMEMBERED_MILLIS,
    blamed_for_abort,
    early_leavers,
    kept_out_until,
    no_shows,
)
from rapsheet.domain.refusal import Unavailable
from rapsheet.domain.table.results import CALLED_OFF
from rapsheet.domain.table.state import TableState
from rapsheet.service.core.clock import Clock
from rapsheet.service.core.errors import StoreUnavailable
from rapsheet.service.core.pacing import unmetered
from rapsheet.service.games.history import table_at
from rapsheet.service.games.repository import GameRepository
from rapsheet.service.games.timers.outages import Outages
from rapsheet.service.log.event_store import EventStore
from rapsheet.service.redis.database import Database, Script

# A field of the profile for each match: this, and the game's id. Its value is when the player
# missed the game, in Unix milliseconds, or 0 until it has been judged.
FIELD = "match:"
EXCUSED_MILLIS = 10 * MINUTE  # after an outage
# Those whom a player has stood up get this long to find each other, before that player is matched
# again. An unanswered match holds its player's next seek back for `LONGEST_HOLD_MILLIS` at most.
HEAD_START_MILLIS = 3000
LONGEST_HOLD_MILLIS = 15_000
ABORT_EVENTS = 2  # `Proposed` and `GameFinished`

# Neither script brings a deleted player back. ARGV: a field.
NOTE = Script("""#!lua
if redis.call('EXISTS', KEYS[1]) == 1 then redis.call('HSETNX', KEYS[1], ARGV[1], 0) end
""")
# ARGV: a field, its verdict or '' to drop it, and a field to drop with it. Only one caller wins.
JUDGE = Script("""#!lua flags=allow-oom
if redis.call('HGET', KEYS[1], ARGV[1]) ~= '0' then return end
if ARGV[2] ~= '' then return redis.call('HSET', KEYS[1], ARGV[1], ARGV[2]) end
redis.call('HDEL', KEYS[1], ARGV[1], ARGV[3])
""")


class Record(NamedTuple):
    """Times are Unix milliseconds."""

    misses: dict[str, int]  # when each game was missed, by its id
    held_until: int  # a seek is not matched before then

    @property
    def kept_out_until(self) -> int:
        return kept_out_until(list(self.misses.values()))


@dataclass(eq=False)
class Attendance:
    _database: Database
    _games: GameRepository
    _events: EventStore
    _outages: Outages
    _clock: Clock

    async def expect(self, game_id: str, player_ids: Sequence[str]) -> None:
        """Notes a match. A table of one player and bots keeps nobody waiting, so is left out."""
        if len(keys := [self._key(each) for each in player_ids if each]) > 1:
            await asyncio.gather(*[self._database.run(NOTE, [k], [FIELD + game_id]) for k in keys])

    async def record_of(self, player_id: str) -> Record:
        """Judges the matches that have ended. Each game that was played makes up for one miss."""
        key, now = self._key(player_id), self._clock.now()
        noted, holds = await self._read(key), [0]
        misses = {game: at for game, at in noted.items() if at > now - REMEMBERED_MILLIS}
        if forgotten := [FIELD + game for game, at in noted.items() if at and game not in misses]:
            await self._database.call("HDEL", key, *forgotten)
        tables = await asyncio.gather(*[self._load(key, g) for g, at in noted.items() if not at])
        for table in sorted(filter(None, tables), key=lambda table: table.time):
            if table.finished:
                await self._judge(table, player_id, misses)
            elif table.state is None and table.seat_of(player_id) is None:
                holds.append((table.deadline or now) + HEAD_START_MILLIS)
        holds += [at + HEAD_START_MILLIS for at in misses.values()]
        return Record(misses, min(max(holds), now + LONGEST_HOLD_MILLIS))

    async def _judge(self, table: TableState, player_id: str, misses: dict[str, int]) -> None:
        assert table.seating.result
        seat, forgiven = table.seat_for(player_id), ""
        if seat in await self._blamed(table) or await self._left_early(table, player_id):
            if not await self._excused(table):
                misses[table.id] = table.time
        elif table.seating.result.reason not in CALLED_OFF and misses:
            del misses[forgiven := min(misses, key=misses.__getitem__)]
        verdict = FIELD + table.id, misses.get(table.id, ""), FIELD + forgiven
        await self._database.run(JUDGE, [self._key(player_id)], verdict)

    async def _blamed(self, table: TableState) -> Sequence[int]:
        """The seats that caused a game to be called off."""
        result = table.seating.result
        assert result
        if result.HasField("aborted_by"):
            before = await self._before(table, ABORT_EVENTS)
            return blamed_for_abort(before, result.aborted_by, table.time)
        if result.reason == "expired" and table.state is not None:
            return (await self._before(table, 1)).deciding
        return no_shows(table)

    async def _before(self, table: TableState, events: int) -> TableState:
        game = await self._games.load(table.id)
        return await table_at(self._events, game, table.version - events, unmetered)

    async def _left_early(self, table: TableState, player_id: str) -> bool:
        seat, reader = table.seat_for(player_id), ResultReader()
        if table.state is None or seat in table.in_play:
            return False
        async for page in self._events.pages(table.id, 1, table.version):
            for stored in page:
                reader.see(stored.record)
            if player_id in reader.movers:
                break
        return seat in early_leavers(table, reader.movers)

    async def _excused(self, table: TableState) -> bool:
        if table.time <= self._clock.now() - REMEMBERED_MILLIS:
            return True
        await self._outages.refresh(table.id, is_new=True)  # an idle partition has no beats
        since = table.config.created_at - EXCUSED_MILLIS
        return any(
            start <= table.time and end >= since for start, end in self._outages.of(table.id)
        )

    async def _load(self, key: str, game_id: str) -> TableState | None:
        """A game that cannot be read, or that a restore has lost, is held against nobody."""
        try:
            table = (await self._games.load(game_id)).table
        except StoreUnavailable:
            raise
        except Unavailable:
            table = None
        if table is None:
            await self._database.run(JUDGE, [key], [FIELD + game_id, "", FIELD])
        return table

    async def _read(self, key: str) -> dict[str, int]:
        flat = await self._database.call("HGETALL", key)
        return {
            name.decode().removeprefix(FIELD): int(value)
            for name, value in zip(flat[::2], flat[1::2], strict=True)
            if name.startswith(FIELD.encode())
        }

    def _key(self, player_id: str) -> str:
        return self._database.keys.of("player", player_id)
