"""The state of a game, as folded from its events."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from google.protobuf.message import Message
from msgspec import Struct

from rapsheet.domain.catalog import GameType
from rapsheet.domain.dice import Seed
from rapsheet.domain.rules import EVERYTHING, SPECTATOR, Offer, Position, Rules, Setup, Sight
from rapsheet.domain.table.first_round import FirstRound
from rapsheet.domain.table.time.clock import Clocks, TimeControl
from rapsheet.v1.game_pb2 import (
    GAME_STATUS_FINISHED,
    GAME_STATUS_OPEN,
    PROPOSAL_KIND_UNSPECIFIED,
    Clock,
    GameStatus,
    ProposalKind,
    Result,
)
from rapsheet.v1.table_pb2 import GameCreated, TermsSet

SERVER = ""  # the actor of commands that no player sent, such as a timeout
TAKEBACK = PROPOSAL_KIND_UNSPECIFIED  # the kind of the one `Request` that is not a proposal


class Occupant(NamedTuple):
    """Who holds a seat, or is expected in it: a player, or else a bot."""

    player_id: str = ""
    bot: str = ""
    client_seed: bytes = b""
    resigned: bool = False  # out of play, for whatever reason
    removed: bool = False  # out of play because the player was deleted
    reserved: bool = False  # the seat is kept for the player, who has yet to take it
    declined: bool = False  # the player has turned the reserved seat down
    timed_out: bool = False  # out of play because its clock ran out
    autopilot: str = ""  # the bot that plays for the player
    forfeited: bool = False  # out of play by an operator's decision


class GameConfig(Struct, frozen=True):
    """What the first event sets for the whole game."""

    game_id: str
    game_type: GameType
    created: GameCreated
    created_at: int
    options: Any
    content: Any
    seed: Seed


class DrawCounts(Struct, frozen=True):
    """How many draws the game has made, and which seats have been sent a secret."""

    public_draws: int = 0
    hidden_draws: int = 0
    seats_with_secrets: frozenset[int] = frozenset()


class Pause(Struct, frozen=True):
    end: int
    ready: tuple[int, ...] = ()  # the seats that have called Resume


class Seating(Struct, frozen=True):
    """The part of a game that only table events change."""

    seats: tuple[Occupant | None, ...]
    status: GameStatus.ValueType = GAME_STATUS_OPEN
    result: Result | None = None
    timeouts: tuple[int, ...] = ()  # a seat's number, once for each of its timeouts in a row
    arranged: bool = False  # it has no host, and no seat is open to all
    join_timeout_millis: int = 0
    labels: tuple[tuple[str, str], ...] = ()
    terms: TermsSet | None = None
    # These two are copies from `terms`, since every move reads them and protobuf is slower.
    clock: Clock | None = None
    simultaneous: bool = False
    casual: bool = False
    former_holders: frozenset[tuple[int, str]] = frozenset()  # (seat, player who was replaced)
    kicked: frozenset[str] = frozenset()  # the players who may not join again
    by_players: bool = True  # False if an admin arranged it
    pause: Pause | None = None

    @property
    def allow_agreements(self) -> bool:
        return self.by_players or bool(self.terms and self.terms.allow_agreements)

    @property
    def people(self) -> list[int]:
        """The seats in play that a player holds, even on autopilot."""
        seats = enumerate(self.seats)
        return [seat for seat, each in seats if each and each.player_id and not each.resigned]


class LastDecision(Struct, frozen=True):
    """The position in which a seat last moved, to which it may ask to return."""

    version: int
    state: Any
    time: int  # when the move was made, plus the length of any outage since
    turn_counts: tuple[int, ...]  # each seat's `SeatClock.turns` at that moment
    needs_consent: bool  # whether a draw, a secret or a rival's move has followed


class Request(Struct, frozen=True):
    """A takeback or a proposal that awaits the other players' answers."""

    kind: ProposalKind.ValueType
    seat: int
    version: int
    unanswered: tuple[int, ...]
    agreed: tuple[int, ...] = ()
    to_version: int = 0  # of a takeback
    pause_millis: int = 0


class Allowances(Struct, frozen=True):
    """What has been used of the limits on asking. A seat is in a tuple once for each time."""

    requests: tuple[int, ...] = ()  # autopilots, takebacks, proposals and gifts of time
    refused: tuple[int, ...] = ()  # proposals that have not been agreed to
    since_move: frozenset[tuple[int, int]] = frozenset()  # (seat, kind), since that seat's move
    paused_millis: int = 0
    given_millis: Mapping[int, int] = {}  # by the seat that received them


class Turns(Struct, frozen=True):
    """A game's clocks, open decisions and requests, as of the end of its last command.

    A game gets them only once its terms or a command need them, so plain games stay quick.
    """

    control: TimeControl
    allow_takebacks: bool
    version: int
    state: Any  # the rules' state, to which a takeback of the next move would return
    clocks: Clocks
    opened: Mapping[int, int]  # for each deciding seat, the version at which its decision opened
    active_at: int  # the time from which the idle expiry and a bot's delay count
    started_version: int  # the version of the last command that started a clock
    last_decisions: Mapping[int, LastDecision]  # by seat; empty unless takebacks are allowed
    request: Request | None = None
    used: Allowances = Allowances()
    paused_at: int = 0  # when the last pause began


