"""Measures each draw's luck and each decision's loss, and marks the moves that lost most."""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import Any, NamedTuple

from rapsheet.domain.analysis.history import History, Step, read_history
from rapsheet.domain.analysis.lookahead import Lookahead
from rapsheet.domain.analysis.playing import Comparison, Turn, Win, won
from rapsheet.domain.analysis.rollouts import Rollouts
from rapsheet.domain.catalog import Catalog
from rapsheet.domain.language import translate
from rapsheet.domain.locales import text
from rapsheet.domain.refusal import NotNow
from rapsheet.domain.rules import Offer, Rules
from rapsheet.domain.table.entry import Record
from rapsheet.domain.table.evolve import replay
from rapsheet.domain.table.show.descriptions import describe_result
from rapsheet.domain.table.state import TableState
from rapsheet.v1 import analysis_pb2 as pb

GRADES = (0.15, pb.GRADE_BLUNDER), (0.10, pb.GRADE_MISTAKE), (0.05, pb.GRADE_INACCURACY)
DIGITS = 4


class Report(NamedTuple):
    """An analysis in English, with what it takes to translate it."""

    analysis: pb.Analysis
    moves: Sequence[tuple[Offer, Offer]]  # for each marked move: the one played, and the better
    ending: str  # the result's description

    def worded(self, language: str) -> pb.Analysis:
        analysis = copy(self.analysis)
        analysis.result.description = translate(self.ending, language)
        for marked, (played, better) in zip(analysis.marked_moves, self.moves, strict=True):
            marked.played.description = translate(played.text, language)
            marked.better.description = translate(better.text, language)
        return analysis


class Decision(NamedTuple):
    """The moves that a seat had, as turns and as offers, and the place of the one that it made."""

    turns: Sequence[Turn]
    offers: Sequence[Offer]
    played: int


def analyse(catalog: Catalog, game_id: str, records: Sequence[Record]) -> Report:
    """Analyses a whole log that is known to hold. Raises a `Refusal`."""
    log = list(replay(catalog, game_id, records))
    require_finished(log[-1][1])
    try:
        return _analyse(read_history(log))
    except Exception as error:  # a plug-in's fault, in a position that nobody may have met yet
        raise NotNow("ANALYSIS_FAILED", f"The analysis has failed: {error!r:.300}") from error


def require_finished(table: TableState) -> None:
    if not table.finished:
        raise NotNow("NOT_FINISHED", text("A game can be analysed only once it has ended."))


def _analyse(history: History) -> Report:
    end, steps, exits = history
    result, count = end.seating.result, len(end.seating.seats)
    assert result is not None
    decisions = dict(_decisions(end.rules, steps))
    judge: Lookahead | Rollouts
    if end.config.game_type.estimates_chances:
        judge = Lookahead(end.rules, count)
    else:
        judge = Rollouts(end.rules, count, len(steps), len(decisions))
    analysis, moves = pb.Analysis(method=judge.method, result=result), []
    for seat, occupant in enumerate(end.seating.seats):
        analysis.seats.add(seat=seat, bot=occupant.bot if occupant else "")

    for step in steps:
        win, luck = judge.assess(step)
        analysis.chances.append(_chances(step.version, win))
        for seat, gain in enumerate(() if step.taken_back else luck):
            analysis.seats[seat].luck += gain
        if decision := decisions.get(step.version):
            comparison = judge.compare(decision.turns, decision.played)
            moves += _count_loss(analysis, step, decision, comparison)
    for seat, version in exits.items():
        last = [each for each in analysis.chances if each.version < version][-1]
        analysis.seats[seat].forfeited += last.win[seat]

    analysis.chances.append(_chances(end.version, won(result, count)))
    analysis.error = _rounded(judge.error)
    for own in analysis.seats:
        own.luck, own.loss, own.forfeited = map(_rounded, (own.luck, own.loss, own.forfeited))
    return Report(analysis, moves, describe_result(result, end.rules))


def _count_loss(
    analysis: pb.Analysis, step: Step, decision: Decision, comparison: Comparison
) -> list[tuple[Offer, Offer]]:
    """Adds a loss to its seat's totals. If it marks the move, returns that with the better one."""
    own, loss = analysis.seats[decision.turns[0].seat], _rounded(comparison.loss)
    if step.timed_out:
        own.forfeited += loss
        return []
    own.loss, own.decisions = own.loss + loss, own.decisions + 1
    grade = next((grade for least, grade in GRADES if loss >= least), None)
    if grade is None or loss <= comparison.error:
        return []
    played, better = decision.offers[decision.played], decision.offers[comparison.best]
    analysis.marked_moves.add(
        version=step.version,
        seat=own.seat,
        grade=grade,
        loss=loss,
        played=played.listed,
        better=better.listed,
    )
    return [(played, better)]


def _decisions(rules: Rules[Any], steps: Sequence[Step]) -> Iterator[tuple[int, Decision]]:
    """Each move that stands and was not forced, by its version.

    Seats that decide at the same time are all judged in the position before any of them moved.
    Otherwise the slower seat would be blamed for not knowing the other's sealed move.
    """
    opened: Any = None  # that position
    waiting: set[int] = set()  # the seats that have yet to move in it
    for step in steps:
        if step.turn is None or step.turn.move is None:
            waiting.clear()
            continue
        state, seat, move = step.turn
        if seat not in waiting or move not in _moves(rules, opened, seat):
            opened, waiting = state, set(rules.deciding_seats(state))
        waiting.discard(seat)
        offers = rules.legal_moves_for(opened, seat)
        if len(offers) > 1 and not step.taken_back:
            turns = [Turn(opened, seat, offer.move) for offer in offers]
            yield step.version, Decision(turns, offers, [t.move for t in turns].index(move))


def _moves(rules: Rules[Any], state: Any, seat: int) -> list[Any]:
    return [offer.move for offer in rules.legal_moves_for(state, seat)]


def _chances(version: int, win: Win) -> pb.Chances:
    return pb.Chances(version=version, win=map(_rounded, win))


def _rounded(number: float) -> float:
    return round(number, DIGITS) + 0.0  # adding 0 turns -0.0 into 0.0
