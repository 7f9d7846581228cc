"""Formats an analysis as text and as JSON."""

from collections.abc import Iterator
from typing import Any

from google.protobuf.json_format import MessageToDict

from rapsheet.client.locales import plural, text
from rapsheet.domain.phrases import joined, name_bot
from rapsheet.v1 import analysis_pb2 as pb

BARS = "▁▂▃▄▅▆▇█"
CHART_WIDTH = 60
GRADES = {
    pb.GRADE_INACCURACY: text("an inaccuracy"),
    pb.GRADE_MISTAKE: text("a mistake"),
    pb.GRADE_BLUNDER: text("a blunder"),
}


def analysis_json(analysis: pb.Analysis) -> dict[str, Any]:
    """The message with its fields' own names, and with zeros such as seat 0 written out."""
    return MessageToDict(
        analysis, always_print_fields_with_no_presence=True, preserving_proto_field_name=True
    )


def analysis_lines(analysis: pb.Analysis) -> Iterator[str]:
    if len(analysis.chances) < 2:
        yield text("The game never started.")
        return
    for seat in analysis.seats:
        yield ""
        yield from _seat_lines(seat)
        yield f"  {_chart(analysis, seat.seat)}"
    yield ""
    for move in analysis.marked_moves:
        yield text(
            "Event {version}: {grade} by seat {seat}, with a loss of {loss}",
            version=move.version,
            grade=GRADES[move.grade],
            seat=move.seat,
            loss=int(round(100 * move.loss, 2)),  # rounded down, to stay within its grade
        )
        yield joined("", ["  ", text("Played: {move}", move=move.played.description)])
        yield joined("", ["  ", text("Better: {move}", move=move.better.description)])
    if not analysis.marked_moves:
        yield text("No move clearly lost 5 or more.")
    yield ""
    yield text(
        "Figures are percentage points of the chance of winning, judged with all cards open."
    )
    error = _points(analysis.error)
    if analysis.method == pb.ANALYSIS_METHOD_ROLLOUTS:
        yield text(
            "They come from random play, and a move's loss can be off by {error} or more.",
            error=error,
        )
    else:
        yield text(
            "They are estimates, and a move's loss can be off by {error} or more.", error=error
        )


def _seat_lines(seat: pb.SeatAnalysis) -> Iterator[str]:
    who = joined(", ", [f"Seat {seat.seat}", *[name_bot(seat.bot)] * bool(seat.bot)])
    yield plural(
        "{who}: luck {luck}, loss {loss} in {count} decision",
        "{who}: luck {luck}, loss {loss} in {count} decisions",
        seat.decisions,
        who=who,
        luck=f"{_points(seat.luck):+}",
        loss=_points(seat.loss),
    )
    if points := _points(seat.forfeited):
        given_up = text("Gave up {points} by leaving or running out of time", points=points)
        yield joined("", ["  ", given_up])


def _chart(analysis: pb.Analysis, seat: int) -> str:
    """The seat's chances from the start to the result, as one line of bars."""
    last, width = len(analysis.chances) - 1, min(len(analysis.chances), CHART_WIDTH)
    wins = [analysis.chances[n * last // (width - 1)].win[seat] for n in range(width)]
    return "".join(BARS[round(win * (len(BARS) - 1))] for win in wins)


def _points(chance: float) -> int:
    return round(100 * chance)
