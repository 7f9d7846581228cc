"""The installed game types, in every rules version."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from google.protobuf.message import Message

from rapsheet.domain.content import BadContent, parse_content, parse_message
from rapsheet.domain.locales import text
from rapsheet.domain.messages import by_url, pack
from rapsheet.domain.names import match_name
from rapsheet.domain.refusal import Invalid, RulesMissing, Unreadable, quote
from rapsheet.domain.rules import Rules
from rapsheet.v1 import table_pb2 as pb

TABLE_EVENTS = by_url(
    [
        pb.GameCreated,
        pb.PlayerJoined,
        pb.PlayerLeft,
        pb.BotAdded,
        pb.GameStarted,
        pb.TurnTimedOut,
        pb.DefaultMoveDrawn,
        pb.SeatResigned,
        pb.SeatsReserved,
        pb.SeatDeclined,
        pb.OfferWithdrawn,
        pb.LabelsAttached,
        pb.PlayerRemoved,
        pb.TermsSet,
        pb.BotRemoved,
        pb.PlayerKicked,
        pb.SeatForfeited,
        pb.ClockExpired,
        pb.TimeGivenBack,
        pb.AutopilotSet,
        pb.SeatReplaced,
        pb.TakebackRequested,
        pb.TakebackAnswered,
        pb.TakenBack,
        pb.TimeRenewed,
        pb.Proposed,
        pb.ProposalAnswered,
        pb.Paused,
        pb.ResumeRequested,
        pb.Resumed,
        pb.TimeGiven,
        pb.FirstMoveMissed,
        pb.RollbackNoted,
        pb.GameFinished,
    ]
)
TABLE_EVENT_TYPES = frozenset(TABLE_EVENTS.values())


class Content(NamedTuple):
    """A board or card mix, and how a game's first event refers to it."""

    message: Message
    pinned: pb.PinnedContent


class GameType:
    """One version of one game's rules, with its message types by URL and its built-in content."""

    def __init__(self, rules: Rules[Any]) -> None:
        self.rules = rules
        self.installed = True  # False for the stand-in of `absent_rules`
        self.moves = by_url(rules.move_types)
        self.events = TABLE_EVENTS | by_url(rules.event_types)
        self.simultaneous = type(rules).deciding_seats is not Rules.deciding_seats
        self.names_default_move = type(rules).default_move is not Rules.default_move
        self.estimates_chances = type(rules).estimate_chances is not Rules.estimate_chances

    @cached_property
    def builtin_content(self) -> dict[str, Content]:
        return {
            name: Content(
                parse_content(self.rules, json.loads(text)),
                pb.PinnedContent(name=name, digest=hashlib.sha256(text.encode()).digest()),
            )
            for name, text in self.rules.builtin_content.items()
        }

    @property
    def default_content(self) -> Content:
        return next(iter(self.builtin_content.values()))

    def pin(self, content: Message | Content | str | None) -> Content | None:
        """The content for a test's game, from a content message or a built-in one's name."""
        if isinstance(content, self.rules.content_type):
            return Content(content, pb.PinnedContent(name="under-test", full=pack(content)))
        if content is None or isinstance(content, Content):
            return content
        if not isinstance(content, str) or content not in self.builtin_content:
            names, kind = ", ".join(self.builtin_content), self.rules.content_type.__name__
            raise ValueError(f"Choose content from {names}, or give a {kind} message.")
        return self.builtin_content[content]

    def read_options(self, options: Message | Mapping[str, Any] | None) -> Message | None:
        """The options for a test's game, from their message or a dict of its fields."""
        wanted = self.rules.options_type
        if options is None or isinstance(options, wanted):
            return options
        if not isinstance(options, Mapping):
            name, given = wanted.DESCRIPTOR.full_name, type(options).__name__
            raise Invalid("BAD_OPTIONS", f"Give a dict or {name}, not {given}.")
        try:
            return parse_message(wanted, dict(options))
        except BadContent as bad:
            raise Invalid("BAD_OPTIONS", f"The options are wrong: {bad.without_file}") from None

    def resolve(self, pinned: pb.PinnedContent) -> Message:
        """The content that a first event pins. Raises `Unreadable` for unknown built-in content."""
        if pinned.HasField("full"):
            return self.rules.content_type.FromString(pinned.full.value)
        builtin = self.builtin_content.get(pinned.name)
        if builtin is None or builtin.pinned != pinned:
            raise Unreadable(f"this edition of the content {quote(pinned.name)}")
        return builtin.message


class Catalog:
    """Looks up game types by name and rules version. `broken` names plug-ins that were left out."""

    def __init__(self, games: Iterable[Rules[Any] | GameType], broken: Iterable[str] = ()) -> None:
        self.broken = sorted(broken)
        types = [game if isinstance(game, GameType) else GameType(game) for game in games]
        types.sort(key=lambda each: (each.rules.name, each.rules.version))
        self._versions = {(each.rules.name, each.rules.version): each for each in types}
        self._newest = {name: game_type for (name, _), game_type in self._versions.items()}

    @property
    def names(self) -> list[str]:
        return list(self._newest)

    @property
    def bot_names(self) -> set[str]:
        """The kinds of bot, of all games together."""
        return {bot for game_type in self._versions.values() for bot in game_type.rules.bots}

    @property
    def game_types(self) -> list[GameType]:
        """Every installed version of every game."""
        return list(self._versions.values())

    def newest(self, name: str, choices: Iterable[str] = ()) -> GameType:
        """The rules that new games get. `name` may be as typed; `rules.name` is the exact one.

        The refusal of an unknown name suggests `choices`, or else every name.
        """
        if (found := match_name(name, self._newest)) is None:
            listed = ", ".join(choices or self.names)
            raise Invalid(
                "UNKNOWN_GAME_TYPE",
                text(
                    "No game type {name}; choose from {choices}.", name=quote(name), choices=listed
                ),
            )
        return self._newest[found]

    def has(self, name: str, version: int) -> bool:
        return (name, version) in self._versions

    def pinned(self, name: str, version: int) -> GameType:
        """The rules that a recorded game was created with."""
        if (name, version) not in self._versions:
            raise RulesMissing(name, version)
        return self._versions[name, version]
