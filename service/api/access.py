"""What a caller may read or do as an admin. To anybody else, a private game does not exist."""

import hmac
from collections.abc import Iterator
from contextlib import contextmanager

from rapsheet.domain.names import normalise
from rapsheet.domain.refusal import Invalid, NotFound, Refusal, RulesMissing
from rapsheet.domain.table.guards import require_not_kicked
from rapsheet.domain.table.show.games import takes_invitations, takes_part
from rapsheet.domain.table.state import TableState
from rapsheet.service.api.call import Call
from rapsheet.service.api.validation import checked_game_id, checked_player_id, clean_id
from rapsheet.service.core.errors import HistoryDiverged
from rapsheet.service.core.telemetry import log
from rapsheet.service.games.cache import CachedGame, no_such_game
from rapsheet.service.locales import text
from rapsheet.service.players.tokens import Scope

HASH_BYTES = 32


def can_read(call: Call, table: TableState) -> bool:
    public = not table.config.created.private
    return public or call.identity.admin or takes_part(table, call.player_id)


def readable(call: Call, table: TableState | None) -> TableState:
    """The table, or `NotFound` if there is none or the caller may not read it."""
    if table is None:
        raise no_such_game()
    if not can_read(call, table):
        require_not_kicked(table, call.player_id)
        raise no_such_game()
    return table


def is_invited(table: TableState, invite_code: str) -> bool:
    if not invite_code or table.seating.arranged:
        return False
    code = table.config.seed.invite_code()
    return hmac.compare_digest(normalise(invite_code).encode(), code.encode())


async def load_readable(call: Call, game_id: str, invite_code: str = "") -> CachedGame:
    """The game as Redis has it now, if the caller may read it."""
    call.require_reader()
    game = await call.backend.games.load(checked_game_id(game_id), call.meter)
    if can_read(call, game.head):
        return game
    require_not_kicked(game.head, call.player_id)
    if not is_invited(game.head, invite_code):
        raise no_such_game()
    if not takes_invitations(game.head):
        invitation = "closed" if game.head.state is None else "started"
        message = "This table takes no more players; ask its host for a new invitation."
        raise NotFound("GAME_NOT_FOUND", message, invitation=invitation)
    return game


async def load_outline(call: Call, game_id: str) -> CachedGame:
    """Like `load_readable`, for a caller that can do with an outline if the rules are missing."""
    try:
        return await load_readable(call, game_id)
    except RulesMissing:
        game = await call.backend.orphans.outlines.load(checked_game_id(game_id), call.meter)
    readable(call, game.head)
    return game


@contextmanager
def admin_action(
    call: Call, scope: Scope, method: str, **target: str | int
) -> Iterator[dict[str, str | int]]:
    """Checks the admin's scope, and logs who did the action. Yields `target` for it to add to.

    That goes into the log, so it holds checked ids only: no subject, name or other free text.
    """
    call.require_admin()
    outcome = "UNKNOWN"  # if the call is cancelled or fails, its write may have been stored
    try:
        call.require_admin(scope)
        yield target
        outcome = "OK"
    except Refusal as refusal:
        outcome = refusal.reason
        raise
    finally:
        who = {"admin": call.identity.name, "request_id": call.request_id}
        log.info("admin", method=method, outcome=outcome, **who, **target)


@contextmanager
def acting_on_player(call: Call, method: str, player_id: str) -> Iterator[str]:
    """Yields the player that a request names, or else the caller. Only moderators name others."""
    player_id = clean_id(player_id or call.require_player())
    if player_id and player_id == call.player_id:
        yield player_id
    else:
        call.require_admin()
        with admin_action(call, Scope.MODERATE, method, player_id=checked_player_id(player_id)):
            yield player_id


async def check_receipt(call: Call, table: TableState, version: int, named_hash: bytes) -> None:
    """Refuses a hash that differs from the one that the server has for this version."""
    if not named_hash:
        return
    if len(named_hash) != HASH_BYTES or not version:
        raise Invalid("MALFORMED", f"A hash has {HASH_BYTES} bytes, and needs a version from 1 on.")
    if version == table.version:
        found = [table.head_hash]
    else:
        found = [each.record.hash for each in await call.backend.events.read(table.id, version, 1)]
    if found != [named_hash]:
        raise HistoryDiverged(version)


async def check_version(call: Call, table: TableState, version: int, named_hash: bytes) -> None:
    """Refuses a version that the game has not reached, or has reached by another history."""
    await check_receipt(call, table, version, named_hash)
    if version > table.version:
        message = text(
            "The game is at version {version}; ask for that or an earlier one.",
            version=table.version,
        )
        raise Invalid("NO_SUCH_VERSION", message, version=table.version)
