"""Tells this process's open streams of commits, at a cost that others' streams do not add to."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from rapsheet.domain.refusal import Unavailable
from rapsheet.projections.model import on_turn, participants
from rapsheet.service import metrics
from rapsheet.service.streams import Stream
from rapsheet.service.tail import Tail
from rapsheet.storage.v1.storage_pb2 import FeedPointer
from rapsheet.v1.game_pb2 import GAME_STATUS_FINISHED, GAME_STATUS_RUNNING, GameSummary
from rapsheet.v1.player_service_pb2 import (
    NOTICE_FINISHED,
    NOTICE_STARTED,
    NOTICE_YOUR_TURN,
    Notice,
)

MAX_QUEUED = 1000


class Inbox:
    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self.notices: deque[tuple[Notice.ValueType, GameSummary]] = deque()
        self.may_have_missed = True  # at first, and whenever Redis may have lost commits

    def put(self, notice: Notice.ValueType, game: GameSummary) -> None:
        if len(self.notices) < MAX_QUEUED:
            self.notices.append((notice, game))
            self.stream.wake()
        elif not self.stream.ending:
            metrics.DROPPED_WATCHERS.inc()
            self.stream.end(Unavailable("TOO_SLOW", "You fell behind; call again."))


class Inboxes:
    def __init__(self, tail: Tail) -> None:
        self._by_player: dict[str, set[Inbox]] = {}
        self._awaiting_any: set[Stream] = set()
        tail.on_commit.add(self._hear_of)
        tail.on_doubt.add(self._doubt)

    @contextmanager
    def open(self, player_id: str, stream: Stream) -> Iterator[Inbox]:
        inbox, theirs = Inbox(stream), self._by_player.setdefault(player_id, set())
        theirs.add(inbox)
        try:
            yield inbox
        finally:
            theirs.remove(inbox)
            if not theirs:
                del self._by_player[player_id]

    async def wait_for_any_commit(self, stream: Stream) -> None:
        self._awaiting_any.add(stream)
        try:
            await stream.wait()
        finally:
            self._awaiting_any.discard(stream)

    def _hear_of(self, pointer: FeedPointer) -> bool:
        while self._awaiting_any:
            self._awaiting_any.pop().wake()
        if self._by_player and pointer.HasField("summary"):
            for player, notice in _notices(pointer):
                for inbox in self._by_player.get(player, ()):
                    inbox.put(notice, pointer.summary)
        return False  # the tail's slowest pace is soon enough for a notice

    def _doubt(self, partition: int) -> None:
        for inboxes in self._by_player.values():
            for inbox in inboxes:
                inbox.may_have_missed = True
                inbox.stream.wake()


def _notices(pointer: FeedPointer) -> Iterator[tuple[str, Notice.ValueType]]:
    game = pointer.summary
    if game.status == GAME_STATUS_FINISHED:
        yield from ((player, NOTICE_FINISHED) for player in participants(game))
    elif game.status == GAME_STATUS_RUNNING:
        if pointer.previous_status != GAME_STATUS_RUNNING:
            yield from ((player, NOTICE_STARTED) for player in participants(game))
        if (player := on_turn(game)) != pointer.previous_turn:
            yield player, NOTICE_YOUR_TURN
