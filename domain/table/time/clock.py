"""A seat's clock: a pure value, and how each command changes it. Times are in milliseconds.

docs/table.md has the rules. A `move_timeout` is the special case of free time for each decision.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

MAX_BANK = 365 * 86_400_000  # so that increments never take a deadline off the calendar


class TimeControl(NamedTuple):
    """The terms that all clocks of a game share."""

    free: int = 0
    bank: int = 0
    increment: int = 0
    per_decision: bool = False  # the free time is for each decision, not each turn

    @property
    def timed(self) -> bool:
        return bool(self.free or self.bank)


class SeatClock(NamedTuple):
    """`free` and `bank` are what was left when the clock last started or stopped."""

    free: int
    bank: int
    since: int | None = None  # None while it is stopped
    # A takeback lowers the first of each pair and never the second, so nothing is earned twice.
    turns: int = 0
    turns_paid: int = 0  # the last turn that earned an increment
    moves: int = 0
    moves_paid: int = 0  # the last move that earned new free time at once
    move_taken_back: int = 0  # the last one that was, as counted by `moves`

    @property
    def deadline(self) -> int | None:
        return None if self.since is None else self.since + self.free + self.bank

    def stopped(self, now: int) -> "SeatClock":
        """Charges the time since the start: to the free time first, then to the bank."""
        used = 0 if self.since is None else now - self.since
        bank = max(0, self.bank - max(0, used - self.free))
        return self._replace(free=max(0, self.free - used), bank=bank, since=None)

    def after_turn(self, increment: int) -> "SeatClock":
        turns = self.turns + 1
        if turns <= self.turns_paid:
            return self._replace(turns=turns)
        bank = min(self.bank + increment, MAX_BANK)
        return self._replace(bank=bank, turns=turns, turns_paid=turns)


class Change(NamedTuple):
    """What one command did, as far as clocks care."""

    time: int
    before: Collection[int]  # the seats that were waited for
    after: Collection[int]
    mover: int | None = None  # the seat that moved, or was moved for
    timed_out: bool = False  # the move was a default move

    def ends_turn(self, seat: int) -> bool:
        """Whether the game stopped waiting for the seat, if only between two rounds.

        The last seat to decide in a round is waited for again at once, along with the others.
        """
        if seat not in self.before:
            return False
        new_round = seat == self.mover and any(each not in self.before for each in self.after)
        return new_round or seat not in self.after


Clocks = tuple[SeatClock, ...]


def new_clocks(control: TimeControl, seat_count: int) -> Clocks:
    return (SeatClock(control.free, control.bank),) * seat_count


def after_command(
    clocks: Clocks, control: TimeControl, change: Change, bots: Collection[int]
) -> Clocks:
    """`bots` are not charged, as a player may be given one of their seats."""
    changed = []
    for seat, clock in enumerate(clocks):
        if seat in bots and change.ends_turn(seat):
            clock = clock._replace(since=change.time)
        changed.append(_advance(clock, control, change, seat))
    return tuple(changed)


def after_takeback(
    clocks: Clocks,
    control: TimeControl,
    change: Change,
    asker: int,
    asker_since: int,
    turns: Sequence[int],
) -> Clocks:
    """Stops and starts clocks with the time that they have. `turns` are the counts to return to.

    If the asker's clock has to start, it counts from `asker_since`. An asker who thus pays for the
    wait a second time for one move pays alone, or they could run down a rival with less time.
    """
    last_deadline = max(clocks[seat].deadline or 0 for seat in change.before)
    move = clocks[asker].moves
    pays_alone = asker_since < change.time and move == clocks[asker].move_taken_back
    changed = []
    for seat, clock in enumerate(clocks):
        if seat == asker:
            clock = clock._replace(moves=move - 1, move_taken_back=move)
        if seat not in change.after:
            clock = clock._replace(since=None) if pays_alone else clock.stopped(change.time)
        elif seat not in change.before:
            since = asker_since if seat == asker else change.time
            if control.per_decision:  # a `move_timeout` is the whole game's, and must not get later
                since = min(since, last_deadline - clock.free)
            clock = clock._replace(since=since)
        changed.append(clock._replace(turns=turns[seat]))
    return tuple(changed)


def after_replacement(clocks: Clocks, seat: int, now: int, was_bot: bool, is_bot: bool) -> Clocks:
    """A running clock is charged for the time in which a player held the seat, and no other."""
    clock = clocks[seat]
    if clock.since is not None and (was_bot or is_bot):
        clock = (clock if was_bot else clock.stopped(now))._replace(since=now)
    return (*clocks[:seat], clock, *clocks[seat + 1 :])


def after_outage(clocks: Clocks, lost: int) -> Clocks:
    return tuple(
        clock if clock.since is None else clock._replace(since=clock.since + lost)
        for clock in clocks
    )


def _advance(clock: SeatClock, control: TimeControl, change: Change, seat: int) -> SeatClock:
    now, moved, turn_over = change.time, seat == change.mover, change.ends_turn(seat)
    if moved:
        clock = clock._replace(moves=clock.moves + 1)
    if turn_over:
        clock = clock.stopped(now).after_turn(control.increment)
    if seat not in change.after:
        return clock
    if seat not in change.before:
        return clock._replace(free=control.free, since=now)
    if not (turn_over or (moved and control.per_decision)):
        return clock
    clock = clock.stopped(now)._replace(since=now)
    if clock.moves > clock.moves_paid or change.timed_out:
        return clock._replace(free=control.free, moves_paid=clock.moves)
    return clock
