"""Finds a game's entries in the ledger, for a caller who may know of them."""

import asyncio

from rapsheet.domain.refusal import NotNow
from rapsheet.service.api.access import load_readable
from rapsheet.service.api.call import Call
from rapsheet.service.api.validation import checked_game_id
from rapsheet.service.backend import Backend
from rapsheet.service.ledger.freshness import PAUSE_SECONDS, give_up_time
from rapsheet.service.ledger.store import LedgerRow
from rapsheet.service.locales import text


async def find_entries(backend: Backend, call: Call, typed_id: str) -> list[LedgerRow]:
    """At least one. It waits for a game that has just ended.

    A public game's log is not read, so its entries are found even if it is archived or gone.
    """
    call.require_reader(backend.settings)
    game_id, ledger = checked_game_id(typed_id), backend.store.ledger
    rows = await ledger.rows_of(game_id)
    if rows and not rows[0].entry.private:
        return rows
    if not (await load_readable(backend, call, game_id)).head.finished and not rows:
        raise NotNow("NOT_FINISHED", text("A game enters the ledger when it ends; ask again then."))
    give_up = give_up_time(call.deadline)
    while not rows:
        if asyncio.get_running_loop().time() > give_up:
            raise not_in_ledger()
        await asyncio.sleep(PAUSE_SECONDS)
        rows = await ledger.rows_of(game_id)
    return rows


def not_in_ledger() -> NotNow:
    return NotNow("NOT_IN_LEDGER", text("The game is not under a checkpoint yet; ask again later."))
