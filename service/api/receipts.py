"""Checks the version and hash that a request names against the game's history."""

from rapsheet.domain.refusal import Invalid
from rapsheet.domain.table.state import TableState
from rapsheet.service.backend import Backend
from rapsheet.service.core.errors import HistoryDiverged
from rapsheet.service.locales import text

HASH_BYTES = 32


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
        found = [each.record.hash for each in await backend.store.events.read(table.id, version, 1)]
    if found != [named_hash]:
        raise HistoryDiverged(version)


async def check_version(
    backend: Backend, table: TableState, version: int, named_hash: bytes
) -> None:
    """Refuses a version that the game has not reached, or has reached by another history."""
    await check_receipt(backend, table, version, named_hash)
    if version > table.version:
        message = text(
            "The game is at version {version}; ask for that or an earlier one.",
            version=table.version,
        )
        raise Invalid("NO_SUCH_VERSION", message, version=table.version)
