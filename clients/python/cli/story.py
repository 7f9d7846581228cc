"""Prints a recorded game's events turn by turn, and its board, for `rapsheet replay`."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import pairwise, takewhile
from operator import eq

from rapsheet.client.locales import text
from rapsheet.domain.audit.explain import when
from rapsheet.domain.rules import EVERYTHING, Sight
from rapsheet.domain.table.entry import Entry, redact
from rapsheet.domain.table.show.descriptions import describe_entry
from rapsheet.domain.table.state import TableState
from rapsheet.support.terminal import worded
from rapsheet.v1 import table_pb2 as pb

# These commands do not begin a turn.
OUT_OF_TURN = (
    pb.AutopilotSet,
    pb.SeatReplaced,
    pb.TakebackRequested,
    pb.TakebackAnswered,
    pb.Proposed,
    pb.ProposalAnswered,
    pb.ResumeRequested,
    pb.Resumed,
    pb.TimeGiven,
    pb.TimeGivenBack,
    pb.RollbackNoted,
)


class CannotShow(Exception):
    """The export lacks what was asked for."""


@contextmanager
def showing() -> Iterator[None]:
    """Raises `CannotShow` for a fault in the rules, or a forgery past what could be checked."""
    try:
        yield
    except CannotShow:
        raise
    except Exception as error:
        raise CannotShow(f"the rules cannot show this game: {error!r}") from None


class Story:
    """Collects the events up to `last_version` (or all) while an export is verified."""

    def __init__(self, last_version: int | None = None) -> None:
        self._last_version = last_version
        self.steps: list[tuple[Entry, TableState]] = []
        self._all_open = True
        self._revealed: set[int] = set()  # seats with a secret that the file shows
        self._withheld: set[int] = set()  # seats with a secret that it withholds

    def observe(self, entry: Entry, table: TableState) -> None:
        for part, audience in zip(entry.record.hidden, entry.envelope.audiences, strict=True):
            self._all_open &= bool(part.data)
            (self._revealed if part.data else self._withheld).update(audience.seats)
        if self._last_version is None or table.version <= self._last_version:
            self.steps.append((entry, table))

    def widest_sight(self) -> Sight:
        """The most that the file shows: everything once finished, else the exporter's view."""
        return (
            EVERYTHING
            if self._all_open
            else Sight(min(self._revealed - self._withheld, default=None))
        )

    def require_sight(self, sight: Sight) -> None:
        """Raises `CannotShow` unless the file has all that this sight covers."""
        _, table = self.steps[-1]
        if sight.seat is not None and sight.seat >= len(table.seating.seats):
            raise CannotShow(f"this game has seats 0 to {len(table.seating.seats) - 1}")
        if sight.seat in self._withheld:
            raise CannotShow(f"the game is running, and seat {sight.seat}'s secrets are withheld")

    def lines(self, sight: Sight) -> Iterator[str]:
        """Yields the lines for every turn, or for the event at `last_version`; then the board."""
        self.require_sight(sight)
        last, table = self.steps[-1]
        yield text(
            "{title}, game {id} of {time}, {seen}",
            title=table.rules.title,
            id=table.id,
            time=when(self.steps[0][0]),
            seen=_name_sight(sight),
        )
        yield ""
        yield from [_numbered(last, table, sight)] if self._last_version else self._turns(sight)
        yield ""
        yield from _board(table, sight)

    def _turns(self, sight: Sight) -> Iterator[str]:
        headings = dict(self._turn_starts())
        for entry, table in self.steps:
            if table.version in headings:
                yield from ("", f"Seat {headings[table.version]}")
            yield _numbered(entry, table, sight)

    def _turn_starts(self) -> Iterator[tuple[int, int]]:
        """Yields each version at which another seat takes over, and that seat."""
        previous, lead_in = None, []
        for (earlier, before), (entry, table) in pairwise(self.steps):
            lead_in.append(getattr(earlier.payload, "seat", None))
            if before.waiting_for is None or isinstance(entry.payload, OUT_OF_TURN):
                continue
            if (seat := _acting_seat(before, entry)) != previous:
                # A turn's opening events, such as a roll, may end the previous command.
                opening = takewhile(partial(eq, seat), reversed(lead_in[1:]))
                yield table.version - len(list(opening)), seat
            previous, lead_in = seat, []


def _name_sight(sight: Sight) -> str:
    if sight.everything:
        return text("with everything open")
    if sight.seat is None:
        return text("as a spectator saw it")
    return text("as seat {seat} saw it", seat=sight.seat)


def _acting_seat(before: TableState, first: Entry) -> int:
    """The seat that a command of a running game is by, or is for."""
    if isinstance(first.payload, pb.TurnTimedOut | pb.ClockExpired):
        return first.payload.seat
    seats = before.seat_of(first.envelope.actor), before.bot_seat, before.waiting_for
    return next(seat for seat in seats if seat is not None)


def _board(table: TableState, sight: Sight) -> Iterator[str]:
    if table.state is None:
        yield text("The game has not started.")
    else:
        drawing = table.rules.draw(table.setup, table.rules.view(table.state, sight))
        yield from worded(drawing).splitlines()


def _numbered(entry: Entry, table: TableState, sight: Sight) -> str:
    return (
        f"{entry.envelope.version:>6}  {worded(describe_entry(redact(entry, sight), table.rules))}"
    )
