"""A ban as it is stored, and as it is told to the player."""

import json
from datetime import UTC, datetime
from typing import NamedTuple, Self

from rapsheet.domain.refusal import Forbidden
from rapsheet.service.locales import text
from rapsheet.v1 import player_service_pb2 as pb


class Ban(NamedTuple):
    """Times are Unix milliseconds."""

    reason: str
    since: int
    until: int  # 0 if it has no end

    @classmethod
    def parse(cls, stored: str | bytes | None) -> Self | None:
        return cls(**json.loads(stored)) if stored else None

    def serialise(self) -> str:
        return json.dumps(self._asdict())

    def shown(self) -> pb.Ban:
        ban = pb.Ban(reason=self.reason)
        ban.start_time.FromMilliseconds(self.since)
        if self.until:
            ban.end_time.FromMilliseconds(self.until)
        return ban

    def refusal(self) -> Forbidden:
        if not self.until:
            message = text("You are banned until further notice: {why}", why=self.reason)
            return Forbidden("BANNED", message, why=self.reason)
        # Rounded up to the minute, so that the ban is over by the time that is named.
        end = datetime.fromtimestamp(-(-self.until // 60_000) * 60, UTC)
        time = f"{end:%Y-%m-%d %H:%M} UTC"
        message = text("You are banned until {time}: {why}", time=time, why=self.reason)
        return Forbidden(
            "BANNED", message, why=self.reason, until=self.shown().end_time.ToJsonString()
        )


def in_force(ban: Ban | None, now: int) -> Ban | None:
    """The ban, unless it has ended."""
    return ban if ban and not 0 < ban.until <= now else None
