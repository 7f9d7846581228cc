"""A game's clock as a caller writes it, and the server's time to read it by."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple, Self

from google.protobuf.duration_pb2 import Duration
from google.protobuf.timestamp_pb2 import Timestamp

from rapsheet.client.model import Game
from rapsheet.domain.names import match_name
from rapsheet.domain.refusal import Invalid, quote
from rapsheet.v1.game_pb2 import Clock, OnExpiry

ClockTerms = Clock | Mapping[str, Any]

TIMES = ("per_turn", "bank", "increment")
EXPIRIES = ("forfeit", "bot", "default_moves")
# A longer call spent the extra time in retries or in a queue, before the server read its clock.
MAX_ROUND_TRIP = 0.5


def as_clock(terms: ClockTerms | None) -> Clock | None:
    """Reads a mapping such as `{"bank": 180, "increment": 2, "on_expiry": "bot"}`."""
    if terms is None or isinstance(terms, Clock):
        return terms
    if not isinstance(terms, Mapping):
        raise _bad_clock('Give the clock as a mapping, such as {"bank": 180, "increment": 2}.')
    clock = Clock()
    for name, value in terms.items():
        try:
            _set_field(clock, name, value)
        except (TypeError, ValueError, OverflowError):
            raise _bad_clock(f"clock.{name} cannot be {quote(str(value))}.") from None
    return clock


def as_duration(time: float | timedelta | None) -> Duration | None:
    """Converts seconds or a timedelta. None and 0 both mean no limit."""
    if not time:
        return None
    duration = Duration()
    duration.FromTimedelta(time if isinstance(time, timedelta) else timedelta(seconds=time))
    return duration


def _set_field(clock: Clock, name: str, value: Any) -> None:
    if name in TIMES:
        time = value if isinstance(value, timedelta) else timedelta(seconds=value or 0)
        getattr(clock, name).FromTimedelta(time)
    elif name == "on_expiry":
        clock.on_expiry = _on_expiry(value) if isinstance(value, str) else value
    elif name == "bot":
        clock.bot = value
    else:
        raise _bad_clock(f"A clock has {', '.join(TIMES)}, on_expiry and bot, not {quote(name)}.")


def _on_expiry(text: str) -> OnExpiry.ValueType:
    word = text.strip().lower().removeprefix("on_expiry_")
    if not (known := match_name(word, EXPIRIES)):
        raise _bad_clock(f"on_expiry is one of {', '.join(EXPIRIES)}, not {quote(text)}.")
    return OnExpiry.Value(f"ON_EXPIRY_{known.upper()}")


def _bad_clock(message: str) -> Invalid:
    return Invalid("BAD_CLOCK", message, field="clock")


class ServerClock(NamedTuple):
    """The server's time, from `get_server_clock`. This machine's own may be minutes off."""

    offset: timedelta = timedelta()

    @classmethod
    def measured(cls, time: Timestamp, round_trip: float) -> Self:
        """Makes a clock from a time that the server has just sent."""
        under_way = timedelta(seconds=min(round_trip, MAX_ROUND_TRIP) / 2)
        return cls(time.ToDatetime(UTC) + under_way - datetime.now(UTC))

    def now(self) -> datetime:
        return datetime.now(UTC) + self.offset

    def time_left(self, game: Game, seat: int) -> timedelta | None:
        """The time that a seat has now, running or not. None if nothing limits it."""
        holder = next((each for each in game.seats if each.seat == seat), None)
        if holder and holder.HasField("deadline"):
            return self._until(holder.deadline.ToDatetime(UTC))
        if holder and holder.HasField("time_left"):
            return holder.time_left.ToTimedelta()
        # A seat has no deadline of its own if one seat at a time decides under a `move_timeout`.
        if game.deadline and seat in game.waiting_for and not game.simultaneous:
            return self._until(game.deadline)
        return None

    def _until(self, deadline: datetime) -> timedelta:
        return max(timedelta(), deadline - self.now())
