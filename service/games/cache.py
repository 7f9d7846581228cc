"""Folded games in this process's memory, with their checkpoints and latest updates."""

import asyncio
from bisect import bisect_right
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable, Sequence
from weakref import WeakValueDictionary

from rapsheet.domain.refusal import NotFound
from rapsheet.domain.table.entry import Entry
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.show.games import TableEncoder
from rapsheet.domain.table.state import TableState
from rapsheet.service.core.pacing import SLICE, call_in_turns
from rapsheet.service.locales import text

CHECKPOINT_EVENTS = SLICE  # so that any past position is one slice of work away
EVENTS_PER_WEIGHT = 256  # a game counts against the cache's size once for each so many events
UPDATES_PER_GAME = 4
UPDATES_IN_ALL = 1024
RENDERINGS_PER_UPDATE = 32  # one for each sight and language, and more when a player is renamed

Rendered = dict[Hashable, tuple[list[bytes], bytes]]  # serialised events, and the game after them


def no_such_game() -> NotFound:
    return NotFound("GAME_NOT_FOUND", text("There is no such game; check its id."))


class CachedGame:
    """The last state of a game that this process has seen. Redis may have a later one."""

    def __init__(self, game_id: str) -> None:
        self.id = game_id
        self.lock = asyncio.Lock()
        self.table: TableState | None = None
        self.checkpoints: list[TableState] = []  # earlier tables, oldest first
        self.commands: dict[bytes, int] = {}  # each command's first version, by idempotency key
        # The latest events that watchers were sent, by the version that they follow.
        self.updates: dict[int, tuple[Commit, Rendered]] = {}
        self.encoder: TableEncoder | None = None  # of the table that was last sent
        self.watchers: dict[Callable[[], None], None] = {}  # a set, in the order of arrival
        self.presence_changes = 0  # how often a player has come or gone
        self.remote_version = 0  # the highest version that the feed or a hint has pointed to
        self.invalidated = False  # Redis may have lost writes since the game was read
        self.read_failed = False  # so watchers no longer rely on a read that is under way
        self.epoch = 0  # the store's connection epoch when the whole log was last checked
        self.reads_begun = 0
        self.last_read = 0  # the number of the last read that succeeded

    @property
    def head(self) -> TableState:
        if self.table is None:
            raise no_such_game()
        return self.table

    @property
    def stale(self) -> bool:
        if self.invalidated or self.read_failed or self.table is None:
            return True
        return self.table.version < self.remote_version

    def set_head(self, table: TableState | None) -> None:
        self.table = table
        if table is not None:
            add_checkpoint(self.checkpoints, table)
        self.wake_watchers()

    def nearest(self, version: int) -> TableState | None:
        """The latest table in memory that is not after this version."""
        if version >= self.head.version:
            return self.head
        if update := self.updates.get(version):
            return update[0].before
        index = bisect_right(self.checkpoints, version, key=lambda table: table.version)
        return self.checkpoints[index - 1] if index else None

    def rendered(self, table: TableState, entries: Sequence[Entry]) -> Rendered:
        """The cache of renderings for these events, which led to `table`."""
        update = self.updates.get(table.version - len(entries))
        if update is None or update[0].entries is not entries:
            return {}
        if len(update[1]) >= RENDERINGS_PER_UPDATE:
            update[1].clear()
        return update[1]

    def wake_watchers(self) -> None:
        call_in_turns(list(self.watchers))


def add_checkpoint(checkpoints: list[TableState], table: TableState) -> None:
    """Keeps the table if it is far enough from the last one kept."""
    if table.version >= (checkpoints[-1].version if checkpoints else 0) + CHECKPOINT_EVENTS:
        checkpoints.append(table)


class GameCache:
    """Holds the games that are in use, and the most recently used ones up to a total weight."""

    def __init__(self, size: int) -> None:
        self.in_use: WeakValueDictionary[str, CachedGame] = WeakValueDictionary()
        self._room = size
        self._recent: OrderedDict[str, tuple[CachedGame, int]] = OrderedDict()
        self._updates: deque[tuple[dict[int, tuple[Commit, Rendered]], int]] = deque()

    def get(self, game_id: str) -> CachedGame:
        """The cached game, or a new and empty one."""
        if kept := self._recent.get(game_id):
            return kept[0]
        return self.in_use.setdefault(game_id, CachedGame(game_id))

    def keep(self, game: CachedGame) -> None:
        """Marks the game as just used, and evicts others until it fits."""
        weight = 1 + game.head.version // EVENTS_PER_WEIGHT
        self._room += self._recent.pop(game.id, (game, 0))[1] - weight
        while self._room < 0 and self._recent:
            self._room += self._recent.popitem(last=False)[1][1]
        self._recent[game.id] = game, weight

    def keep_update(self, game: CachedGame, update: Commit) -> None:
        """Keeps whole commands for the game's watchers. The oldest updates make room."""
        updates = game.updates
        updates[update.before.version] = update, {}
        if len(updates) > UPDATES_PER_GAME:
            del updates[next(iter(updates))]
        self._updates.append((updates, update.before.version))
        if len(self._updates) > UPDATES_IN_ALL:
            updates, version = self._updates.popleft()
            updates.pop(version, None)
