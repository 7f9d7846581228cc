"""Seats an arranged game: one with no host, in which every seat is reserved or has a bot."""

from collections.abc import Collection, Sequence

from rapsheet.domain.locales import text
from rapsheet.domain.refusal import Invalid, quote
from rapsheet.domain.rules import Rules
from rapsheet.domain.table.flow import start_if_full
from rapsheet.domain.table.guards import require_bot
from rapsheet.domain.table.recorder import Recorder
from rapsheet.domain.text import CONTROLS
from rapsheet.v1 import table_pb2 as pb

MAX_LABELS = 8  # labels are an integrator's own ids, and are never removed from a log
MAX_LABEL_LENGTH = 64  # of a key, and of a value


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
    reserved = pb.SeatsReserved(
        player_ids=player_ids, join_timeout_millis=timeout, by_player=command.by_player
    )
    recorder.add([reserved])
    if command.HasField("terms"):
        recorder.add([command.terms])
    if command.labels:
        recorder.add([pb.LabelsAttached(labels=command.labels)])
    recorder.add([pb.BotAdded(seat=seat, bot=each.bot) for seat, each in seats if each.bot])
    if command.start:
        players = [(seat, each.player_id) for seat, each in seats if each.player_id]
        recorder.add([pb.PlayerJoined(seat=seat, player_id=player) for seat, player in players])
    start_if_full(recorder)


def _check_seats(rules: Rules[object], seats: Sequence[pb.SeatHolder]) -> None:
    first_seats: dict[str, int] = {}
    for seat, holder in enumerate(seats):
        if not holder.player_id:
            require_bot(rules, holder.bot)
        elif (first := first_seats.setdefault(holder.player_id, seat)) != seat:
            message = f"Seats {first} and {seat} name the same player; give each player one seat."
            raise Invalid("DUPLICATE_PLAYER", message, seat=seat)


def check_labels(labels: Collection[tuple[str, str]]) -> None:
    """Raises `Invalid` for keys and values that no game may have."""
    if len(labels) > MAX_LABELS:
        message = f"Give at most {MAX_LABELS} labels, not {len(labels)}."
        raise Invalid("TOO_MANY_LABELS", message, field="labels")
    if len({key for key, _ in labels if key}) < len(labels):
        raise Invalid("MALFORMED", "Give each of the labels a key of its own.", field="labels")
    for key, value in labels:
        if max(len(key), len(value)) > MAX_LABEL_LENGTH:
            message = (
                f"Keep the key and value of the label {quote(key[:20])} "
                f"to {MAX_LABEL_LENGTH} characters each."
            )
            raise Invalid("TOO_LONG", message, field="labels")
        if CONTROLS.search(key + value):
            message = f"Leave control characters out of the label {quote(key[:20])}."
            raise Invalid("MALFORMED", message, field="labels")
