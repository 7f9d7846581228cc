"""Checks an admin's scope for a write or a look at secrets, and logs who did it."""

from collections.abc import Iterator
from contextlib import contextmanager

from rapsheet.domain.refusal import Refusal
from rapsheet.service.api.call import Call
from rapsheet.service.api.validation import checked_player_id, clean_id
from rapsheet.service.core.logging import log
from rapsheet.service.players.scopes import Scope


@contextmanager
def admin_action(
    call: Call, scope: Scope, method: str, **target: str | int
) -> Iterator[dict[str, str | int]]:
    """Wraps the action, and yields `target` for it to add to.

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
    """Yields the player that a request names, or else the caller. Naming another is moderating."""
    player_id = clean_id(player_id or call.require_player())
    if player_id and player_id == call.player_id:
        yield player_id
    else:
        call.require_admin()
        with admin_action(call, Scope.MODERATE, method, player_id=checked_player_id(player_id)):
            yield player_id
