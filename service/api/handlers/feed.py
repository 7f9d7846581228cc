"""WatchFeed, which streams every game's commits to an admin, without the hidden parts."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Sequence

from rapsheet.domain.refusal import Invalid, NotNow, Unreadable
from rapsheet.domain.rules import SPECTATOR
from rapsheet.domain.table.entry import Record, read_entry
from rapsheet.domain.table.show.games import show_event, translate_summary
from rapsheet.service.api.call import Call
from rapsheet.service.api.cursors import feed_cursor, read_feed_cursor
from rapsheet.service.api.streams import Stream
from rapsheet.service.core.errors import ANY_FAILURE
from rapsheet.service.games.feed_summaries import FeedSummaries, FollowedGame, stored_events
from rapsheet.service.log.feeds import Cursor, FeedEntry
from rapsheet.storage.v1.storage_pb2 import FeedPointer
from rapsheet.v1 import admin_service_pb2 as pb
from rapsheet.v1.admin_service_pb2 import FeedCommit
from rapsheet.v1.game_pb2 import Event

PAGE_BYTES = 256 * 1024
POINTERS_AT_ONCE = 64  # of each partition
COMMITS_AT_ONCE = 64


async def watch_feed(
    call: Call, request: pb.WatchFeedRequest, stream: Stream
) -> AsyncGenerator[pb.WatchFeedResponse, None]:
    backend = call.backend
    call.require_admin()
    if request.from_now and request.cursor:
        raise Invalid("MALFORMED", "Set either cursor or from_now, not both.")
    if request.from_now:
        cursors = await backend.feeds.heads()
    else:
        cursors = read_feed_cursor(request.cursor, backend.settings.partitions)
    reader = FeedReader(call, cursors, request.summaries_only)
    first = True
    while True:
        heads = list(backend.follower.heads)
        commits = await reader.next_page(heads)
        if commits or first or stream.heartbeat_due:
            await backend.authenticator.confirm(call.identity)
            yield pb.WatchFeedResponse(commits=commits, cursor=feed_cursor(reader.cursors))
            first = False
        elif heads == backend.follower.heads:
            with backend.inboxes.wake_at_next_commit(stream.wake):
                await stream.wait()


class FeedReader:
    """`cursors` is the position after the last page that was returned."""

    def __init__(self, call: Call, cursors: list[Cursor], summaries_only: bool) -> None:
        self.cursors = cursors
        self._backend = call.backend
        self._call = call
        self._summaries_only = summaries_only
        self._summaries = FeedSummaries(call.backend.events, call.backend.catalog)
        self._unread: deque[tuple[int, FeedEntry]] = deque()
        self._unsent: deque[tuple[int, Cursor, FeedCommit]] = deque()

    async def next_page(self, heads: Sequence[Cursor]) -> list[FeedCommit]:
        """The next commits, or none. A partition whose cursor is at its head is not read."""
        if not self._unread and not self._unsent:
            moved = [p for p, cursor in enumerate(self.cursors) if cursor != heads[p]]
            for partition, entries in await asyncio.gather(*map(self._read_feed, moved)):
                self._unread += [(partition, entry) for entry in entries]
        page: list[FeedCommit] = []
        size = 0
        await self._add_profiles()  # again, since a player may have been deleted meanwhile
        while self._unsent or self._unread:
            if not self._unsent:
                await self._read_commits()
                await self._add_profiles()
            partition, cursor, commit = self._unsent[0]
            size += commit.ByteSize()
            if page and size > PAGE_BYTES:
                break
            page.append(commit)
            self.cursors[partition] = cursor
            self._unsent.popleft()
        return page

    async def _add_profiles(self) -> None:
        seats = [seat for *_, commit in self._unsent for seat in commit.summary.seats]
        await self._backend.profiles.fill_for_admin(seats)

    async def _read_feed(self, partition: int) -> tuple[int, list[FeedEntry]]:
        after = self.cursors[partition]
        batch = await self._backend.follower.read(partition, after, POINTERS_AT_ONCE, safe=False)
        if batch.rewound:
            message = (
                "The store has lost commits that you were sent. Begin again without a cursor, and "
                "compare the events' hashes with those that you hold."
            )
            raise NotNow("HISTORY_DIVERGED", message)
        return partition, batch.entries

    async def _read_commits(self) -> None:
        """Reads the next few commits' events together, and then summarises them in order."""
        chunk = [self._unread.popleft() for _ in range(min(COMMITS_AT_ONCE, len(self._unread)))]
        pointers = [entry.pointer for _, entry in chunk]
        games = await self._summaries.follow({pointer.game_id for pointer in pointers})
        commits = await asyncio.gather(*[self._read(games[p.game_id], p) for p in pointers])
        for (partition, (cursor, pointer)), commit in zip(chunk, commits, strict=True):
            game = games[pointer.game_id]
            time = commit.events[-1].time.ToMilliseconds() if commit.events else 0
            if (summary := await self._summaries.after(game, pointer, time)) is not None:
                commit.summary.CopyFrom(summary)
                translate_summary(commit.summary, self._backend.catalog, self._call.language)
                commit.game_type = summary.game_type
            else:
                commit.unreadable = commit.unreadable or game.unreadable
            if self._summaries_only:
                commit.ClearField("events")
            self._unsent.append((partition, cursor, commit))

    async def _read(self, game: FollowedGame, pointer: FeedPointer) -> FeedCommit:
        """A commit with its events; for `summaries_only` just the last, which has its time."""
        game_id, last = pointer.game_id, pointer.last_version
        first = last if self._summaries_only else pointer.first_version
        commit = FeedCommit(game_id=game_id, game_type=game.game_type, version=last)
        try:
            records = await self._backend.events.records(game_id, first, last, self._call.meter)
            commit.events.extend(self._show(game, records))
        except Unreadable as error:
            commit.unreadable = error.message
            commit.events.extend(await stored_events(self._backend.events, game_id, first, last))
        return commit

    def _show(self, game: FollowedGame, records: list[Record]) -> list[Event]:
        if not game.game_type:
            raise Unreadable("this game's first event")
        game_type = self._backend.catalog.pinned(game.game_type, game.rules_version)
        entries = [read_entry(record, game_type.events) for record in records]
        language = self._call.language
        try:
            return [show_event(entry, game_type.rules, SPECTATOR, language) for entry in entries]
        except ANY_FAILURE as error:  # its text is left out, since that might hold a secret
            raise Unreadable(f"an event that raises {type(error).__name__} when shown") from None
