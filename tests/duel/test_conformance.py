from itertools import cycle, product

import pytest

from rapsheet.conformance import check_game
from rapsheet.games.duel.v1 import duel_pb2 as pb
from tests.duel.history import RULES, STANDARD
from tests.support.sweeps import sampled, slow

SHADOWS, RECIPES = pb.Shadow.keys()[1:], pb.Recipe.keys()[1:]
PAIRS = list(product(SHADOWS, RECIPES))
EACH_ONCE = list(zip(SHADOWS, cycle(RECIPES)))


@pytest.mark.parametrize(("shadow", "recipe"), [p if p in EACH_ONCE else slow(*p) for p in PAIRS])
def test_every_pair_of_shadow_and_potion_conforms(shadow, recipe):
    seed = PAIRS.index((shadow, recipe))
    options = pb.Options(shadow=shadow, recipe=recipe, lair=1 + seed % 8)

    assert check_game(RULES, options=options, games=1, seed=seed).games == 1


@pytest.mark.parametrize("scenario", sampled([each.id for each in STANDARD.scenarios], 3))
def test_every_scenario_conforms(scenario):
    assert check_game(RULES, scenario=scenario, games=1, bots=["random", "strong"]).games == 1


def test_drawn_options_conform():
    assert check_game(RULES, games=4, bots=["greedy", "random"]).games == 4
