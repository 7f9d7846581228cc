"""Quick match: who did not turn up, and for how long that keeps a player out."""

from collections.abc import Collection, Sequence

from rapsheet.domain.table.lobby.rematch import is_live
from rapsheet.domain.table.state import TableState

MINUTE, DAY = 60_000, 86_400_000
REMEMBERED_MILLIS = 7 * DAY
ALLOWED_MISSES = 2
FIRST_BAR_MILLIS, LONGEST_BAR_MILLIS = 10 * MINUTE, 3 * DAY
BAR_GROWTH = 3
FIRST_MOVE_MILLIS = 30_000


def no_shows(table: TableState) -> Sequence[int]:
    """The seats that declined a finished game, did not join it, or ran out of time unmoved."""
    result = table.seating.result
    assert result
    return result.absent_seats or [
        seat
        for seat, each in enumerate(table.seating.seats)
        if each and (each.declined or (each.reserved and result.reason == "expired"))
    ]


def early_leavers(table: TableState, movers: Collection[str]) -> Sequence[int]:
    """The seats that left a game unmoved or in its first round, which spoils its rating."""
    return [
        seat
        for seat, each in enumerate(table.seating.seats)
        if each and each.resigned and (table.first_round or each.player_id not in movers)
    ]


def blamed_for_abort(before: TableState, aborter: int, time: int) -> Sequence[int]:
    """Whoever aborts unasked is to blame, unless the game had long waited for a move."""
    overdue = is_live(before) and time - before.waiting_since >= FIRST_MOVE_MILLIS
    return list(before.deciding) if overdue and before.deciding else [aborter]


def kept_out_until(misses: Sequence[int]) -> int:
    """When a player who missed games at these times may seek again. 0 if they always could."""
    if (surplus := len(misses) - ALLOWED_MISSES) <= 0:
        return 0
    return max(misses) + int(
        min(FIRST_BAR_MILLIS * BAR_GROWTH ** (surplus - 1), LONGEST_BAR_MILLIS)
    )
