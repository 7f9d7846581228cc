"""A game in memory, played through the real table. `rapsheet.testing.LocalGame` builds on it."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import partial
from random import Random
from typing import Any, Self

from google.protobuf.message import Message
from msgspec.structs import replace

from rapsheet.domain.catalog import GameType
from rapsheet.domain.dice import SEED_BYTES, Seed
from rapsheet.domain.refusal import Invalid, NotNow
from rapsheet.domain.rules import EVERYTHING, Bot, Position, Sight
from rapsheet.domain.table.decide import decide
from rapsheet.domain.table.entry import Entry, read_entry
from rapsheet.domain.table.guards import require_running
from rapsheet.domain.table.lobby.create import Terms, create
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.script import Script, ScriptedRecorder
from rapsheet.domain.table.state import SERVER, TableState
from rapsheet.v1.game_pb2 import Result
from rapsheet.v1.table_pb2 import Join, Resign

START_TIME = 1_700_000_000_000  # fixed, so that a seed repeats a game; past, as a real log is
MILLIS_PER_COMMAND = 1000


class LocalTable:
    """A table with its log. The caller plays every seat, a bot's too, and no clock runs out.

    A call that is refused raises a `Refusal`, as the server would, and changes nothing.
    """

    def __init__(self, table: TableState, entries: Iterable[Entry], random: Random) -> None:
        self.table = table
        # Not the parsed entries: keeping those alive makes a game a tenth slower.
        self._records = [entry.record for entry in entries]
        self.random = random  # for bots and client seeds
        self.fair = True  # whether every draw so far follows from the seed in the log
        self._script = Script()

    @property
    def entries(self) -> list[Entry]:
        """The log so far, with all its secrets."""
        return [read_entry(record, self.table.config.game_type.events) for record in self._records]

    @property
    def version(self) -> int:
        """The number of events so far."""
        return self.table.version

    @property
    def waiting_for(self) -> list[int]:
        """The seats that must decide: one, several in a simultaneous game, and none at the end."""
        return list(self.table.deciding)

    @property
    def finished(self) -> bool:
        return self.table.finished

    @property
    def result(self) -> Result | None:
        return self.table.seating.result

    def legal_moves(self, seat: int) -> list[Message]:
        """The seat's move messages. Empty unless it is waited for."""
        self._require_seat(seat)
        offers = self.table.offers(seat) if seat in self.table.deciding else ()
        return [offer.move for offer in offers]

    def view(self, seat: int | None = None) -> Any:
        """What the seat sees, or by default a spectator. Everyone sees all once the game ends."""
        if seat is not None:
            self._require_seat(seat)
        return self.table.rules.view(self.table.state, EVERYTHING if self.finished else Sight(seat))

    def position(self, seat: int) -> Position:
        """What a bot in this seat would be given."""
        self._require_turn(seat)
        return self.table.position(seat)

    def move(self, seat: int, move: Message) -> list[Any]:
        """Makes a move. Returns the events up to the next decision, with all their secrets."""
        return _payloads(self._move(seat, move))

    def resign(self, seat: int) -> list[Any]:
        self._require_seat(seat)
        return _payloads(self.apply(self._player_of(seat), Resign()))

    def script(self, *, rolls: Iterable[int] = (), picks: Iterable[object] = ()) -> None:
        """Fixes the next dice, and the next items of `pick` and `pick_hidden`, in order.

        They follow any that are still unused. After them, the seed decides again.
        """
        self._script = self._script.extended(rolls, picks)

    def copy(self, *, seed: int | str | None = None) -> Self:
        """A game that goes on by itself: with the same dice, or with others if given a `seed`."""
        other = copy(self)
        other._records = self._records.copy()
        if seed is None:
            other.random = copy(self.random)
        else:
            other.random, other.fair, config = Random(seed), False, self.table.config
            draws = Seed(config.game_id, other.random.randbytes(SEED_BYTES))
            other.table = replace(self.table, config=replace(config, seed=draws))
        return other

    def apply(self, actor: str, command: Message, now: int | None = None) -> Commit:
        """Decides any command, as `decide` does, and adds its events to the log."""
        table = self.table
        if now is None:
            now = table.time + (0 if table.clock else MILLIS_PER_COMMAND)
        if self._script:
            script = copy(self._script)
            commit = decide(table, actor, command, now, partial(ScriptedRecorder, script))
            self.fair &= script == self._script
            self._script = script
        else:
            commit = decide(table, actor, command, now)
        return self.append(commit)

    def append(self, commit: Commit) -> Commit:
        self.table = commit.after
        for entry in commit.entries:
            self._records.append(entry.record)
        return commit

    def fill_seats(self) -> Iterator[Commit]:
        """Seats a player in each free seat, which starts the game. Yields each commit."""
        for number in range(self.table.seating.seats.count(None)):
            join = Join(client_seed=self.random.randbytes(SEED_BYTES))
            yield self.apply(f"player-{number}", join, self.table.time)

    def play(self, bots: Sequence[Bot]) -> Iterator[Commit]:
        """Has `bots` play the seats, in order, to the game's end. Yields each commit."""
        while self.table.deciding:
            position = self.table.position()
            yield self._move(position.seat, bots[position.seat](position, self.random))

    def _move(self, seat: int, move: Message) -> Commit:
        self._require_turn(seat)
        table = self.table
        if type(move) not in (types := table.rules.move_types):
            moves = ", ".join(f"{each.__name__}()" for each in types)
            given = type(move).__name__ if isinstance(move, Message) else repr(move)
            raise Invalid("UNKNOWN_TYPE", f"{given:.80} is no move of this game; give {moves}.")
        if not table.bot_of(seat):
            return self.apply(self._player_of(seat), move)
        if seat != table.bot_seat:
            message = f"Bots move in the order of their seats; move seat {table.bot_seat} first."
            raise NotNow("NOT_YOUR_TURN", message)
        return self.apply(SERVER, move)

    def _player_of(self, seat: int) -> str:
        occupant = self.table.seating.seats[seat]
        return occupant.player_id if occupant else SERVER

    def _require_seat(self, seat: int) -> None:
        if seat not in (seats := range(len(self.table.seating.seats))):
            message = f"There is no seat {seat!r:.60}; give one from 0 to {seats[-1]}."
            raise Invalid("NO_SUCH_SEAT", message)

    def _require_turn(self, seat: int) -> None:
        if seat not in self.table.deciding:
            self._require_seat(seat)
            require_running(self.table)
            waiting = " and ".join(map(str, self.table.deciding))
            message = f"It is not the turn of seat {seat}; the game waits for seat {waiting}."
            raise NotNow("NOT_YOUR_TURN", message)


def create_local(game_type: GameType, terms: Terms, random: Random) -> Commit:
    """The first commit of a game whose id and seed come from `random`."""
    game_id, seed = random.randbytes(10).hex(), random.randbytes(SEED_BYTES)
    return create(game_type, game_id, "player-0", terms, seed, START_TIME)


def simulate(
    game_type: GameType, terms: Terms, bots: Sequence[Bot], random: Random
) -> Iterator[Commit]:
    """Yields each commit of a game between `bots`. The same random source gives the same game."""
    created = create_local(game_type, terms._replace(seat_count=len(bots)), random)
    game = LocalTable(created.after, created.entries, random)
    yield created
    yield from game.fill_seats()
    yield from game.play(bots)


def _payloads(commit: Commit) -> list[Any]:
    return [entry.payload for entry in commit.entries]
