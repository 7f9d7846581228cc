"""Whatever can happen in a log, the analysis finds each draw in it."""

from collections import Counter
from pathlib import Path

import pytest

from rapsheet.client.audit import verify_file
from rapsheet.domain.analysis import rollouts
from rapsheet.domain.analysis.analyse import analyse
from rapsheet.domain.audit.verify import Status
from rapsheet.domain.catalog import Catalog
from rapsheet.domain.conformance.playout import Playout
from rapsheet.domain.rules import random_bot
from rapsheet.domain.table.lobby.create import Terms
from rapsheet.support.plugins import installed_games
from rapsheet.v1.table_pb2 import DefaultMoveDrawn
from tests.kit.gavel import Gavel
from tests.kit.pig import Pig

pytestmark = pytest.mark.slow

RECORDED = sorted((Path(__file__).parents[1] / "fixtures/games").rglob("*.jsonl*"))


def check(catalog, game_id, entries):
    analysis = analyse(catalog, game_id, [entry.record for entry in entries]).analysis
    versions = [each.version for each in analysis.chances]
    draws = {
        envelope.version
        for _, envelope, payload in entries
        if ("draw" in envelope or envelope.hidden_draws) and type(payload) is not DefaultMoveDrawn
    }
    assert versions == sorted(set(versions))
    assert draws <= set(versions)


@pytest.mark.parametrize("rules", [Pig, Gavel])
def test_games_with_timeouts_takebacks_and_resignations(rules, seed, monkeypatch):
    monkeypatch.setattr(rollouts, "BUDGET", 2000)
    catalog = Catalog([rules()])
    for number in range(seed, seed + 12):
        playout = Playout(number, Counter())
        playout.run(catalog.newest(rules.name), Terms(), [random_bot] * 3, 20_000)
        check(catalog, playout.game_id, playout.entries)


def test_the_recorded_games_of_every_rules_version():
    analysed = 0
    for path in RECORDED:
        entries = []
        verdict = verify_file(path, observe=lambda entry, _, seen=entries: seen.append(entry))
        if verdict.status is Status.HOLDS:
            check(installed_games(), verdict.header.game_id, entries)
            analysed += 1

    assert analysed
