"""Works out a game's summary after each of its commits, from the feed rather than by folding."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass

from cachetools import LRUCache

from rapsheet.domain.catalog import TABLE_EVENTS, Catalog
from rapsheet.domain.refusal import Refusal, Unreadable
from rapsheet.domain.table.entry import read_entry
from rapsheet.domain.table.evolve import table_before
from rapsheet.domain.table.show.games import summarise
from rapsheet.projections.model import on_turn
from rapsheet.service.core.errors import HistoryDiverged
from rapsheet.service.games.history import fold_after
from rapsheet.service.log.event_store import EventStore
from rapsheet.service.players.profiles import Profiles
from rapsheet.storage.v1.storage_pb2 import FeedPointer
from rapsheet.v1.game_pb2 import GAME_STATUS_FINISHED, GameSummary
from rapsheet.v1.table_pb2 import GameCreated

FOLLOWED_GAMES = 20_000


@dataclass(slots=True)
class FollowedGame:
    """What a reader of the feed remembers of a game. None of it needs the game's rules."""

    game_type: str = ""
    rules_version: int = 0
    move_timeout_millis: int = 0
    summary: bytes = b""  # the latest, serialised
    unreadable: str = ""  # why its first event cannot be read, or its log not folded


class FeedSummaries:
    """A feed entry holds a summary only if its commit changed the seats or the turn.

    Other commits get the game's previous summary, with a new deadline. Only a game that is first
    met in the middle of a turn is folded, once.
    """

    def __init__(self, events: EventStore, catalog: Catalog) -> None:
        self._events = events
        self._catalog = catalog
        self._games: LRUCache[str, FollowedGame] = LRUCache(FOLLOWED_GAMES)

    async def follow(self, game_ids: set[str]) -> dict[str, FollowedGame]:
        """What is remembered of each game. New ones have their first event read."""
        games = {game_id: self._games[game_id] for game_id in game_ids if game_id in self._games}
        new = list(game_ids - games.keys())
        games.update(zip(new, await asyncio.gather(*map(self._read_first_event, new)), strict=True))
        self._games.update(games)
        return games

    async def after(
        self, game: FollowedGame, pointer: FeedPointer, time: int
    ) -> GameSummary | None:
        """The game after a commit that was made at `time`, which is 0 if that is not known.

        Call it in the order of the game's commits. None if it would take a fold that fails.
        """
        if pointer.HasField("summary"):
            game.summary = pointer.summary.SerializeToString()
        elif not game.summary and not game.unreadable:
            try:
                game.summary = (await self._fold(pointer)).SerializeToString()
            except Unreadable as error:
                game.unreadable = error.message
        if not game.summary:
            return None
        summary = GameSummary.FromString(game.summary)
        # An earlier commit's deadline is out of date, and release 0.1 stored neither time.
        current = pointer.summary.HasField("deadline") or pointer.summary.HasField("finish_time")
        if time and not current:
            _set_times(summary, game.move_timeout_millis, time)
        if summary.status == GAME_STATUS_FINISHED:
            self._games.pop(pointer.game_id, None)
        return summary

    async def _read_first_event(self, game_id: str) -> FollowedGame:
        try:
            [first] = await self._events.records(game_id, 1, 1)
            created = read_entry(first, TABLE_EVENTS).payload
            if not isinstance(created, GameCreated):
                raise Unreadable("a log that does not begin with GameCreated")
        except Unreadable as error:
            return FollowedGame(unreadable=error.message)
        return FollowedGame(created.game_type, created.rules_version, created.move_timeout_millis)

    async def _fold(self, pointer: FeedPointer) -> GameSummary:
        [first] = await self._events.records(pointer.game_id, 1, 1)
        table = table_before(self._catalog, pointer.game_id, first)
        try:
            async for steps in fold_after(self._events, table, pointer.last_version):
                table = steps[-1][2]
        except HistoryDiverged:
            raise Unreadable("a log that lacks events to which the feed points") from None
        except Refusal:
            raise
        except Exception as error:  # its text is left out, since that might hold a secret
            raise Unreadable(f"a log that raises {type(error).__name__} when folded") from None
        return summarise(table)


def _set_times(summary: GameSummary, move_timeout_millis: int, time: int) -> None:
    """Sets the deadline or the time of finishing that follows from a commit at `time`."""
    if summary.status == GAME_STATUS_FINISHED:
        summary.finish_time.FromMilliseconds(time)
    elif move_timeout_millis and on_turn(summary):
        summary.deadline.FromMilliseconds(time + move_timeout_millis)


async def add_profiles(profiles: Profiles, summaries: Iterable[GameSummary]) -> None:
    """Sets the names and subjects that an admin sees, reading each player's profile once."""
    seats = [seat for summary in summaries for seat in summary.seats if seat.player_id]
    ids = list({seat.player_id for seat in seats})
    found = dict(zip(ids, await asyncio.gather(*map(profiles.read, ids)), strict=True))
    for seat in seats:
        profile = found[seat.player_id]
        seat.display_name = profile.display_name if profile else ""
        seat.subject = profile.subject if profile else ""
