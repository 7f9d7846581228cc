"""What a game remembers of its turns, if it needs more than who moved last and when.

`tracking.py` folds these values. A game has none until its terms or a change of seats call for
them, so a plain game's moves do not pay for them.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from rapsheet.domain.table.clock import Clocks, TimeControl


class LastDecision(NamedTuple):
    """The position in which a seat last moved, to which it may ask to return."""

    version: int
    state: Any
    time: int  # of the move, and later by any outage since
    turn_counts: tuple[int, ...]  # of each seat's clock
    needs_consent: bool  # a draw, a secret or a rival's move has followed
    asked: bool = False


class PendingTakeback(NamedTuple):
    seat: int
    to_version: int
    request_version: int
    unanswered: tuple[int, ...]
    agreed: tuple[int, ...] = ()


class Turns(NamedTuple):
    control: TimeControl
    clocks: Clocks
    opened: Mapping[int, int]  # for each seat that must decide, the version since which it must
    active_at: int  # the time from which the idle expiry and a bot's delay count
    started_version: int  # of the last command that started a clock
    last_decisions: Mapping[int, LastDecision]  # by seat; empty unless takebacks are allowed
    takeback: PendingTakeback | None = None
    requests: tuple[int, ...] = ()  # a seat's number, once for each autopilot or takeback asked for
