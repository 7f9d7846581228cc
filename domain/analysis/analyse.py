"""Measures each draw's luck and each decision's loss, and marks the moves that lost most."""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import Any, NamedTuple

from rapsheet.domain.analysis.history import History, Step, read_history
from rapsheet.domain.analysis.lookahead import Lookahead
from rapsheet.domain.analysis.playing import Turn, Win, share, won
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
    assert end.seating.result is not None
    count = len(end.seating.seats)
    decisions = dict(_decisions(end.rules, steps))
    judge: Lookahead | Rollouts = Lookahead(end.rules, count)
    if not end.config.game_type.estimates_chances:
        judge = Rollouts(end.rules, count, len(steps) + len(decisions))
    analysis, moves = pb.Analysis(method=judge.method, result=end.seating.result), []
    seats = [
        analysis.seats.add(seat=seat, bot=occupant.bot if occupant else "")
        for seat, occupant in enumerate(end.seating.seats)
    ]
    for step in steps:
        if step.turn and step.drew and not step.taken_back:
            win, expected = judge.luck(step.turn, step.after)
            for own in seats:
                own.luck += share(win, own.seat) - share(expected, own.seat)
        else:
            win = judge.chances(step.after)
        analysis.chances.append(_chances(step.version, win))
        if step.version not in decisions:
            continue
        turns, offers, played = decisions[step.version]
        own, (best, loss, error) = seats[turns[played].seat], judge.compare(turns, played)
        if step.timed_out:
            own.forfeited += loss
            continue
        own.loss, own.decisions = own.loss + loss, own.decisions + 1
        loss = round(loss, DIGITS)
        if loss > error and (grade := next((g for least, g in GRADES if loss >= least), None)):
            moves.append((offers[played], offers[best]))
            marked = analysis.marked_moves.add(version=step.version, seat=own.seat, grade=grade)
            marked.loss = loss
            marked.played.CopyFrom(offers[played].listed)
            marked.better.CopyFrom(offers[best].listed)
    for seat, version in exits.items():
        seats[seat].forfeited += [c for c in analysis.chances if c.version < version][-1].win[seat]
    analysis.chances.append(_chances(end.version, won(end.seating.result, count)))
    analysis.error = round(judge.error, DIGITS)
    for own in seats:
        own.luck, own.loss, own.forfeited = map(_rounded, (own.luck, own.loss, own.forfeited))
    return Report(analysis, moves, describe_result(end.seating.result, end.rules))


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
