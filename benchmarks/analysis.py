"""How well the analysis judges games that its estimates were not fitted on, and what it costs."""

import time
from collections.abc import Sequence
from random import Random
from statistics import fmean, quantiles, stdev
from typing import NamedTuple

from benchmarks.run import Run
from rapsheet.domain.analysis.analyse import analyse
from rapsheet.domain.table.lobby.create import Terms
from rapsheet.domain.table.local import simulate
from rapsheet.support.plugins import installed_games
from rapsheet.v1.analysis_pb2 import Analysis

SERIES = (
    ("chase", ("strong", "strong")),
    ("chase", ("strong", "random")),
    ("chase", ("strong",) * 4),
    ("duel", ("strong", "strong")),
    ("duel", ("strong", "greedy")),
)
ENOUGH_GAMES = 0.2  # the share of the games that must pass through a tenth for it to count


class Analysed(NamedTuple):
    bots: Sequence[str]
    analysis: Analysis
    seconds: float


def quality(run: Run) -> None:
    for name, bots in SERIES:
        games = [_analysed(name, bots, number) for number in range(run.size(500, 2))]
        luck = [100 * game.analysis.seats[0].luck for game in games]
        figures = {
            "Largest gap": 100 * _calibration_gap([game.analysis for game in games]),
            "Mean luck": fmean(luck),
            "Its standard error": stdev(luck) / len(luck) ** 0.5,
            "CPU, s": fmean(game.seconds for game in games),
            "Its p95": quantiles([game.seconds for game in games], n=20)[-1],
        }
        for bot in dict.fromkeys(bots):
            column = "Marks: strong" if bot == "strong" else "Marks: other"
            marks = [game.bots[m.seat] == bot for game in games for m in game.analysis.marked_moves]
            figures[column] = sum(marks) / len(games) / bots.count(bot)
        if len(set(bots)) > 1:
            figures["Weaker loses more, %"] = 100 * fmean(map(_weaker_loses_more, games))
        run.record(f"{name}: {', '.join(bots)}", figures)


def _analysed(name: str, bots: Sequence[str], number: int) -> Analysed:
    """Seats rotate by one each game. The fitting script's seeds begin with another word."""
    game_type, shift = installed_games().newest(name), number % len(bots)
    seated = [*bots[shift:], *bots[:shift]]
    players = [game_type.rules.bots[bot] for bot in seated]
    commits = list(simulate(game_type, Terms(), players, Random(f"benchmark/{number}")))
    records = [entry.record for commit in commits for entry in commit.entries]
    began = time.process_time()
    report = analyse(installed_games(), commits[0].after.id, records)
    return Analysed(seated, report.analysis, time.process_time() - began)


def _weaker_loses_more(game: Analysed) -> bool:
    strong = game.bots.index("strong")
    return game.analysis.seats[1 - strong].loss > game.analysis.seats[strong].loss


def _calibration_gap(analyses: Sequence[Analysis]) -> float:
    """The largest gap between the stated chance and the share won, in any tenth of the chances."""
    tenths: list[list[tuple[int, float]]] = [[] for _ in range(10)]
    for number, analysis in enumerate(analyses):
        *points, result = analysis.chances
        for point in points:
            for stated, won in zip(point.win, result.win, strict=True):
                tenths[min(9, int(10 * stated))].append((number, stated - won))
    enough = [t for t in tenths if len({game for game, _ in t}) >= ENOUGH_GAMES * len(analyses)]
    return max(abs(fmean(gap for _, gap in tenth)) for tenth in enough)
