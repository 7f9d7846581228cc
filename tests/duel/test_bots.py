from random import Random

import pytest
from msgspec.structs import replace

from rapsheet.domain.duel.bots.observation import state_from_view
from rapsheet.domain.rules import random_bot
from rapsheet.domain.table.lobby.create import Terms
from rapsheet.domain.table.local import simulate
from rapsheet.games.duel.v1 import duel_pb2 as pb
from rapsheet.testing import LocalGame
from tests.duel.history import (
    GAME_TYPE,
    LOOT,
    POLICE,
    RULES,
    about_to_act,
    given,
    idle_turns,
    opening,
    pick,
)
from tests.support.sweeps import slow


def choice(bot, game):
    return RULES.bots[bot](game.position, Random(0))


@pytest.mark.parametrize(("better", "worse"), [("greedy", "random"), slow("strong", "greedy")])
def test_each_bot_beats_the_one_below_it(better, worse):
    wins = 0
    for seed, seat in enumerate([0, 1] * 10):
        bots = [better, worse][:: -1 if seat else 1]
        wins += LocalGame(RULES, seed=seed).play_out(*bots).winners == [seat]

    assert wins >= 18


def test_the_view_tells_a_bot_everything_but_the_bag_and_the_discards():
    for commit in simulate(GAME_TYPE, Terms(scenario="the-docks"), [random_bot] * 2, Random(2)):
        if commit.after.on_turn:
            expected = replace(commit.after.state, bag=(), discards=())
            assert state_from_view(commit.after.position()) == expected


def test_greedy_removes_the_piece_that_ties_the_richest_district():
    pieces, tiles = {2: (3, 0, 3), 4: (1, 0, 1)}, {2: [LOOT[4], LOOT[1]], 4: [LOOT[3], LOOT[1]]}
    game = given(opening(pieces, tiles), about_to_act(4))

    assert choice("greedy", game) == pb.RemovePiece(district=2, party=POLICE)


@pytest.mark.parametrize(("district", "action_die"), [(2, 2), (3, 1)])
def test_strong_leaves_the_die_that_sends_the_briber_where_it_needs_him(district, action_die):
    # A 1 and a 2 are left. The 1 takes the Briber to district 2, and the 2 to district 3.
    game = given(
        opening({district: (0, 5, 9)}, {district: [LOOT[4]]}, shadow=pb.SHADOW_BRIBER, round=3),
        idle_turns(last_die=2, action_dice=((1, 1, 1), (6, 6, 1)), turns=5),
        [pb.PotionDrunk(recipe=pb.RECIPE_TRIBUTE), pb.MovementDiePicked(seat=1, value=1, space=2)],
        [pb.HenchmenPlaced(seat=1, districts=[2, 5, 8], counts=[0, 0, 0])],
    )

    assert choice("strong", game) == pick(action_die)


@pytest.mark.parametrize(("led", "drinks"), [(1, False), (3, True)])
def test_strong_saves_tribute_until_it_pays_in_full(led, drinks):
    game = given(opening(dict.fromkeys(range(1, led + 1), (1, 0, 0))))

    assert (choice("strong", game) == pb.DrinkPotion()) == drinks
