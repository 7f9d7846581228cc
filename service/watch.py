"""One reader's way through one game: each version once, in order, in whole commands."""

from collections.abc import Sequence
from contextlib import aclosing

from rapsheet.domain.table.entry import Entry
from rapsheet.domain.table.state import TableState
from rapsheet.service.games import Games
from rapsheet.service.history import Diverged, follow
from rapsheet.service.live import LiveGame
from rapsheet.service.store.logs import Logs


class Watch:
    """`table` is the game as far as the reader has been told of it."""

    def __init__(self, games: Games, logs: Logs, live: LiveGame, table: TableState) -> None:
        self.live = live
        self.table = table
        self._games = games
        self._logs = logs

    @property
    def at_head(self) -> bool:
        return self.live.table is not None and self.table.head_hash == self.live.table.head_hash

    async def advance(self) -> Sequence[Entry]:
        """The next events, if there are any: from memory if they are the last commit."""
        live = self.live
        if live.behind:
            await self._games.catch_up(live)
        if self.at_head:
            return ()
        if (commit := live.last_commit) and commit.before.head_hash == self.table.head_hash:
            self.table = commit.after
            return commit.entries
        if live.table is None or live.table.version <= self.table.version:
            raise Diverged(self.table.version)
        return await self._read_whole_commands(live.table.version)

    async def _read_whole_commands(self, last: int) -> Sequence[Entry]:
        entries: list[Entry] = []
        whole = 0
        async with aclosing(follow(self._logs, self.table, last)) as pages:
            async for steps in pages:
                for _, entry, table in steps:
                    entries.append(entry)
                    if table.at_command_end:
                        self.table, whole = table, len(entries)
                if whole:
                    return entries[:whole]
        raise Diverged(self.table.version)
