"""One watcher's position in one game. It gets each version once, in order, in whole commands."""

from collections.abc import Sequence

from rapsheet.domain.table.entry import Entry
from rapsheet.domain.table.state import TableState
from rapsheet.service.games.cache import CachedGame
from rapsheet.service.games.history import HistoryDiverged, commits_after
from rapsheet.service.games.repository import GameRepository
from rapsheet.service.store.event_store import EventStore


class WatchCursor:
    """`table` is the game as far as the watcher has been sent it."""

    def __init__(
        self, games: GameRepository, events: EventStore, game: CachedGame, table: TableState
    ) -> None:
        self.game = game
        self.table = table
        self._games = games
        self._events = events

    @property
    def at_head(self) -> bool:
        return self.game.table is not None and self.table.head_hash == self.game.table.head_hash

    async def advance(self) -> Sequence[Entry]:
        """The next events, if there are any. The last commit comes from memory, not from Redis."""
        game = self.game
        if game.stale:
            await self._games.refresh_if_stale(game)
        if self.at_head:
            return ()
        if (commit := game.last_commit) and commit.before.head_hash == self.table.head_hash:
            self.table = commit.after
            return commit.entries
        if game.table is None or game.table.version <= self.table.version:
            raise HistoryDiverged(self.table.version)
        stored = await commits_after(self._events, self.table, game.table.version)
        self.table = stored[-1].commit.after
        return [entry for each in stored for entry in each.commit.entries]
