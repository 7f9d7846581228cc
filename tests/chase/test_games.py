"""Whole games, at the real table."""

from collections import Counter
from random import Random

import pytest

from rapsheet.conformance import check_game
from rapsheet.games.chase.v1 import chase_pb2 as pb
from rapsheet.testing import LocalGame
from tests.chase.cities import random_city
from tests.chase.given import RULES
from tests.support.sweeps import sampled, slow

MIXED = ("random", "strong", "greedy")


@pytest.mark.parametrize("seats", [2, slow(3), slow(4), slow(5), slow(6)])
def test_chase_conforms(seats):
    options = pb.Options(max_rounds=60)
    report = check_game(
        RULES, seat_count=seats, options=options, games=3, seed=3 * seats, bots=MIXED
    )

    assert report.games == 3


def test_a_full_table_conforms():
    options = pb.Options(max_rounds=20)

    assert check_game(RULES, seat_count=6, options=options, games=1, bots=MIXED).games == 1


@pytest.mark.parametrize("seed", sampled(range(10), 3))
def test_any_city_that_passes_the_check_can_be_played_by_every_bot(seed):
    content, options = random_city(Random(seed)), pb.Options(max_rounds=40)

    assert check_game(RULES, content=content, options=options, games=1, seed=seed, bots=MIXED).moves


def test_c25_the_last_player_left_wins():
    game = LocalGame(RULES, 3)
    game.resign(0)
    game.resign(2)

    assert (game.result.winners, game.result.reason) == ([1], "resigned")


@pytest.mark.parametrize(
    ("better", "worse", "least"), [("greedy", "random", 32), slow("strong", "greedy", 24)]
)
def test_each_bot_beats_the_one_before(better, worse, least):
    wins = Counter()
    for seed in range(40):
        names = (better, worse) if seed % 2 else (worse, better)
        wins.update(names[seat] for seat in LocalGame(RULES, seed=seed).play_out(*names).winners)

    assert wins[better] >= least