class Command(Struct, frozen=True):
    """What has happened so far in an unfinished command. Kept only for a game with `Turns`."""

    table_events: Mapping[int, Message] = {}  # by version
    drew: bool = False  # whether the rules made a draw, public or hidden
    had_secret: bool = False


NO_COMMAND = Command()


class TableState(Struct, frozen=True):
    """A game at one version: what all games share, around the rules' own `state`."""

    config: GameConfig
    seating: Seating
    draws: DrawCounts
    state: Any  # the game's own; None before the start
    version: int
    head_hash: bytes
    time: int  # of the last event, in Unix milliseconds
    at_command_end: bool  # False in the middle of a command
    # The seats that must decide, in order. Empty in the middle of a command, and in a pause.
    deciding: tuple[int, ...] = ()
    turns: Turns | None = None
    command: Command = NO_COMMAND
    first_round: FirstRound | None = None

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
    def clock(self) -> Clock | None:
        return self.seating.clock

    @property
    def simultaneous(self) -> bool:
        return self.seating.simultaneous

    @property
    def waiting_for(self) -> int | None:
        """The first of `deciding`."""
        return self.deciding[0] if self.deciding else None

    @property
    def in_play(self) -> list[int]:
        """The seats that are taken and not out, in order."""
        return [n for n, each in enumerate(self.seating.seats) if each and not each.resigned]

    @property
    def yet_to_move(self) -> list[int]:
        """The seats for whose sake the game can still be aborted without consent."""
        if not (self.first_round and self.seating.by_players):
            return []
        return [seat for seat in self.in_play if seat in self.first_round.unmoved]

    @property
    def pause_end(self) -> int | None:
        """When the server ends the pause. That is now if all who are still playing are ready."""
        if (pause := self.seating.pause) is None:
            return None
        return self.time if {*self.seating.people} <= {*pause.ready} else pause.end

    @property
    def on_turn(self) -> Occupant | None:
        """Whoever holds the first seat that must decide."""
        return self.seating.seats[self.deciding[0]] if self.deciding else None

    @property
    def bot_seat(self) -> int | None:
        """The seat for which a bot moves next: the first of `deciding` that a bot plays."""
        for seat in self.deciding:
            if self.bot_of(seat):
                return seat
        return None

    @property
    def waiting_since(self) -> int:
        """The time from which the idle expiry, a bot's delay or a join timeout counts."""
        if self.turns:
            return self.turns.active_at
        if self.seating.join_timeout_millis and self.seating.status == GAME_STATUS_OPEN:
            return self.config.created_at
        return self.time

    @property
    def deadline(self) -> int | None:
        """When the first player times out, or the reserved seats lapse, in Unix milliseconds."""
        if self.turns:
            first = None
            for seat in self.deciding:
                if (due := self.deadline_of(seat)) and (first is None or due < first):
                    first = due
            return first
        if self.seating.join_timeout_millis and self.seating.status == GAME_STATUS_OPEN:
            return self.waiting_since + self.seating.join_timeout_millis
        timeout = self.config.created.move_timeout_millis
        if timeout and (occupant := self.on_turn) and not occupant.bot:
            return self.time + timeout
        return None

    def deadline_of(self, seat: int) -> int | None:
        """None if the seat is not waited for, a bot plays it, or the game is untimed."""
        if seat not in self.deciding or self.bot_of(seat):
            return None
        if self.turns is None:
            return self.deadline
        return self.turns.clocks[seat].deadline if self.turns.control.timed else None

    def bot_of(self, seat: int) -> str:
        """The kind of bot that plays the seat, as its holder or as an autopilot. Else empty."""
        occupant = self.seating.seats[seat]
        return (occupant.bot or occupant.autopilot) if occupant else ""

    def autopilot_of(self, seat: int) -> str:
        occupant = self.seating.seats[seat]
        return occupant.autopilot if occupant else ""

    def move_holds(self, seat: int, version: int) -> bool:
        """Whether a move chosen at this version is still for the seat's current decision."""
        opened = self.turns.opened.get(seat, self.version) if self.turns else self.version
        return opened <= version <= self.version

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

    def offers(self, seat: int) -> Sequence[Offer]:
        """The legal moves of a seat that must decide."""
        if self.simultaneous:
            return self.rules.legal_moves_for(self.state, seat)
        return self.rules.legal_moves(self.state)

    def position(self, seat: int | None = None) -> Position:
        """What a deciding seat, by default the first, knows: all that a bot is given."""
        seat = self.deciding[0] if seat is None else seat
        moves = [offer.move for offer in self.offers(seat)]
        return Position(self.setup, seat, self.rules.view(self.state, Sight(seat)), moves)
