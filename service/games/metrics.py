"""Counts the games that this process creates, starts and finishes."""

from collections.abc import Iterable

from rapsheet.domain.table.recorder import Commit
from rapsheet.service.core import metrics
from rapsheet.v1.table_pb2 import GameCreated, GameFinished, GameStarted


def start_counting(game_types: Iterable[str]) -> None:
    """Shows the counters at zero, or Prometheus's `increase` would miss each type's first game."""
    for game_type in game_types:
        metrics.GAMES_CREATED.labels(game_type)
        metrics.GAMES_STARTED.labels(game_type)


def count_commit(commit: Commit) -> None:
    if commit.before.version and commit.before.seating.status == commit.after.seating.status:
        return
    game_type = commit.after.config.created.game_type
    for entry in commit.entries:
        match entry.payload:
            case GameCreated():
                metrics.GAMES_CREATED.labels(game_type).inc()
            case GameStarted():
                metrics.GAMES_STARTED.labels(game_type).inc()
            case GameFinished(result=result):
                metrics.GAMES_FINISHED.labels(game_type, result.reason).inc()
