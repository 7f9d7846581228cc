"""The contract between a game and everything else. docs/writing-a-game.md walks through it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, Protocol

from google.protobuf.empty_pb2 import Empty
from google.protobuf.message import Message
from typing_extensions import TypeVar

from rapsheet.domain.language import ENGLISH, translate
from rapsheet.domain.messages import pack
from rapsheet.v1.game_pb2 import Game, LegalMove, Result, Scenario

State = TypeVar("State")
Item = TypeVar("Item")
View = TypeVar("View", default=Any)


class Chance(Protocol):
    """The only randomness that rules may use.

    What a call of `decide` or `proceed` draws is recorded on the first event that it returns, so
    that event must hold the outcome. Pass items in an order that follows from the state alone.
    """

    def roll(self, count: int = 1) -> list[int]:
        """Six-sided dice, for all to see. The event lists them, in order, in a field `rolled`.

        No other event has a field of that name, and this event holds no other public draw.
        """

    def pick(self, items: Sequence[Item]) -> Item:
        """One of the items. Everyone can check at once which place in the sequence was drawn."""

    def pick_hidden(self, items: Sequence[Item]) -> Item:
        """One of the items. Nobody can work out which until the game has ended."""


class Secret(NamedTuple):
    """Fields of an event that only `seats` see before the game ends."""

    seats: tuple[int, ...]
    fields: Message


class WithSecrets(NamedTuple):
    """An event with hidden parts, each a message of the event's own type to be merged into it."""

    public: Message
    secrets: tuple[Secret, ...]


Events = Sequence[Message | WithSecrets]


class Sight(NamedTuple):
    """Whose secrets a reader may see: one seat's, nobody's, or everyone's."""

    seat: int | None = None
    everything: bool = False

    def covers(self, seat: int) -> bool:
        return self.everything or seat == self.seat


SPECTATOR = Sight()
EVERYTHING = Sight(everything=True)


class Offer(NamedTuple):
    """A legal move with its description. Never changed, so a game may cache those that recur."""

    move: Message
    listed: LegalMove
    encoded: bytes  # a `Game` that lists only this move; concatenated, they list all moves
    text: str  # the description as it was given, which may be a `Text`
    translations: dict[str, bytes]  # a cache of `encoded`, by language

    def encoded_in(self, language: str) -> bytes:
        if language not in self.translations:
            self.translations[language] = offer(self.move, translate(self.text, language)).encoded
        return self.translations[language]


def offer(move: Message, description: str) -> Offer:
    """An entry for `legal_moves`. The description is one line, such as "Roll the die"."""
    listed = LegalMove(move=pack(move), description=description)
    return Offer(move, listed, Game(legal_moves=[listed]).SerializeToString(), description, {})


def encode_offers(offers: Iterable[Offer], language: str) -> bytes:
    """A serialised `Game` that lists these moves."""
    if language == ENGLISH:
        return b"".join([each.encoded for each in offers])
    return b"".join([each.encoded_in(language) for each in offers])


class Setup(NamedTuple):
    """What a game is played with. `options` and `content` are the game's own messages."""

    seat_count: int
    options: Any
    content: Any
    scenario: str = ""


class Position(NamedTuple, Generic[View]):
    """All that a bot or a default move may know: never the state, and never the seed.

    Annotate it with the game's view message, as in `Position[pb.View]`, to have `view` checked.
    """

    setup: Setup
    seat: int
    view: View
    moves: Sequence[Message]


class Bot(Protocol):
    """A function that chooses one of `position.moves`.

    It keeps nothing between calls, which may run in different processes. It takes all its
    randomness from `random`, so that a seed repeats its games.
    """

    def __call__(self, position: Position, random: Random, /) -> Message: ...


def random_bot(position: Position, random: Random) -> Message:
    return random.choice(position.moves)


class Problem(NamedTuple):
    """Something wrong in a content file, at a path such as `spaces[3].kind`."""

    where: str
    what: str


class Tally(NamedTuple):
    """Adds `amount` to one cell of one table of a game type's statistics."""

    table: str
    row: str
    column: str
    amount: int = 1


