"""Who is calling, and the checks that handlers share."""

import hmac
import re
from typing import NamedTuple

from rapsheet.domain.refusal import Forbidden, Invalid, Unauthenticated
from rapsheet.domain.table.present import takes_part
from rapsheet.domain.table.state import TableState
from rapsheet.service.backend import Backend
from rapsheet.service.history import Diverged
from rapsheet.service.live import LiveGame, no_such_game
from rapsheet.service.tokens import NOBODY, Identity
from rapsheet.v1.game_pb2 import GAME_STATUS_OPEN

ID_FORM = re.compile(r"[0-9a-f]{20}")
MAX_ID_LENGTH = 128
HASH_BYTES = 32


class Call(NamedTuple):
    identity: Identity
    address: str
    request_id: str
    deadline: float | None  # on the event loop's clock

    @property
    def player_id(self) -> str:
        """Empty for a spectator without a token, and for an admin."""
        return self.identity.player_id

    @property
    def payer(self) -> str:
        """Whom rates and quotas are counted for."""
        return self.identity.player_id or ("admin" if self.identity.admin else self.address)

    def require_token(self) -> None:
        if self.identity is NOBODY:
            message = "This call needs the header `authorization: Bearer TOKEN`; see CreatePlayer."
            raise Unauthenticated("TOKEN_REQUIRED", message)

    def require_player(self) -> str:
        if not self.identity.player_id:
            self.require_token()
            raise Forbidden("NOT_A_PLAYER", "An admin token names no player; use a player's token.")
        return self.identity.player_id

    def require_admin(self) -> None:
        self.require_token()
        if not self.identity.admin:
            raise Forbidden("NOT_ADMIN", "This needs a token from `rapsheet token --admin`.")

    def require_reader(self, backend: Backend) -> None:
        if backend.settings.reads_need_token:
            self.require_token()

    def visible(self, table: TableState | None) -> TableState:
        """The table, unless there is none or it is somebody else's private one."""
        if table is None or not (
            not table.config.created.private
            or self.identity.admin
            or takes_part(table, self.player_id)
        ):
            raise no_such_game()
        return table


def required(value: str, field: str) -> str:
    if not value:
        raise missing(field)
    if len(value) > MAX_ID_LENGTH:
        raise Invalid("TOO_LONG", f"Keep {field} to {MAX_ID_LENGTH} characters.", field=field)
    return value


def missing(field: str) -> Invalid:
    return Invalid("MISSING_FIELD", f"Set {field}; it is required.", field=field)


def checked_text(text: str, field: str, limit: int) -> str:
    """Free text that is to be stored and shown to others."""
    if len(text) > limit:
        raise Invalid("TOO_LONG", f"Keep {field} to {limit} characters.", field=field)
    # Control characters, line separators and the marks that reorder the text around them.
    if re.search(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]", text):
        raise Invalid("MALFORMED", f"Leave control characters out of {field}.", field=field)
    return text


def checked_game_id(game_id: str) -> str:
    """Only an id of our own form goes into a Redis key."""
    if not ID_FORM.fullmatch(game_id):
        required(game_id, "game_id")
        raise no_such_game()
    return game_id


def checked_player_id(player_id: str) -> str:
    if not ID_FORM.fullmatch(player_id):
        raise Invalid("MALFORMED", "That is not a player_id; check it.", field="player_id")
    return player_id


def is_invited(table: TableState, invite_code: str) -> bool:
    given = invite_code.strip().encode()
    return bool(given) and hmac.compare_digest(given, table.config.seed.invite_code().encode())


async def load_visible(
    backend: Backend, call: Call, game_id: str, invite_code: str = ""
) -> LiveGame:
    """The game as Redis has it now, if the caller may read it."""
    call.require_reader(backend)
    live = await backend.games.load(checked_game_id(game_id))
    if not (live.head.seating.status == GAME_STATUS_OPEN and is_invited(live.head, invite_code)):
        call.visible(live.head)
    return live


async def check_receipt(
    backend: Backend, table: TableState, version: int, named_hash: bytes
) -> None:
    """Refuses a hash that is not that of this version in the server's history."""
    if not named_hash:
        return
    if len(named_hash) != HASH_BYTES or not version:
        raise Invalid("MALFORMED", f"A hash has {HASH_BYTES} bytes, and needs a version from 1 on.")
    if version == table.version:
        found = [table.head_hash]
    else:
        found = [each.record.hash for each in await backend.store.logs.read(table.id, version, 1)]
    if found != [named_hash]:
        raise Diverged(version)


async def check_version(
    backend: Backend, table: TableState, version: int, named_hash: bytes
) -> None:
    """Refuses a version that the game has not reached, or has reached by another history."""
    await check_receipt(backend, table, version, named_hash)
    if version > table.version:
        message = f"The game is at version {table.version}; ask for that or an earlier one."
        raise Invalid("NO_SUCH_VERSION", message, version=table.version)
