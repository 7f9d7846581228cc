"""Checks a game's `estimate_chances`, by calling it as the analysis does."""

from rapsheet.domain.analysis.lookahead import BadEstimate, Lookahead
from rapsheet.domain.conformance.violation import Violation
from rapsheet.domain.rules import EVERYTHING
from rapsheet.domain.table.state import TableState

ROUNDING = 1e-4


def check_estimate(table: TableState) -> None:
    if not table.config.game_type.estimates_chances:
        return
    rules, seats = table.rules, range(len(table.seating.seats))
    if not 0 <= rules.estimate_error <= 1:
        raise Violation(
            "estimate", f"estimate_error is {rules.estimate_error}, and not from 0 to 1"
        )
    judge, seen = Lookahead(rules, len(seats)), rules.view(table.state, EVERYTHING)
    try:
        win, again = judge.chances(table.state), judge.chances(table.state)
    except BadEstimate as error:
        raise Violation("estimate", str(error)) from None
    if win != again:
        raise Violation("estimate", f"one position has the chances {win}, and then {again}")
    if rules.view(table.state, EVERYTHING) != seen:
        raise Violation("estimate", "estimate_chances has changed the state")
    for seat in seats:
        if seat not in table.in_play and win[seat] > ROUNDING:
            raise Violation("estimate", f"seat {seat} is out, but has a chance of {win[seat]}")
