"""One call's context: who is calling, and which kind of token they must have."""

from typing import NamedTuple

from rapsheet.domain.refusal import Forbidden, Unauthenticated
from rapsheet.service.api.admission.rate_limit import RateLimits
from rapsheet.service.core.settings import CoreSettings
from rapsheet.service.locales import text
from rapsheet.service.players.scopes import Scope
from rapsheet.service.players.tokens import ANONYMOUS, Identity


class Call(NamedTuple):
    identity: Identity
    address: str
    request_id: str
    deadline: float | None  # on the event loop's clock
    limits: RateLimits
    language: str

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

    def require_reader(self, settings: CoreSettings) -> None:
        if settings.reads_need_token:
            self.require_token()
