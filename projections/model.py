"""What a projection is given, and what it may answer.

A read model is a table of rows and an ordered index. To add one, put a module in this folder with
a `PROJECTION`, or register that in a package's entry-point group `rapsheet.projections`.

`ListRows` lists every key that a plug-in's fold has named in a change, until it gives `Unindex`
for it. A `Score` is a counter there, with the key `shelf` + `member`.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from google.protobuf.message import Message

from rapsheet.domain.rules import Rules
from rapsheet.domain.table.results import CALLED_OFF
from rapsheet.v1.game_pb2 import GAME_STATUS_FINISHED, GameStatus, GameSummary


class Log(NamedTuple):
    """A finished game's own events, with all their secrets."""

    rules: Rules[Any]
    events: Sequence[Message]


class Update(NamedTuple):
    """The net effect of one or more commands on a game's summary. A game finishes in exactly one.

    Updates of different games come in no fixed order.
    """

    game: GameSummary
    previous_status: GameStatus.ValueType  # unspecified if the game is new
    # The player who was waited for; of several seats, the first one's. Empty if the game was
    # called off by a server that lacks its rules.
    previous_turn: str
    left: frozenset[str]  # players who gave up or lost a seat, and may have taken one again
    log: Log | None = None  # for a projection whose `needs_log` asks for it


class Put(NamedTuple):
    row: str
    value: bytes


class Add(NamedTuple):
    """Adds to a row that is a counter."""

    row: str
    amount: int = 1


class Index(NamedTuple):
    entry: str


class Unindex(NamedTuple):
    entry: str


class Score(NamedTuple):
    """Adds to a member's score, and indexes it under the key `shelf` + digits + `member`.

    The digits are the score plus `SCORE_ZERO`, padded to `SCORE_DIGITS`.
    """

    shelf: str
    member: str
    amount: int


SCORE_DIGITS = 16
SCORE_ZERO = 10**15

Change = Put | Add | Index | Unindex | Score


class Projection(NamedTuple):
    name: str
    # Raise this when the fold changes: the model is rebuilt, and serves as it is until then. If
    # the new queries cannot read the old rows, give the projection a new name instead.
    version: int
    fold: Callable[[Update], Iterable[Change]]
    # Whether the fold needs the log of a game that has just finished. Reading one is expensive.
    needs_log: Callable[[GameSummary], bool] = lambda game: False
    # Whether anyone may read it with `ListRows`, and not only admins. It is given no private game.
    public: bool = False


def played_out(game: GameSummary) -> bool:
    """Whether the game has finished, and was not cancelled, expired, voided or aborted."""
    return game.status == GAME_STATUS_FINISHED and game.result.reason not in CALLED_OFF


def on_record(game: GameSummary) -> bool:
    """Whether the game was played out and is not casual, so counts for records and rankings."""
    return played_out(game) and not game.casual


def participants(game: GameSummary) -> set[str]:
    return {game.host, *(seat.player_id for seat in game.seats)} - {""}


def on_turn(game: GameSummary) -> str:
    """The player whom the game waits for, if any; of several, the first."""
    return next(iter(players_on_turn(game)), "")


def players_on_turn(game: GameSummary) -> list[str]:
    """The players whom the game waits for. One who is on autopilot need do nothing."""
    seats = [game.seats[seat] for seat in game.waiting_for]
    return [seat.player_id for seat in seats if seat.player_id and not seat.autopilot]
