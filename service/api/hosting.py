"""The checks on a player who brings a new game about."""

from rapsheet.domain.refusal import Exhausted, Forbidden
from rapsheet.service.backend import Backend
from rapsheet.service.locales import text


def require_player_tables(backend: Backend) -> None:
    if not backend.settings.player_tables:
        message = text("Players create no games here; the site arranges them.")
        raise Forbidden("PLAYER_TABLES_DISABLED", message)


async def reserve_room(backend: Backend, host: str, game_id: str) -> None:
    """Counts the game against the player's quota. Call it once nothing else is left to refuse."""
    backend.monitor.require_room()
    limit = backend.settings.max_open_games
    if not await backend.store.open_games.reserve(host, game_id, limit):
        message = text(
            "You host {limit} unfinished games; finish or cancel one first.", limit=limit
        )
        raise Exhausted("TOO_MANY_GAMES", message)
