"""Games recorded by earlier releases. If one fails, change the code and never the recording."""

from random import Random

import pytest

from rapsheet.client.audit import verify_file
from rapsheet.client.audit.files import read_lines
from rapsheet.domain.audit.export import read_event, read_header
from rapsheet.domain.audit.verify import Receipt, Status
from rapsheet.domain.table.decide import decide
from rapsheet.domain.table.evolve import replay
from rapsheet.support.plugins import installed_games
from tests.audit.logs import PUBLIC_KEY, Log, judge
from tests.fixtures.record import BUILT_IN, FOLDER
from tests.support.commands import rapsheet

each_version = pytest.mark.parametrize(
    "stem",
    sorted(
        {path.name.rpartition("-")[0] for path in FOLDER.glob("*.gz")}
        | {
            f"{each.rules.name}-v{each.rules.version}"
            for each in installed_games().game_types
            if each.rules.name in BUILT_IN
        }
    ),
)


@each_version
@pytest.mark.parametrize(
    ("kind", "status"), [("finished", Status.HOLDS), ("running", Status.UNFINISHED)]
)
def test_a_recorded_game_still_verifies_and_replays(stem, kind, status):
    path = FOLDER / f"{stem}-{kind}.jsonl.gz"

    verdict = verify_file(path, public_keys=[PUBLIC_KEY])

    assert (verdict.status, verdict.failure, verdict.reason) == (status, None, "")
    assert rapsheet("replay", path).exit_code == 0


@each_version
def test_a_recorded_game_that_was_running_can_be_played_to_its_end(stem):
    first, *events, _ = read_lines(FOLDER / f"{stem}-stored.jsonl.gz")
    header, records = read_header(first), [read_event(line).record for line in events]
    entries, tables = zip(*replay(installed_games(), header.game_id, records), strict=True)
    entries, table, random = list(entries), tables[-1], Random(1)

    while occupant := table.on_turn:
        move = table.rules.bots["greedy"](table.position(), random)
        _, added, table = decide(table, occupant.player_id, move, table.time + 1)
        entries += added

    exported = verify_file(FOLDER / f"{stem}-running.jsonl.gz")
    receipt = Receipt(exported.version, exported.head_hash)
    assert len(entries) > exported.version == len(records)
    assert judge(Log(header, entries).lines(), receipts=[receipt]).status is Status.HOLDS
