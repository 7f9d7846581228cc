"""`fold` is a shortcut: it must give the table that `evolve` gives, however a log is cut up."""

from random import Random

import pytest

from rapsheet.domain.catalog import Catalog
from rapsheet.domain.rules import random_bot
from rapsheet.domain.table.create import Terms
from rapsheet.domain.table.evolve import evolve, table_before
from rapsheet.domain.table.fold import fold
from rapsheet.domain.table.simulate import simulate
from rapsheet.plugins import installed_games
from tests.table.given import GAME_ID, PIG, Given
from tests.table.test_play import MINUTE, pass_turn, time_red_out


def check_fold(table, entries, random):
    while entries:
        size = random.randint(1, 40)
        some, entries = entries[:size], entries[size:]
        folded = fold(table, [entry.record for entry in some])
        for entry in some:
            table = evolve(table, entry)
        assert folded == table


@pytest.mark.parametrize("name", ["duel", "chase"])
@pytest.mark.parametrize("seed", range(3))
def test_folding_gives_what_evolving_gives(name, seed):
    random = Random(seed)
    commits = list(simulate(installed_games().newest(name), Terms(), [random_bot] * 2, random))

    check_fold(commits[0].before, [entry for each in commits for entry in each.entries], random)


@pytest.mark.parametrize("seed", range(5))
def test_folding_counts_timeouts_as_evolving_does(seed):
    game = Given(2, "red", "blue", move_timeout_millis=MINUTE)
    for _ in range(2):
        time_red_out(game, 2)
        pass_turn(game)
        pass_turn(game)

    blank = table_before(Catalog([PIG.rules]), GAME_ID, game.entries[0].record)
    check_fold(blank, game.entries, Random(seed))
