"""Reads from a game's log whether it is rated, and with what places. It needs no game's rules."""

from google.protobuf.message import DecodeError

from rapsheet.domain.catalog import TABLE_EVENTS
from rapsheet.domain.refusal import Unreadable
from rapsheet.domain.table.entry import BROKEN_BYTES, Record
from rapsheet.domain.table.results import CALLED_OFF
from rapsheet.domain.table.seating import evolve_seating
from rapsheet.domain.table.state import Seating
from rapsheet.v1.envelope_pb2 import Envelope
from rapsheet.v1.rating_pb2 import RatedResult
from rapsheet.v1.table_pb2 import GameCreated

MAX_SEATS = 1000  # bounds the memory that a forged seat count can take
WON, STAYED, LEFT = 1, 2, 3


class ResultReader:
    """Call `see` with each record in order. It raises `Unreadable` for a broken one."""

    def __init__(self) -> None:
        self.created = GameCreated()
        self._seating = Seating(())
        self.movers: set[str] = set()  # the players who have moved
        self._last = Envelope(ends_command=True)

    @property
    def finished(self) -> bool:
        return self._seating.result is not None

    def see(self, record: Record) -> None:
        try:
            self.see_envelope(Envelope.FromString(record.public))
        except DecodeError:
            raise Unreadable(BROKEN_BYTES) from None

    def see_envelope(self, envelope: Envelope) -> None:
        """In place of `see`, for a record that has been parsed already."""
        try:
            if table_event := TABLE_EVENTS.get(envelope.payload.type_url):
                event = table_event.FromString(envelope.payload.value)
                if isinstance(event, GameCreated):
                    seats = (None,) * min(event.seat_count, MAX_SEATS)
                    self.created, self._seating = event, Seating(seats)
                self._seating = evolve_seating(self._seating, event)
            elif self._last.ends_command:  # only a move begins with an event of the game's own
                self.movers.add(envelope.actor)
        except (DecodeError, IndexError):
            raise Unreadable(BROKEN_BYTES) from None
        self._last = envelope

    def result(self) -> RatedResult | None:
        """None unless the game has finished, and is rated."""
        seating, seats = self._seating, [seat for seat in self._seating.seats if seat]
        if not (seating.terms and seating.terms.rated and seating.result) or self.created.private:
            return None
        if seating.casual or seating.result.reason in CALLED_OFF or len(seats) < 2:
            return None
        if not all(seat.player_id and seat.player_id in self.movers for seat in seats):
            return None
        winners = seating.result.winners
        result = RatedResult(
            game_type=self.created.game_type,
            player_ids=[seat.player_id for seat in seats],
            places=[
                WON if number in winners else LEFT if seat.resigned else STAYED
                for number, seat in enumerate(seats)
            ],
        )
        result.finish_time.FromMilliseconds(self._last.unix_millis)
        return result
