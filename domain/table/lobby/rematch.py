"""Sets up the rematch of a finished game: an arranged game with the same terms and players."""

from hashlib import sha256

from rapsheet.domain.chain import frame
from rapsheet.domain.locales import text
from rapsheet.domain.refusal import NotNow
from rapsheet.domain.table.guards import require_seat
from rapsheet.domain.table.lobby.create import arrange
from rapsheet.domain.table.lobby.terms import recorded_terms
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import TableState
from rapsheet.v1.table_pb2 import Arrange, SeatHolder


def rematch_id(game_id: str) -> str:
    """Derives the rematch's id from the game's, so that all who ask get the same new game."""
    return sha256(frame(b"rematch", game_id.encode())).hexdigest()[: len(game_id)]


def require_rematch_possible(table: TableState, actor: str) -> None:
    require_seat(table, actor)
    if not table.finished:
        raise NotNow("NOT_FINISHED", text("Ask for a rematch once this game is over."))
    if table.state is None:
        raise NotNow(
            "NOT_STARTED", text("This game never started, so it has no rematch; create one.")
        )


def rematch(table: TableState, seed: bytes, now: int) -> Commit:
    """Arranges the rematch. Players move on by one seat, except in a scenario."""
    holders = [
        SeatHolder(bot=each.bot) if each.bot else SeatHolder(player_id=each.player_id)
        for each in table.seating.seats
        if each
    ]
    terms = recorded_terms(table.config, table.seating.terms)
    # Drop a quick match's short join timeout: players need longer to agree on a rematch.
    join_timeout = 0 if terms.quick_match else table.seating.join_timeout_millis
    rated = terms.rated and not any(each.bot for each in holders)  # an admin may have seated a bot
    terms = terms._replace(
        seat_count=len(holders), rematch_of=table.id, rated=rated, quick_match=False
    )
    command = Arrange(
        seats=holders[:1] if terms.scenario else [holders[-1], *holders[:-1]],
        join_timeout_millis=join_timeout,
    )
    return arrange(table.config.game_type, rematch_id(table.id), terms, command, seed, now)
