"""The errors that several layers of the service share."""

from rapsheet.domain.refusal import NotNow, Unavailable
from rapsheet.service.locales import text


class StartupError(Exception):
    """A server or a command cannot start. The message names the cause and the remedy."""


class StoreUnavailable(Unavailable):
    """Redis gave no usable answer. `cause` is for the operator's log, not for the caller."""

    def __init__(self, cause: Exception) -> None:
        message = text(
            "The store did not confirm this; send it again, with the same command_id if any."
        )
        super().__init__("STORE_UNAVAILABLE", message)
        self.cause = cause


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
