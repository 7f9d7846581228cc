"""Reads a finished game's log as the steps that can change a seat's chances."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any, NamedTuple, cast

from google.protobuf.message import Message
from msgspec.structs import replace

from rapsheet.domain.analysis.playing import Turn
from rapsheet.domain.audit.referee import decide_again
from rapsheet.domain.catalog import TABLE_EVENT_TYPES, GameType
from rapsheet.domain.rules import Chance, Events, Rules
from rapsheet.domain.table.entry import Entry
from rapsheet.domain.table.recorder import Recorder
from rapsheet.domain.table.state import TableState
from rapsheet.v1.table_pb2 import GameStarted, TakenBack


@dataclass
class Step:
    """A move, a draw, or a jump of the position: the start, a takeback, or a seat's leaving."""

    version: int  # of its first event
    after: Any  # the rules' state
    turn: Turn | None = None  # None for a jump
    drew: bool = False
    timed_out: bool = False  # the move is the default one
    taken_back: bool = False


class History(NamedTuple):
    end: TableState
    steps: list[Step]
    exits: dict[int, int]  # for each seat that left a running game, the version at which it did


def read_history(log: Sequence[tuple[Entry, TableState]]) -> History:
    """The steps in a log's events, each with the table after it. It needs all secrets."""
    steps: list[Step] = []
    exits: dict[int, int] = {}
    before = replace(log[0][1], version=0, at_command_end=True)  # a game may start as it is created
    noting, by_table, left = _NotingRules(before.config.game_type), False, False
    for entry, table in log:
        envelope, payload, version = entry.envelope, entry.payload, table.version
        if before.at_command_end:
            noting.follow(before, entry)
            by_table = type(payload) in TABLE_EVENT_TYPES
        if before.state is not None:
            for seat in set(before.in_play) - set(table.in_play):
                exits[seat], left = version, True
        if isinstance(payload, TakenBack):
            for step in steps:
                step.taken_back |= step.version > payload.to_version
        if isinstance(payload, GameStarted | TakenBack):
            steps.append(Step(version, table.state))
        elif version in noting.calls:
            turn, count = noting.calls[version]
            drew, moved = "draw" in envelope or envelope.hidden_draws > 0, turn.move is not None
            if drew or moved:
                after = log[version + count - 2][1].state
                steps.append(Step(version, after, turn, drew, timed_out=moved and by_table))
                left = False
        if left and table.deciding:
            steps.append(Step(version, table.state))
            left = False
        before = table
    return History(log[-1][1], steps, exits)


class _NotingRules:
    """Stands in for the rules, and notes each call whose events the table records.

    The log shows neither where a call's events end nor which move a timeout made. So each command
    is decided again, as the verifier does. That is the only use of the game's seed.
    """

    def __init__(self, game_type: GameType) -> None:
        self._rules, self._game_type = game_type.rules, copy(game_type)
        self._game_type.rules = cast(Rules[Any], self)
        # By its first version: each call, and how many events it gave.
        self.calls: dict[int, tuple[Turn, int]] = {}

    def follow(self, table: TableState, first: Entry) -> None:
        """Notes the calls of the command that begins with this event."""
        config = replace(table.config, game_type=self._game_type)
        decide_again(replace(table, config=config), first)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._rules, name)

    def decide(self, state: Any, seat: int, move: Message, chance: Chance) -> Events:
        return self._note(Turn(state, seat, move), chance)

    def proceed(self, state: Any, chance: Chance) -> Events:
        return self._note(Turn(state), chance)

    def _note(self, turn: Turn, chance: Chance) -> Events:
        events = turn.events(self._rules, chance)
        if events and isinstance(chance, Recorder):
            self.calls[chance.table.version + 1] = turn, len(events)
        return events