class Rules(ABC, Generic[State]):
    """A game, as a pure decider over an immutable state.

    After the start, each move and each resignation, the table calls `proceed` until it returns
    nothing or the game has a result; every event is evolved before the next call.

    The title, descriptions, drawings and refusals are translated if they are a `Text`; see
    `rapsheet.domain.language`. Plain strings reach every reader as they are.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    # Logs pin this. If a change would decide any recorded game differently, add a class with the
    # next version and keep this one installed.
    version: ClassVar[int] = 1
    min_seats: ClassVar[int]
    max_seats: ClassVar[int]

    move_types: ClassVar[Sequence[type[Message]]]
    event_types: ClassVar[Sequence[type[Message]]]
    view_type: ClassVar[type[Message]]
    options_type: ClassVar[type[Message]] = Empty
    content_type: ClassVar[type[Message]] = Empty
    # Content files by name, the default first. Logs pin their digests: never edit a released one.
    builtin_content: ClassVar[Mapping[str, str]] = {"standard": "{}"}
    bots: ClassVar[Mapping[str, Bot]] = {"random": random_bot}
    # A folder beside this class's module, with the `table.js` that draws the game in a browser.
    # Anyone can download the scripts, styles, JSON, images, fonts and sounds in it.
    web_table: ClassVar[str] = ""
    # How far a move's loss by `estimate_chances` may be off. A smaller loss is never marked.
    estimate_error: ClassVar[float] = 0.05

    @abstractmethod
    def initial(self, setup: Setup) -> State:
        """The state as the game starts, before anything is drawn."""

    @abstractmethod
    def decide(self, state: State, seat: int, move: Any, chance: Chance) -> Events:
        """At least one event for each of `legal_moves`, and a `RuleError` for every other move.

        `seat` is one that is waited for. The move is recorded with the first event: in its first
        secret if it has any, and otherwise in public, whatever later events hide.
        """

    def proceed(self, state: State, chance: Chance) -> Events:
        """What happens next by itself: nothing if, and only if, a seat must decide."""
        return ()

    def resign(self, state: State, seat: int) -> Events:
        """What a resignation does to the position. The table itself lets the last seat left win."""
        return ()

    @abstractmethod
    def evolve(self, state: State, event: Any) -> State:
        """The state after an event. It never refuses, draws nothing, and leaves `state` as it is.

        It must also take events that lack the secrets of other seats, well enough that `view` and
        `legal_moves` come out right for the seat that has its own.
        """

    @abstractmethod
    def result(self, state: State) -> Result | None:
        """How the game ended, or None while it goes on.

        The result is hashed into the log, `description` included: rewording it needs a new version.
        """

    @abstractmethod
    def waiting_for(self, state: State) -> int:
        """The seat that decides. Asked only when `proceed` has nothing left to do."""

    @abstractmethod
    def legal_moves(self, state: State) -> Sequence[Offer]:
        """Every move of the seat that decides, each once. There is always at least one."""

    def deciding_seats(self, state: State) -> Sequence[int]:
        """The seats that decide at the same time, at least one. Asked as `waiting_for` is.

        A game that overrides this is simultaneous; see `SimultaneousRules`.
        """
        return (self.waiting_for(state),)

    def legal_moves_for(self, state: State, seat: int) -> Sequence[Offer]:
        """Every move of one of the `deciding_seats`, each once. There is always at least one."""
        return self.legal_moves(state)

    @abstractmethod
    def view(self, state: State, sight: Sight) -> Message:
        """The position after any event. It depends on `sight` only through secrets."""

    def default_move(self, position: Position) -> Message:
        """The move for a seat whose time is up. Auditors repeat it, so it is part of the rules.

        Override it only to name a move that needs no secrecy, such as a pass: a timeout is public.
        Otherwise, where the first move is sealed, the table draws a sealed move in secret instead.
        """
        return position.moves[0]

    @abstractmethod
    def describe(self, event: Any) -> str:
        """One sentence, with or without the event's secrets, that names seats as "Seat 0"."""

    def describe_result(self, result: Result) -> str:
        """A stored result's own English sentence, as a `Text` if it can be translated."""
        return result.description

    def translate_view(self, view: Any, language: str) -> Message:
        """The view with any sentences in it translated. If that changes it, return a copy."""
        translated: Message = view
        return translated

    def draw(self, setup: Setup, view: Any) -> str:
        """The board as plain text, for a terminal."""
        return str(view)

    def draw_choices(self, position: Position) -> str:
        """The board for the seat that decides. It may mark the moves, listed from "1)"."""
        return self.draw(position.setup, position.view)

    def complete_options(self, setup: Setup) -> Message:
        """The options with their defaults filled in, or `Invalid` with the reason BAD_OPTIONS."""
        options: Message = setup.options
        return options

    def check_content(self, content: Any) -> Iterable[Problem]:
        """Everything that makes an operator's content unplayable."""
        return ()

    def scenarios(self, content: Any) -> Sequence[Scenario]:
        """The solo campaign in the default content, in the order in which it unlocks."""
        return ()

    def scenarios_in(self, content: Any, language: str) -> Sequence[Scenario]:
        """The `scenarios`, with their titles, stories and objectives translated."""
        return self.scenarios(content)

    def tally(self, events: Sequence[Message], result: Result) -> Iterable[Tally]:
        """What a finished game adds to the statistics, from its own events with all secrets."""
        return ()

    def estimate_chances(self, state: State) -> Sequence[float] | None:
        """Each seat's chance of winning, quickly, for the analysis. Without it, that uses rollouts.

        It is asked with all secrets, where a seat must decide or `proceed` is about to draw. None
        makes the analysis look one step further, at every move or draw. It is no part of the
        rules, so a change needs no new version.
        """
        return None

    def count_pieces(self, state: State) -> Mapping[str, int]:
        """Totals that no event may change, such as cards. The conformance suite checks them."""
        return {}


class SimultaneousRules(Rules[State]):
    """A game that may wait for several seats at once, whose moves then come in any order.

    For a seat that decides along with others, `decide` draws nothing, even if it is the last. Draw
    in `proceed` once all have decided: otherwise the order would pick who gets which roll.
    """

    @abstractmethod
    def deciding_seats(self, state: State) -> Sequence[int]: ...

    @abstractmethod
    def legal_moves_for(self, state: State, seat: int) -> Sequence[Offer]: ...

    def waiting_for(self, state: State) -> int:
        return min(self.deciding_seats(state))

    def legal_moves(self, state: State) -> Sequence[Offer]:
        return self.legal_moves_for(state, self.waiting_for(state))
