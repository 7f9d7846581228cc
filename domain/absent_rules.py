"""A stand-in for rules that are not installed, so that the table's own events can be folded.

That gives a game's outline: its seats, terms and result, but no position and nobody's turn.
"""

from collections.abc import Sequence
from typing import Any, NoReturn

from google.protobuf.empty_pb2 import Empty
from google.protobuf.message import Message

from rapsheet.domain.catalog import TABLE_EVENTS, Catalog, GameType
from rapsheet.domain.messages import TYPE_URL_PREFIX
from rapsheet.domain.refusal import RulesMissing
from rapsheet.domain.rules import Rules
from rapsheet.v1.table_pb2 import PinnedContent


class OutlineCatalog(Catalog):
    """The same catalog, with a stand-in for each version that it lacks."""

    def __init__(self, installed: Catalog) -> None:
        super().__init__(installed.game_types, installed.broken)

    def pinned(self, name: str, version: int) -> GameType:
        if self.has(name, version):
            return super().pinned(name, version)
        return _AbsentType(name, version)


class _AbsentRules(Rules[None]):
    min_seats, max_seats = 1, 256
    move_types: Sequence[type[Message]] = ()  # type: ignore[misc]
    event_types: Sequence[type[Message]] = ()  # type: ignore[misc]

    def __init__(self, name: str, version: int) -> None:
        vars(self).update(name=name, title=name, version=version)

    def evolve(self, state: None, event: Any) -> None:
        return None

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise RulesMissing(self.name, self.version)

    initial = decide = result = waiting_for = legal_moves = view = describe = resign = _refuse


class _OpaqueEvents(dict[str, type[Message]]):
    """Reads a game's own events as empty. A table event of a later release stays unreadable."""

    def get(self, url: str, default: Any = None) -> Any:
        return super().get(url) if url.startswith(f"{TYPE_URL_PREFIX}rapsheet.v1.") else Empty


class _AbsentType(GameType):
    def __init__(self, name: str, version: int) -> None:
        super().__init__(_AbsentRules(name, version))
        self.events, self.installed = _OpaqueEvents(TABLE_EVENTS), False

    def resolve(self, pinned: PinnedContent) -> Message:
        return Empty()
