"""Quick match: who did not turn up, and for how long that keeps a player out."""

from collections.abc import Sequence

from rapsheet.domain.table.state import TableState

MINUTE, DAY = 60_000, 86_400_000
REMEMBERED_MILLIS = 7 * DAY
ALLOWED_MISSES = 2
FIRST_BAR_MILLIS, LONGEST_BAR_MILLIS = 10 * MINUTE, 3 * DAY
BAR_GROWTH = 3


def missed(table: TableState, player_id: str) -> bool:
    """Whether a finished game came to nothing because of this player."""
    seat, result = table.seat_for(player_id), table.seating.result
    if seat is None or result is None or not (occupant := table.seating.seats[seat]):
        return False
    return occupant.declined or (occupant.reserved and result.reason == "expired")


def kept_out_until(misses: Sequence[int]) -> int:
    """When a player who missed games at these times may seek again. 0 if they always could."""
    if (surplus := len(misses) - ALLOWED_MISSES) <= 0:
        return 0
    return max(misses) + int(
        min(FIRST_BAR_MILLIS * BAR_GROWTH ** (surplus - 1), LONGEST_BAR_MILLIS)
    )
