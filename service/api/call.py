"""One call's context: the site, who is calling, their limits, and which token they need."""

import asyncio
import math
from collections.abc import Awaitable

from msgspec import Struct

from rapsheet.domain.catalog import GameType
from rapsheet.domain.refusal import Exhausted, Forbidden, Unauthenticated
from rapsheet.service.api.validation import required
from rapsheet.service.backend import Backend
from rapsheet.service.core.pacing import Meter, unmetered
from rapsheet.service.core.settings import CoreSettings
from rapsheet.service.core.sharing import TokenBuckets
from rapsheet.service.games.repository import CommandResult, Decide
from rapsheet.service.locales import text
from rapsheet.service.log.event_store import IdempotencyKey
from rapsheet.service.players.tokens import ANONYMOUS, Identity, Scope


def rate_limited(what: str, seconds: float) -> Exhausted:
    wait = math.ceil(seconds * 1000)
    message = text("Too many {what}; try again in {wait} ms.", what=what, wait=wait)
    return Exhausted("RATE_LIMITED", message, retry_after_millis=wait)


class RateLimit:
    """Lets each caller do `amount` things in `seconds`, at once or spread out."""

    def __init__(self, amount: float, seconds: float, what: str) -> None:
        self._buckets = TokenBuckets(amount / seconds, max(amount, 1))
        self._what = what

    def spend(self, caller: str) -> None:
        if wait := self._buckets.try_take(caller):
            raise rate_limited(self._what, wait)


class RateLimits:
    def __init__(self, settings: CoreSettings) -> None:
        self.calls = RateLimit(settings.call_rate, 1, text("calls"))
        self.guests = RateLimit(settings.guest_rate, 60, text("new guests"))


class Call(Struct, frozen=True):
    backend: Backend
    identity: Identity
    address: str
    request_id: str
    deadline: float | None  # on the event loop's clock
    limits: RateLimits
    language: str
    meter: Meter = unmetered  # pass it to whatever reads stored events for this call

    @property
    def seconds_left(self) -> float:
        now = asyncio.get_running_loop().time()
        return math.inf if self.deadline is None else self.deadline - now

    @property
    def player_id(self) -> str:
        """Empty for a spectator without a token, and for an admin."""
        return self.identity.player_id

    @property
    def quota_key(self) -> str:
        """What rate limits and quotas are counted by."""
        identity = self.identity
        return identity.player_id or (f"admin {identity.name}" if identity.admin else self.address)

    def require_token(self) -> None:
        if self.identity is ANONYMOUS:
            message = text(
                "This call needs the header `authorization: Bearer TOKEN`; see CreatePlayer."
            )
            raise Unauthenticated("TOKEN_REQUIRED", message)

    def require_player(self) -> str:
        if not self.identity.player_id:
            self.require_token()
            raise Forbidden("NOT_A_PLAYER", "An admin token names no player; use a player's token.")
        return self.identity.player_id

    def require_admin(self, scope: Scope = Scope.READ) -> None:
        self.require_token()
        if not self.identity.admin:
            raise Forbidden("NOT_ADMIN", "This needs a token from `rapsheet token --admin`.")
        if scope not in self.identity.scopes:
            message = f"This needs a token from `rapsheet token --admin --scope {scope}`."
            raise Forbidden("SCOPE_REQUIRED", message, scope=scope)

    def require_reader(self) -> None:
        if self.backend.settings.reads_need_token:
            self.require_token()

    def game_type(self, typed: str) -> GameType:
        return self.backend.catalog.newest(required(typed, "game_type"))

    def offered_game_type(self, typed: str) -> GameType:
        """The rules of a new game."""
        return self.backend.offer.newest(required(typed, "game_type"))

    def execute(
        self, game_id: str, decide: Decide, key: IdempotencyKey
    ) -> Awaitable[CommandResult]:
        """Stores what `decide` makes of the game. The caller pays for any events that are read."""
        return self.backend.referee.execute(game_id, decide, key, self.meter)
