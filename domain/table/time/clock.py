"""A seat's clock: a pure value, and how each command changes it. Times are in milliseconds.

docs/api.md has the rules. A `move_timeout` is a clock that has only free time, per decision.
"""

from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

MAX_BANK = 365 * 86_400_000  # so that increments never push a deadline past the largest date


class TimeControl(Struct, frozen=True):
    """The terms that all clocks of a game share."""

    free: int = 0
    bank: int = 0
    increment: int = 0
    per_decision: bool = False  # the free time is for each decision, not each turn

    @property
    def timed(self) -> bool:
        return bool(self.free or self.bank)


class SeatClock(Struct, frozen=True):
    """`free` and `bank` are what was left when the clock last started or stopped."""

    free: int
    bank: int
    is_bot: bool  # a bot's own seat is not charged, since a player may be given it later
    since: int | None = None  # None while it is stopped
    # A takeback lowers `turns` and `moves`, but not `turns_paid` and `moves_paid`. So playing a
    # turn or a move again earns no extra time.
    turns: int = 0
    turns_paid: int = 0  # the last turn that earned an increment
    moves: int = 0
    moves_paid: int = 0  # the last move that renewed the free time while the clock ran on
    move_taken_back: int = 0  # the last move that was taken back, as counted by `moves`

    @property
    def deadline(self) -> int | None:
        return None if self.since is None else self.since + self.free + self.bank

    def stopped(self, now: int) -> "SeatClock":
        """Charges the time since the start: to the free time first, then to the bank."""
        free = self.free if self.since is None else self.since + self.free - now
        if free >= 0:
            return replace(self, free=free, since=None)
        return replace(self, free=0, bank=max(0, self.bank + free), since=None)

    def after_turn(self, now: int, increment: int) -> "SeatClock":
        clock = replace(self, since=None) if self.is_bot else self.stopped(now)
        if (turns := self.turns + 1) <= self.turns_paid:
            return replace(clock, turns=turns)
        bank = min(clock.bank + increment, MAX_BANK)
        return replace(clock, bank=bank, turns=turns, turns_paid=turns)


Clocks = tuple[SeatClock, ...]
Seats = Collection[int]


class Change(Struct, frozen=True):
    """The parts of one command that affect the clocks."""

    time: int
    before: Seats  # the seats that were waited for
    after: Seats
    mover: int | None = None  # the seat that moved, or was moved for
    timed_out: bool = False  # the move was a default move

    def ends_turn(self, seat: int) -> bool:
        """Whether the command ends the turn of a seat that was waited for.

        It also does for the last seat to decide in a simultaneous round, although the next round
        waits for that seat at once.
        """
        if seat not in self.after:
            return True
        return seat == self.mover and len(self.after) > 1 and not {*self.after} <= {*self.before}


def after_command(clocks: Clocks, control: TimeControl, change: Change) -> Clocks:
    changed = [*clocks]
    for seat in change.before:
        changed[seat] = _advance(clocks[seat], control, change, seat)
    for seat in change.after:
        if seat not in change.before:
            changed[seat] = replace(clocks[seat], free=control.free, since=change.time)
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

    If the asker's clock has to start, it counts from `asker_since`, which may be in the past. When
    that happens twice for the same move, the rivals are not charged for the time in between.
    Otherwise, making and taking back one move again and again would use up their time.
    """
    last_deadline = max(clocks[seat].deadline or 0 for seat in change.before)
    move = clocks[asker].moves
    pays_alone = asker_since < change.time and move == clocks[asker].move_taken_back
    changed = []
    for seat, clock in enumerate(clocks):
        if seat == asker:
            clock = replace(clock, moves=move - 1, move_taken_back=move)
        if seat not in change.after:
            clock = replace(clock, since=None) if pays_alone else clock.stopped(change.time)
        elif seat not in change.before:
            since = asker_since if seat == asker else change.time
            if control.per_decision:  # a takeback must not postpone the deadline of a move_timeout
                since = min(since, last_deadline - clock.free)
            clock = replace(clock, since=since)
        changed.append(replace(clock, turns=turns[seat]))
    return tuple(changed)


def after_replacement(clocks: Clocks, seat: int, now: int, is_bot: bool) -> Clocks:
    """A running clock is charged only for the time in which a player held the seat."""
    clock = clocks[seat]
    if clock.since is not None and (clock.is_bot or is_bot):
        clock = replace(clock if clock.is_bot else clock.stopped(now), since=now)
    return _with(clocks, seat, replace(clock, is_bot=is_bot))


def after_outage(clocks: Clocks, lost: int) -> Clocks:
    return tuple(
        clock if clock.since is None else replace(clock, since=clock.since + lost)
        for clock in clocks
    )


def while_paused(clocks: Clocks, now: int) -> Clocks:
    return tuple(replace(each, since=None) if each.is_bot else each.stopped(now) for each in clocks)


def after_pause(clocks: Clocks, control: TimeControl, change: Change) -> Clocks:
    """Starts the clocks of the seats that are waited for. A `move_timeout` starts afresh."""
    for seat in change.after:
        free = control.free if control.per_decision else clocks[seat].free
        clocks = _with(clocks, seat, replace(clocks[seat], free=free, since=change.time))
    return clocks


def after_gift(clocks: Clocks, seat: int, millis: int) -> Clocks:
    return _with(clocks, seat, replace(clocks[seat], bank=clocks[seat].bank + millis))


def after_renewal(clocks: Clocks, seat: int, now: int, free: int) -> Clocks:
    return _with(clocks, seat, replace(clocks[seat].stopped(now), free=free, since=now))


def _with(clocks: Clocks, seat: int, clock: SeatClock) -> Clocks:
    return (*clocks[:seat], clock, *clocks[seat + 1 :])


def _advance(clock: SeatClock, control: TimeControl, change: Change, seat: int) -> SeatClock:
    """The clock, after a command, of a seat that was waited for before it."""
    if moved := seat == change.mover:
        clock = replace(clock, moves=clock.moves + 1)
    if change.ends_turn(seat):
        clock = clock.after_turn(change.time, control.increment)
        if seat not in change.after:
            return clock
    elif not (moved and control.per_decision):
        return clock
    # The seat's next decision is timed afresh.
    clock = replace(clock.stopped(change.time), since=change.time)
    if clock.moves > clock.moves_paid or change.timed_out:
        return replace(clock, free=control.free, moves_paid=clock.moves)
    return clock
