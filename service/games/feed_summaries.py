"""What a reader of the feeds can tell of a commit without the game's rules: summary and events."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from cachetools import LRUCache
from google.protobuf.message import DecodeError
from google.protobuf.unknown_fields import UnknownFieldSet

from rapsheet.domain.catalog import Catalog
from rapsheet.domain.refusal import Refusal, Unreadable
from rapsheet.domain.table.entry import Record
from rapsheet.domain.table.evolve import read_created, table_before
from rapsheet.domain.table.show.games import summarise
from rapsheet.projections.model import on_turn
from rapsheet.service.core.errors import ANY_FAILURE, HistoryDiverged
from rapsheet.service.games.history import fold_after
from rapsheet.service.log.event_store import EventStore
from rapsheet.storage.v1.storage_pb2 import FeedPointer
from rapsheet.v1.envelope_pb2 import Envelope, HiddenPart
from rapsheet.v1.game_pb2 import GAME_STATUS_FINISHED, Event, GameSummary

FOLLOWED_GAMES = 20_000
DIGEST_BYTES = 32
LAST_TIMESTAMP_MILLIS = 253_402_300_799_999  # the end of the year 9999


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

        Call it in the order of the game's commits. None if the game must be folded, and cannot.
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
        summary.rules_version = game.rules_version  # which a stored summary may lack
        # An earlier commit's deadline is out of date, and a stored summary may lack its times.
        current = pointer.summary.HasField("deadline") or pointer.summary.HasField("finish_time")
        if time and not current:
            _set_times(summary, game.move_timeout_millis, time)
        if summary.status == GAME_STATUS_FINISHED:
            self._games.pop(pointer.game_id, None)
        return summary

    async def _read_first_event(self, game_id: str) -> FollowedGame:
        try:
            [first] = await self._events.records(game_id, 1, 1)
            created, _ = read_created(first)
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
        except ANY_FAILURE as error:  # its text is left out, since that might hold a secret
            raise Unreadable(f"a log that raises {type(error).__name__} when folded") from None
        return summarise(table)


def _set_times(summary: GameSummary, move_timeout_millis: int, time: int) -> None:
    """Sets the deadline or the time of finishing that follows from a commit at `time`."""
    if summary.status == GAME_STATUS_FINISHED:
        summary.finish_time.FromMilliseconds(time)
    elif move_timeout_millis and on_turn(summary):
        summary.deadline.FromMilliseconds(time + move_timeout_millis)


async def stored_events(events: EventStore, game_id: str, first: int, last: int) -> list[Event]:
    """The events from version `first` to `last` as stored: unchecked, and with no secret."""

    async def read(version: int) -> list[Event]:
        with suppress(Unreadable):
            return [_show(version, each.record) for each in await events.read(game_id, version, 1)]
        return []

    found = await asyncio.gather(*map(read, range(first, last + 1)))
    return [event for events in found for event in events]


def _show(version: int, record: Record) -> Event:
    """A damaged length can make a field run on into the hidden data that is stored after it.

    So a digest is cut to its size, and public bytes are left out unless they are just an envelope.
    """
    digests = [HiddenPart(digest=part.digest[:DIGEST_BYTES]) for part in record.hidden]
    event = Event(version=version, hash=record.hash, hidden_parts=digests)
    with suppress(DecodeError):
        envelope = Envelope.FromString(record.public)
        if not len(UnknownFieldSet(envelope)):
            event.public_bytes = record.public
            event.payload.CopyFrom(envelope.payload)
            if 0 < envelope.unix_millis <= LAST_TIMESTAMP_MILLIS:
                event.time.FromMilliseconds(envelope.unix_millis)
    return event
