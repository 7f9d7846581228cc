"""Who may read a game. To anybody else, a private game does not exist."""

import hmac

from rapsheet.domain.names import normalise
from rapsheet.domain.refusal import NotFound
from rapsheet.domain.table.show.games import takes_invitations, takes_part
from rapsheet.domain.table.state import TableState
from rapsheet.service.api.call import Call
from rapsheet.service.api.validation import checked_game_id
from rapsheet.service.backend import Backend
from rapsheet.service.games.cache import CachedGame, no_such_game


def can_read(call: Call, table: TableState) -> bool:
    public = not table.config.created.private
    return public or call.identity.admin or takes_part(table, call.player_id)


def readable(call: Call, table: TableState | None) -> TableState:
    """The table, or `NotFound` if there is none or the caller may not read it."""
    if table is None or not can_read(call, table):
        raise no_such_game()
    return table


def is_invited(table: TableState, invite_code: str) -> bool:
    if not invite_code or table.seating.arranged:
        return False
    code = table.config.seed.invite_code()
    return hmac.compare_digest(normalise(invite_code).encode(), code.encode())


async def load_readable(
    backend: Backend, call: Call, game_id: str, invite_code: str = ""
) -> CachedGame:
    """The game as Redis has it now, if the caller may read it."""
    call.require_reader(backend.settings)
    game = await backend.games.load(checked_game_id(game_id))
    if can_read(call, game.head):
        return game
    if not is_invited(game.head, invite_code):
        raise no_such_game()
    if not takes_invitations(game.head):
        invitation = "closed" if game.head.state is None else "started"
        message = "This table takes no more players; ask its host for a new invitation."
        raise NotFound("GAME_NOT_FOUND", message, invitation=invitation)
    return game
