"""The public names of `rapsheet.client`."""

from rapsheet.client.aio import AsyncClient
from rapsheet.client.clock import ServerClock
from rapsheet.client.model import (
    Event,
    FeedCommit,
    FeedPage,
    Game,
    GameTypeInfo,
    LegalMove,
    Update,
)
from rapsheet.client.sync import Client, Table
from rapsheet.client.table import AsyncTable
from rapsheet.client.wire.errors import ServerError
from rapsheet.domain.audit.cheating import Cheating
from rapsheet.domain.refusal import (
    Exhausted,
    Forbidden,
    Invalid,
    NotFound,
    NotNow,
    Refusal,
    Reused,
    Stale,
    Unauthenticated,
    Unavailable,
)

__all__ = [
    "AsyncClient",
    "AsyncTable",
    "Cheating",
    "Client",
    "Event",
    "Exhausted",
    "FeedCommit",
    "FeedPage",
    "Forbidden",
    "Game",
    "GameTypeInfo",
    "Invalid",
    "LegalMove",
    "NotFound",
    "NotNow",
    "Refusal",
    "Reused",
    "ServerClock",
    "ServerError",
    "Stale",
    "Table",
    "Unauthenticated",
    "Unavailable",
    "Update",
]
