"""Routes feed entries to this process's WatchPlayer and WatchFeed streams."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from prometheus_client import Counter

from rapsheet.domain.refusal import Refusal, Unavailable
from rapsheet.projections.model import participants
from rapsheet.service.locales import text
from rapsheet.service.log.pointers import new_turns, newly_asked
from rapsheet.storage.v1.storage_pb2 import FeedPointer
from rapsheet.v1 import player_service_pb2 as pb
from rapsheet.v1.game_pb2 import GAME_STATUS_FINISHED, GAME_STATUS_RUNNING, GameSummary

MAX_QUEUED = 1000

DROPPED_WATCHERS = Counter("rapsheet_dropped_watchers", "Streams dropped for not reading.")


class Inbox:
    """The unsent notices of one WatchPlayer stream, which `wake` wakes and `end` ends."""

    def __init__(self, wake: Callable[[], None], end: Callable[[Refusal], None]) -> None:
        self.wake = wake
        self.notices: deque[tuple[pb.Notice.ValueType, GameSummary]] = deque()
        self.may_have_missed = True  # at first, and whenever Redis may have lost commits
        self._end = end
        self._overflowed = False

    def put(self, notice: pb.Notice.ValueType, game: GameSummary) -> None:
        if len(self.notices) < MAX_QUEUED:
            self.notices.append((notice, game))
            self.wake()
        elif not self._overflowed:
            self._overflowed = True
            DROPPED_WATCHERS.inc()
            self._end(Unavailable("TOO_SLOW", text("You fell behind; call again.")))


class Inboxes:
    """Inboxes are kept by player, so a commit touches only its own players'."""

    def __init__(self) -> None:
        self._by_player: dict[str, set[Inbox]] = {}
        self._awaiting_any: set[Callable[[], None]] = set()

    @contextmanager
    def subscribe(self, player_id: str, inbox: Inbox) -> Iterator[None]:
        theirs = self._by_player.setdefault(player_id, set())
        theirs.add(inbox)
        try:
            yield
        finally:
            theirs.remove(inbox)
            if not theirs:
                del self._by_player[player_id]

    @contextmanager
    def wake_at_next_commit(self, wake: Callable[[], None]) -> Iterator[None]:
        self._awaiting_any.add(wake)
        try:
            yield
        finally:
            self._awaiting_any.discard(wake)

    def on_commit(self, pointer: FeedPointer) -> None:
        while self._awaiting_any:
            self._awaiting_any.pop()()
        if self._by_player and pointer.HasField("summary"):
            for player, notice in _notices(pointer):
                for inbox in self._by_player.get(player, ()):
                    inbox.put(notice, pointer.summary)

    def invalidate(self, partition: int) -> None:
        for inboxes in self._by_player.values():
            for inbox in inboxes:
                inbox.may_have_missed = True
                inbox.wake()


def _notices(pointer: FeedPointer) -> Iterator[tuple[str, pb.Notice.ValueType]]:
    game = pointer.summary
    if game.status == GAME_STATUS_FINISHED:
        yield from ((player, pb.NOTICE_FINISHED) for player in participants(game))
    elif game.status == GAME_STATUS_RUNNING:
        if pointer.previous_status != GAME_STATUS_RUNNING:
            yield from ((player, pb.NOTICE_STARTED) for player in participants(game))
        elif pointer.seated:
            yield pointer.seated, pb.NOTICE_STARTED
        yield from ((player, pb.NOTICE_YOUR_TURN) for player in new_turns(pointer))
        yield from ((player, pb.NOTICE_PROPOSAL) for player in newly_asked(pointer))
    elif pointer.first_version == 1:
        yield from (
            (seat.player_id, pb.NOTICE_SEAT_RESERVED) for seat in game.seats if seat.reserved
        )
