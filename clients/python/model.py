"""Wrappers that unpack the `Any` fields of API messages. `proto` is the original message."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, NamedTuple

from google.protobuf import any_pb2

from rapsheet.client.wire.schema import Schema
from rapsheet.v1 import game_pb2 as pb
from rapsheet.v1.game_service_pb2 import DescribeGameTypeResponse


class LegalMove(NamedTuple):
    """A move, and the version and history in which it is legal."""

    move: Any
    description: str
    version: int
    head_hash: bytes


class Game:
    """A game at one version, as this client may see it."""

    def __init__(self, proto: pb.Game, schema: Schema) -> None:
        self.proto = proto
        self.id = proto.id
        self.game_type = proto.game_type
        self.rules_version = proto.rules_version
        self.status = proto.status
        self.finished = proto.status == pb.GAME_STATUS_FINISHED
        self.version = proto.version
        self.head_hash = proto.head_hash
        self.host = proto.host
        self.seat_count = proto.seat_count
        self.seats: Sequence[pb.Seat] = proto.seats
        self.your_seat = proto.your_seat if proto.HasField("your_seat") else None
        self.waiting_for = proto.waiting_for[:]
        self.result = proto.result  # empty until the game is finished
        self.private = proto.private
        self.invite_code = proto.invite_code
        self.scenario = proto.scenario
        self.clock = proto.clock if proto.HasField("clock") else None
        self.allow_autopilot = proto.allow_autopilot
        self.allow_takebacks = proto.allow_takebacks
        self.simultaneous = proto.simultaneous
        self.casual = proto.casual
        self.rated = proto.rated
        self.rematch_of = proto.rematch_of
        self.rematch_id = proto.rematch_id  # only from `get_game`
        self.takeback = proto.takeback if proto.HasField("takeback") else None
        self.can_request_takeback = proto.can_request_takeback
        self.can_answer_takeback = proto.can_answer_takeback
        self.can_set_autopilot = proto.can_set_autopilot
        self.allow_agreements = proto.allow_agreements
        self.can_answer_proposal = proto.can_answer_proposal
        self.can_abort = proto.can_abort
        self.can_resume = proto.can_resume
        self.can_give_time = proto.can_give_time
        self.kicked = proto.kicked
        self._schema = schema

    @cached_property
    def deadline(self) -> datetime | None:
        return self.proto.deadline.ToDatetime(UTC) if self.proto.HasField("deadline") else None

    @property
    def proposal(self) -> pb.Proposal | None:
        return self.proto.proposal if self.proto.HasField("proposal") else None

    @property
    def pause(self) -> pb.Pause | None:
        return self.proto.pause if self.proto.HasField("pause") else None

    @property
    def can_propose(self) -> list[pb.ProposalKind.ValueType]:
        return self.proto.can_propose[:]

    @property
    def away_seats(self) -> list[int]:
        """The seats whose players are not connected. Empty without `include_presence`."""
        return self.proto.away_seats[:]

    @cached_property
    def labels(self) -> dict[str, str]:
        return dict(self.proto.labels)

    @cached_property
    def view(self) -> Any:
        """The game type's own view message, or None before the start."""
        return self._schema.unpack(self.proto.view) if self.proto.HasField("view") else None

    @cached_property
    def legal_moves(self) -> list[LegalMove]:
        """Empty unless it is this client's decision."""
        return [
            LegalMove(
                self._schema.unpack(each.move), each.description, self.version, self.head_hash
            )
            for each in self.proto.legal_moves
        ]

    def without_moves(self) -> "Game":
        """A copy with no legal moves, for a decision that has been made since."""
        proto = pb.Game()
        proto.CopyFrom(self.proto)
        proto.ClearField("legal_moves")
        return Game(proto, self._schema)

    def __repr__(self) -> str:
        return f"<Game {self.id} of {self.game_type} at version {self.version}>"


class Event:
    """One event of a game's log."""

    def __init__(self, proto: pb.Event, schema: Schema) -> None:
        self.proto = proto
        self.version = proto.version
        self.hash = proto.hash
        self.description = proto.description
        self._schema = schema

    @cached_property
    def payload(self) -> Any:
        """What happened, with the hidden fields that this client may see."""
        return self._schema.unpack(self.proto.payload)

    @property
    def time(self) -> datetime:
        return self.proto.time.ToDatetime(UTC)

    def __repr__(self) -> str:
        return f"<Event {self.version}: {self.description!r}>"


class Update(NamedTuple):
    """The events of whole commands, and the game after them. Other news has no events."""

    events: list[Event]
    game: Game


class FeedCommit(NamedTuple):
    """One command in one game. `version` and `summary` are those of the game after it."""

    game_id: str
    game_type: str
    events: list[Event]
    version: int
    summary: pb.GameSummary | None
    unreadable: str
    """Why the server cannot read this game, if it cannot. The events are then unchecked."""


class FeedPage(NamedTuple):
    """A batch of the feed. Store `cursor` once you have handled it, to resume from there."""

    commits: list[FeedCommit]
    cursor: str


class GameTypeInfo:
    """A game type's seats, bots, options, content and scenarios."""

    def __init__(self, proto: DescribeGameTypeResponse, schema: Schema) -> None:
        schema.add_descriptors(proto.descriptors)
        self.proto = proto
        self.game_type = proto.game_type
        self.title = proto.title
        self.rules_version = proto.rules_version
        self.min_seats = proto.min_seats
        self.max_seats = proto.max_seats
        self.bots = list(proto.bots)
        self.options: Any = schema.unpack(proto.options)
        self.content: Any = schema.unpack(proto.content)
        self.content_names = list(proto.content_names)
        self.scenarios = list(proto.scenarios)


def packed_parts(game: pb.Game, events: Sequence[pb.Event] = ()) -> list[any_pb2.Any]:
    """Every `Any` in a game and its events."""
    moves = [each.move for each in game.legal_moves[:]]  # a slice is the faster to go through
    return [game.view, *moves, *[event.payload for event in events]]
