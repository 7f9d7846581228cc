"""A folded game in this process's memory."""

import asyncio
from collections.abc import Callable, Hashable

from rapsheet.domain.refusal import NotFound
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import TableState
from rapsheet.v1.game_pb2 import Event, Game


def no_such_game() -> NotFound:
    return NotFound("GAME_NOT_FOUND", "There is no such game; check its id.")


class CachedGame:
    """The last state of a game that this process has seen. Redis may have a later one."""

    def __init__(self, game_id: str) -> None:
        self.id = game_id
        self.lock = asyncio.Lock()
        self.table: TableState | None = None
        self.last_commit: Commit | None = None
        self.shown: dict[Hashable, tuple[list[Event], Game]] = {}  # that commit, by audience
        self.commands: dict[bytes, int] = {}  # each command's first version, by idempotency key
        self.remote_version = 0  # the highest version that the feed has pointed to
        self.invalidated = False  # Redis may have lost writes since the game was read
        self.watchers: set[Callable[[], None]] = set()

    @property
    def head(self) -> TableState:
        if self.table is None:
            raise no_such_game()
        return self.table

    @property
    def stale(self) -> bool:
        return self.invalidated or self.table is None or self.table.version < self.remote_version

    def set_head(self, table: TableState | None, commit: Commit | None = None) -> None:
        self.table, self.last_commit, self.shown = table, commit, {}
        self.wake_watchers()

    def forget_last_commit(self) -> None:
        """Frees most of the game's memory. Watchers that still need the commit read it again."""
        self.last_commit, self.shown = None, {}

    def wake_watchers(self) -> None:
        for wake in self.watchers:
            wake()
