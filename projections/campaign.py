"""How often each player has tried each scenario, and met its objective."""

from collections.abc import Iterator, Sequence

from rapsheet.projections.model import Add, Change, Projection, Update, on_record
from rapsheet.v1.game_pb2 import Scenario
from rapsheet.v1.query_service_pb2 import ScenarioProgress


def fold(update: Update) -> Iterator[Change]:
    game = update.game
    if game.scenario and on_record(game):
        attempts, completions = rows(game.seats[0].player_id, game.game_type, game.scenario)
        yield Add(attempts)
        if game.result.objective_met:
            yield Add(completions)


PROJECTION = Projection("campaign", 1, fold)


def rows(player: str, game_type: str, scenario: str) -> tuple[str, str]:
    stem = f"{player}/{game_type}/{scenario}"
    return f"{stem}/attempts", f"{stem}/completions"


def progress(scenarios: Sequence[Scenario], counters: Sequence[int]) -> list[ScenarioProgress]:
    """`counters` holds the `rows` of each scenario in turn."""
    attempts, completed = counters[::2], [count > 0 for count in counters[1::2]]
    return [
        ScenarioProgress(
            scenario=scenario,
            unlocked=step == 0 or completed[step - 1],
            completed=completed[step],
            attempts=attempts[step],
        )
        for step, scenario in enumerate(scenarios)
    ]
