"""The errors that several layers of the service share, and the check of a caller's free text."""

from rapsheet.domain.refusal import Invalid, NotNow, Unavailable
from rapsheet.domain.text import CONTROLS
from rapsheet.service.locales import text

# What to catch around a plug-in's code. An uncaught SystemExit would stop the whole event loop.
ANY_FAILURE = Exception, SystemExit


class StartupError(Exception):
    """A server or a command cannot start. The message names the cause and the remedy."""


class StoreUnavailable(Unavailable):
    """Redis gave no usable answer. `cause` is for the operator's log, not for the caller."""

    place = "Redis"

    def __init__(self, cause: Exception) -> None:
        message = text(
            "The store did not confirm this; send it again, with the same command_id if any."
        )
        super().__init__("STORE_UNAVAILABLE", message)
        self.cause = cause


class KeyDamaged(StoreUnavailable):
    """A key has another type than the command needs, or a value that a script cannot read."""


class HistoryDiverged(NotNow):
    """A game's log no longer holds what was read from it before."""

    def __init__(self, version: int) -> None:
        super().__init__(
            "HISTORY_DIVERGED",
            text(
                "The server's history differs from yours at or before version {version}: the "
                "store has lost writes. Drop what you hold of this game and load it again.",
                version=version,
            ),
            version=version,
        )


def cause_of(error: BaseException) -> str:
    """What to tell the operator. A refusal's own message is written for the API's callers."""
    return str(getattr(error, "cause", error))


def too_long(field: str, limit: int, reason: str = "TOO_LONG") -> Invalid:
    message = text("Keep {field} to {limit} characters.", field=field, limit=limit)
    return Invalid(reason, message, field=field)


def checked_text(typed: str, field: str, limit: int) -> str:
    """Checks free text that will be stored and shown to others."""
    if len(typed) > limit:
        raise too_long(field, limit)
    if CONTROLS.search(typed):
        message = text("Leave control characters out of {field}.", field=field)
        raise Invalid("MALFORMED", message, field=field)
    return typed
