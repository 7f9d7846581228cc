"""`verify --at` on hidden draws."""

import hmac
import re
from random import Random

from rapsheet.domain.audit.explain import Explainer
from rapsheet.domain.audit.verify import verify
from rapsheet.domain.catalog import Catalog
from rapsheet.domain.chain import frame
from rapsheet.domain.rules import random_bot
from rapsheet.domain.table.lobby.create import Terms
from rapsheet.domain.table.local import simulate
from rapsheet.games.chase.v1 import chase_pb2 as chase
from tests.audit.logs import Log, played
from tests.kit.pig import Pig, pb
from tests.support.commands import rapsheet

ARITHMETIC = re.compile(r"(\d+) mod (\d+) = \d+, so item (\d+) of \2 is drawn")


def test_a_hidden_draw_of_a_finished_game_is_explained_from_the_seed():
    log = played("chase")
    version = log.versions(lambda entry: isinstance(entry.payload, chase.NewsDrawn))[1]
    seed, client_seeds = log[1].payload.seed, [log[v].payload.client_seed for v in (2, 3)]
    parts = b"rapsheet/1/hidden-draw", log.header.game_id.encode(), (1).to_bytes(4), bytes(4)
    word = int.from_bytes(hmac.digest(seed, frame(*parts, *client_seeds), "sha256")[:4])

    result = rapsheet("verify", "-", "--at", version, typed=log.text())

    assert result.exit_code == 0
    assert "This is hidden draw 1." in result.stdout
    assert seed.hex() in result.stdout
    assert ARITHMETIC.findall(result.stdout) == [(str(word), "44", str(word % 44 + 1))]
    assert "no public draw" not in result.stdout


def test_each_hidden_draw_of_one_command_names_the_item_that_was_dealt():
    catalog = Catalog([Pig()])
    log = Log.of(list(simulate(catalog.newest("pig"), Terms(), [random_bot] * 4, Random(1))))
    left = [1, 3, 5, 7, 9, 11]
    for version in log.versions(lambda entry: isinstance(entry.payload, pb.PokeDealt)):
        explainer = Explainer(version)
        verify(log.lines(), catalog, observe=explainer.observe)

        [(_, bound, item)] = ARITHMETIC.findall("\n".join(explainer.lines()))

        assert int(bound) == len(left)
        assert left.pop(int(item) - 1) == log[version].payload.points
    assert len(left) == 2


def test_a_hidden_draw_of_a_running_game_waits_for_the_seed():
    log = played("chase").running()

    result = rapsheet("verify", "-", "--at", log.first(chase.NewsDrawn), typed=log.text())

    assert result.exit_code == 3
    assert "Export the game again once it has ended" in result.stdout
    assert not ARITHMETIC.search(result.stdout)
