"""A game in this process's memory."""

import asyncio
from collections.abc import Callable, Hashable

from rapsheet.domain.refusal import NotFound
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import TableState
from rapsheet.v1.game_pb2 import Event, Game


def no_such_game() -> NotFound:
    return NotFound("GAME_NOT_FOUND", "There is no such game; check its id.")


class LiveGame:
    """What this process last knew of a game. Only Redis knows whether that is still so."""

    def __init__(self, game_id: str) -> None:
        self.id = game_id
        self.lock = asyncio.Lock()
        self.table: TableState | None = None
        self.last_commit: Commit | None = None
        self.shown: dict[Hashable, tuple[list[Event], Game]] = {}  # that commit, by who sees it
        self.commands: dict[bytes, int] = {}  # the first version of each, by its stamp's key
        self.restarted_deadline = 0
        self.heard_of = 0  # the highest version that the feed has pointed to
        self.doubtful = False  # Redis may have lost writes since this was checked
        self.watchers: set[Callable[[], None]] = set()

    @property
    def head(self) -> TableState:
        if self.table is None:
            raise no_such_game()
        return self.table

    @property
    def behind(self) -> bool:
        return self.doubtful or self.table is None or self.table.version < self.heard_of

    def move_to(self, table: TableState | None, commit: Commit | None = None) -> None:
        self.table, self.last_commit, self.restarted_deadline = table, commit, 0
        self.shown = {}
        self.wake()

    def forget_last_commit(self) -> None:
        """It is most of a cached game's memory, and only saves its watchers a read."""
        self.last_commit, self.shown = None, {}

    def wake(self) -> None:
        for wake in self.watchers:
            wake()
