"""Executes every command, after giving the game's clocks the time that outages took from them."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto

from google.protobuf.message import Message

from rapsheet.domain.catalog import TABLE_EVENTS
from rapsheet.domain.messages import type_url
from rapsheet.domain.refusal import NotNow, Refusal, Stale, Unreadable
from rapsheet.domain.table.decide import decide
from rapsheet.domain.table.entry import read_entry
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import SERVER, TableState
from rapsheet.service.core.clock import Clock
from rapsheet.service.core.errors import ANY_FAILURE
from rapsheet.service.core.jobs import Job
from rapsheet.service.core.pacing import Meter, unmetered
from rapsheet.service.core.telemetry import log
from rapsheet.service.games.repository import CommandResult, Decide, GameRepository
from rapsheet.service.games.timers.deadlines import Deadlines
from rapsheet.service.games.timers.due_times import DueTimes
from rapsheet.service.games.timers.outages import Outages
from rapsheet.service.log.event_store import NO_IDEMPOTENCY_KEY, EventStore, IdempotencyKey
from rapsheet.v1.table_pb2 import GiveBackTime, TermsSet

SETTLE_SECONDS = 0.1
GAMES_AT_ONCE = 32


class Outcome(Enum):
    STORED = auto()
    NOT_NEEDED = auto()  # the game is over or gone, or the command does not apply to it
    FAILED = auto()  # this replica cannot read the game, or its rules have raised an error


class TimeOwed(Exception):
    """The command must wait: deciding it now would charge an outage to a player's clock."""


@dataclass(eq=False)
class Referee:
    _games: GameRepository
    _events: EventStore
    _due_times: DueTimes
    _outages: Outages
    _deadlines: Deadlines
    _clock: Clock

    def __post_init__(self) -> None:
        self.job = Job("outages", self._settle_ended_outages, SETTLE_SECONDS)

    async def execute(
        self,
        game_id: str,
        decide_command: Decide,
        idempotency: IdempotencyKey = NO_IDEMPOTENCY_KEY,
        meter: Meter = unmetered,
    ) -> CommandResult:
        """Like `GameRepository.execute`."""

        async def decide_unless_owed(table: TableState | None) -> Commit:
            if table and table.clock and await self._owed(table):
                raise TimeOwed
            commit = await decide_command(table)
            if table is None:
                await self._outages.refresh(game_id, is_new=True)
            return commit

        while True:
            try:
                return await self._games.execute(game_id, decide_unless_owed, idempotency, meter)
            except TimeOwed:
                await self._give_back(game_id)

    async def impose(self, game_id: str, command: Message) -> Outcome:
        """Executes a command of the server's own. Only a failure of the store is raised."""

        async def decide_command(table: TableState | None) -> Commit:
            if table is None:
                raise NotNow("NOT_DUE", "The game is gone.")
            return decide(table, SERVER, command, self._clock.now())

        return await _outcome(game_id, type(command), self.execute(game_id, decide_command))

    async def _owed(self, table: TableState) -> int:
        if not table.finished:
            await self._outages.refresh(table.id)
        return self._deadlines.lost_time(table)

    async def _give_back(self, game_id: str) -> None:
        async def decide_remedy(table: TableState | None) -> Commit:
            if table is None or not (lost := await self._owed(table)):
                raise Stale("STALE_VERSION", "The game is owed nothing.")
            return decide(table, SERVER, GiveBackTime(millis=lost), self._clock.now())

        with suppress(Stale):
            await self._games.execute(game_id, decide_remedy, NO_IDEMPOTENCY_KEY, unmetered)

    async def _settle_ended_outages(self) -> None:
        """Shows players their new deadlines now, rather than at each game's next command."""
        await asyncio.gather(*map(self._settle, list(self._outages.ended)))

    async def _settle(self, partition: int) -> None:
        self._outages.ended.discard(partition)
        try:
            game_ids = await self._due_times.pending(partition)
            for first in range(0, len(game_ids), GAMES_AT_ONCE):
                some = game_ids[first : first + GAMES_AT_ONCE]
                settling = [_outcome(each, GiveBackTime, self._settle_game(each)) for each in some]
                await asyncio.gather(*settling)
        except Refusal:
            self._outages.ended.add(partition)
            raise

    async def _settle_game(self, game_id: str) -> None:
        """`TermsSet` is a game's second or third event, so one without a clock is not loaded."""
        for stored in await self._events.read(game_id, 2, 2):
            if type_url(TermsSet).encode() in stored.record.public:
                terms = read_entry(stored.record, TABLE_EVENTS).payload
                if isinstance(terms, TermsSet) and terms.HasField("clock"):
                    await self._give_back(game_id)


async def _outcome(game_id: str, command: type[Message], work: Awaitable[object]) -> Outcome:
    """Keeps one game's damage or faulty rules from holding up the others."""
    try:
        await work
    except NotNow:
        return Outcome.NOT_NEEDED
    except Unreadable:
        return Outcome.FAILED
    except Refusal:
        raise
    except ANY_FAILURE as error:
        message = "A game's rules failed at a command of the server."
        log.error(message, game_id=game_id, command=command.__name__, exc_info=error)
        return Outcome.FAILED
    return Outcome.STORED
