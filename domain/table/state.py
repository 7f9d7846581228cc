"""The state of a game, as folded from its events."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rapsheet.domain.catalog import GameType
from rapsheet.domain.dice import Seed
from rapsheet.domain.rules import EVERYTHING, SPECTATOR, Position, Rules, Setup, Sight
from rapsheet.v1.game_pb2 import (
    GAME_STATUS_FINISHED,
    GAME_STATUS_OPEN,
    GAME_STATUS_RUNNING,
    GameStatus,
    Result,
)
from rapsheet.v1.table_pb2 import GameCreated

SERVER = ""  # the actor of commands that no player sent, such as a timeout


class Occupant(NamedTuple):
    """Who holds a seat, or is expected in it: a player, or else a bot."""

    player_id: str = ""
    bot: str = ""
    client_seed: bytes = b""
    resigned: bool = False  # out of play, for whatever reason
    removed: bool = False  # out of play because the player was deleted
    reserved: bool = False  # the seat is kept for the player, who has yet to take it


class GameConfig(NamedTuple):
    """What the first event sets for the whole game."""

    game_id: str
    game_type: GameType
    created: GameCreated
    created_at: int
    options: Any
    content: Any
    seed: Seed


class DrawCounts(NamedTuple):
    """How many draws the game has made, and which seats have been sent a secret."""

    public_draws: int = 0
    hidden_draws: int = 0
    seats_with_secrets: frozenset[int] = frozenset()


class Seating(NamedTuple):
    """The part of a game that only table events change."""

    seats: tuple[Occupant | None, ...]
    status: GameStatus.ValueType = GAME_STATUS_OPEN
    result: Result | None = None
    timeouts: tuple[int, ...] = ()  # a seat's number, once for each of its timeouts in a row
    arranged: bool = False  # it has no host, and no seat is open to all
    join_timeout_millis: int = 0
    labels: tuple[tuple[str, str], ...] = ()
    # After a command that does not restart the clock: the seat that was waited for, and since when.
    kept_clock: tuple[int | None, int] | None = None


class TableState(NamedTuple):
    """A game at one version: what all games share, around the rules' own `state`."""

    config: GameConfig
    seating: Seating
    draws: DrawCounts
    state: Any  # the game's own; None before the start
    version: int
    head_hash: bytes
    time: int  # of the last event, in Unix milliseconds
    at_command_end: bool  # False in the middle of a command
    waiting_for: int | None = None  # None unless the game is running and at a command's end

    def end_command(self, head_hash: bytes) -> "TableState":
        """The table after a command's last event. Only then are the rules asked who is on turn."""
        config, seating, draws, state, version, _, time, _, _ = self
        running = seating.status == GAME_STATUS_RUNNING
        seat = config.game_type.rules.waiting_for(state) if running else None
        return TableState(config, seating, draws, state, version, head_hash, time, True, seat)

    @property
    def id(self) -> str:
        return self.config.game_id

    @property
    def rules(self) -> Rules[Any]:
        return self.config.game_type.rules

    @property
    def finished(self) -> bool:
        return self.seating.status == GAME_STATUS_FINISHED

    @property
    def setup(self) -> Setup:
        config = self.config
        seat_count = len(self.seating.seats)
        return Setup(seat_count, config.options, config.content, config.created.scenario)

    @property
    def client_seeds(self) -> Sequence[bytes]:
        """The seeds that go into every draw, in seat order. A bot's is empty."""
        return [occupant.client_seed for occupant in self.seating.seats if occupant]

    @property
    def on_turn(self) -> Occupant | None:
        """Whoever holds the seat that must decide."""
        seat = self.waiting_for
        return None if seat is None else self.seating.seats[seat]

    @property
    def waiting_since(self) -> int:
        """The time from which the deadline or the idle expiry counts."""
        seating = self.seating
        if seating.join_timeout_millis and seating.status == GAME_STATUS_OPEN:
            return self.config.created_at
        if seating.kept_clock and seating.kept_clock[0] == self.waiting_for:
            return seating.kept_clock[1]
        return self.time

    @property
    def deadline(self) -> int | None:
        """When the player on turn times out, or the reserved seats lapse, in Unix milliseconds.

        None for bots, or if untimed.
        """
        if self.seating.join_timeout_millis and self.seating.status == GAME_STATUS_OPEN:
            return self.waiting_since + self.seating.join_timeout_millis
        timeout = self.config.created.move_timeout_millis
        if timeout and (occupant := self.on_turn) and not occupant.bot:
            return self.waiting_since + timeout
        return None

    def seat_of(self, player_id: str) -> int | None:
        """The seat that the player has taken."""
        if player_id:
            for seat, occupant in enumerate(self.seating.seats):
                if occupant and occupant.player_id == player_id:
                    return None if occupant.reserved else seat
        return None

    def seat_for(self, player_id: str) -> int | None:
        """The seat that the player has taken, or that is reserved for them."""
        players = [occupant and occupant.player_id for occupant in self.seating.seats]
        return players.index(player_id) if player_id and player_id in players else None

    def sight_of(self, player_id: str) -> Sight:
        """Whose secrets the player may see: everyone's once the game has ended, else their own.

        A seat that has been sent no secret counts as a spectator, so that they can share one view.
        """
        if self.finished:
            return EVERYTHING
        if (
            self.draws.seats_with_secrets
            and (seat := self.seat_of(player_id)) in self.draws.seats_with_secrets
        ):
            return Sight(seat)
        return SPECTATOR

    def position(self) -> Position:
        """What the seat on turn knows: the input of a bot or a default move."""
        seat = self.rules.waiting_for(self.state)
        moves = [offer.move for offer in self.rules.legal_moves(self.state)]
        return Position(self.setup, seat, self.rules.view(self.state, Sight(seat)), moves)
