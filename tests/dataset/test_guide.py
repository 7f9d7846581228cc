"""The queries of docs/studying-games.md, against the same figures counted from the logs."""

from collections import Counter
from contextlib import chdir

import pytest

from rapsheet.client.audit import verify_file
from rapsheet.games.chase.v1.chase_pb2 import ArrestRolled
from rapsheet.games.duel.v1.duel_pb2 import DuelPrepared, RoundStarted, Shadow
from tests.dataset.tables import query
from tests.frontends.guide import example, shell

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guide")
    shell(example("dataset.sh").replace("--games 1000", "--games 30"), folder)
    return folder


def logs(folder):
    for path in (folder / "games").iterdir():
        events = []
        verify_file(path, observe=lambda entry, _, seen=events: seen.append(entry.payload))
        yield events


def answer(folder, name):
    with chdir(folder):
        return [tuple(row.values()) for row in query(example(name))]


def test_which_shadow_favours_the_start_player(folder):
    games, wins = Counter(), Counter()
    for events in logs(folder):
        first = {type(event): event for event in reversed(events)}
        if DuelPrepared in first and (winners := events[-1].result.winners):
            games[shadow := Shadow.Name(first[DuelPrepared].shadow)] += 1
            wins[shadow] += first[RoundStarted].start_seat in winners

    found = {row[0]: row[1:3] for row in answer(folder, "shadows.sql")}

    assert games.total() > 10
    assert found == {s: (n, pytest.approx(100 * wins[s] / n, abs=0.51)) for s, n in games.items()}


def test_how_often_an_arrest_succeeds(folder):
    rolls = [e for events in logs(folder) for e in events if isinstance(e, ArrestRolled)]
    tries = Counter(len(each.routes) for each in rolls)
    caught = Counter(len(each.routes) for each in rolls if each.caught)

    found = {row[0]: row[1:3] for row in answer(folder, "arrests.sql")}

    assert len(tries) > 1
    assert found == {r: (n, pytest.approx(100 * caught[r] / n, abs=0.51)) for r, n in tries.items()}
