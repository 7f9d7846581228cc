"""Seats an arranged game: one with no host, in which every seat is reserved or has a bot."""

from collections.abc import Sequence

from rapsheet.domain.locales import text
from rapsheet.domain.refusal import Invalid
from rapsheet.domain.rules import Rules
from rapsheet.domain.table.flow import start_if_full
from rapsheet.domain.table.guards import require_bot
from rapsheet.domain.table.labels import check_labels
from rapsheet.domain.table.recorder import Recorder
from rapsheet.domain.table.state import TableState
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.game_pb2 import Result


def record_arrangement(recorder: Recorder, command: pb.Arrange) -> None:
    """Records the events that follow `GameCreated`. Raises `Invalid`."""
    _check_seats(recorder.table.rules, command.seats)
    if command.terms.rated and any(each.bot for each in command.seats):
        raise Invalid(
            "BAD_TERMS", text("A rated game needs a person in every seat."), field="rated"
        )
    check_labels([(label.key, label.value) for label in command.labels])
    seats = list(enumerate(command.seats))
    player_ids = [each.player_id for each in command.seats]
    timeout = command.join_timeout_millis
    recorder.add([pb.SeatsReserved(player_ids=player_ids, join_timeout_millis=timeout)])
    if command.HasField("terms"):
        recorder.add([command.terms])
    if command.labels:
        recorder.add([pb.LabelsAttached(labels=command.labels)])
    recorder.add([pb.BotAdded(seat=seat, bot=each.bot) for seat, each in seats if each.bot])
    if command.start:
        players = [(seat, each.player_id) for seat, each in seats if each.player_id]
        recorder.add([pb.PlayerJoined(seat=seat, player_id=player) for seat, player in players])
    start_if_full(recorder)


def no_show_result(table: TableState) -> Result:
    """The result of an arranged game that expires before its start. It names who was missing."""
    seats = enumerate(table.seating.seats)
    *others, last = [f"seat {seat}" for seat, each in seats if each and each.reserved]
    missing = f"{', '.join(others)} and {last}" if others else last
    return Result(reason="expired", description=f"{missing.capitalize()} did not join in time.")


def _check_seats(rules: Rules[object], seats: Sequence[pb.SeatHolder]) -> None:
    first_seats: dict[str, int] = {}
    for seat, holder in enumerate(seats):
        if not holder.player_id:
            require_bot(rules, holder.bot)
        elif (first := first_seats.setdefault(holder.player_id, seat)) != seat:
            message = f"Seats {first} and {seat} name the same player; give each player one seat."
            raise Invalid("DUPLICATE_PLAYER", message, seat=seat)
