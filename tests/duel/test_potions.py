import pytest

from rapsheet.domain.duel.tiles import read_tile
from rapsheet.games.duel.v1 import duel_pb2 as pb
from tests.duel.history import (
    GAMBLING,
    LOOT,
    RULES,
    WEAPONS,
    Script,
    given,
    idle_turns,
    opening,
    pick,
)

DRINK = pb.DrinkPotion()
SECOND_POTION = [pb.HeadStartGiven(seat=0, head_start=pb.HeadStart(potions=1))]
PLACEMENTS = [
    pytest.param(pb.RECIPE_REVERSAL, [1, 2, 3], id="P1"),
    pytest.param(pb.RECIPE_AMBUSH, [1, 4, 1], id="P2"),
    pytest.param(pb.RECIPE_SWARM, [3, 3, 2], id="P3"),
]


def drunk(recipe, **position):
    game = given(opening(recipe=recipe, **position))
    assert game.play(DRINK) == [pb.PotionDrunk(seat=0, recipe=recipe)]
    return game


@pytest.mark.parametrize(("recipe", "counts"), PLACEMENTS)
def test_p1_p2_p3_change_the_placement_for_this_turn_only(recipe, counts):
    game = drunk(recipe)

    assert game.play(pick(3))[1] == pb.HenchmenPlaced(seat=0, districts=[3, 2, 1], counts=counts)
    game.play(pick(1), pb.AddPoliceman(district=1))
    assert game.play(pick(3))[1] == pb.HenchmenPlaced(seat=1, districts=[3, 2, 1], counts=[3, 2, 1])


@pytest.mark.parametrize("recipe", [pb.RECIPE_REVERSAL, pb.RECIPE_AMBUSH, pb.RECIPE_SWARM])
def test_p1_p2_p3_are_drunk_only_before_the_first_die(recipe):
    game = given(opening(recipe=recipe))
    game.play(pick(3))

    assert game.refusal(DRINK) == f"P{recipe}"


def test_p2_a_short_supply_is_still_placed_nearest_first():
    game = drunk(pb.RECIPE_AMBUSH, pieces={9: (32, 0, 0)})

    assert game.play(pick(3))[1] == pb.HenchmenPlaced(seat=0, districts=[3, 2, 1], counts=[1, 2, 0])


def test_p4_mirror_turns_one_die_to_its_opposite_face():
    game = drunk(pb.RECIPE_MIRROR, dice=[1] * 12 + [4])

    assert game.moves == [pb.AlterDie(value=1, new_value=6), pb.AlterDie(value=4, new_value=3)]
    assert game.refusal(pb.AlterDie(value=1, new_value=2)) == game.refusal(pick(1)) == "P4"
    assert game.play(game.moves[0]) == [pb.DieAltered(seat=0, value=1, new_value=6)]
    assert game.view.dice == [1] * 11 + [4, 6]
    assert game.play(pick(6))[0] == pb.MovementDiePicked(seat=0, value=6, space=7)


def test_p5_nudge_raises_or_lowers_one_die_within_1_to_6_also_before_the_second_die():
    game = given(opening(recipe=pb.RECIPE_NUDGE, dice=[1] * 10 + [2, 4, 6]))
    game.play(pick(2), DRINK)

    assert [(m.value, m.new_value) for m in game.moves] == [(1, 2), (4, 3), (4, 5), (6, 5)]
    assert game.refusal(pb.AlterDie(value=6, new_value=7)) == "P5"
    assert game.play(game.moves[1], pick(3)) == [
        pb.DieAltered(seat=0, value=4, new_value=3),
        pb.ActionDiePicked(seat=0, value=3, wanted_level=3),
    ]


def test_p6_chaos_rolls_all_unpicked_dice_of_one_value_again():
    game = drunk(pb.RECIPE_CHAOS, dice=[2] * 10 + [5] * 3)

    assert game.refusal(pb.RerollDice(value=3)) == game.refusal(pb.RerollDice()) == "P6"
    assert game.play(pb.RerollDice(value=5), chance=Script([6, 1, 5])) == [
        pb.DiceRerolled(value=5, rolled=[6, 1, 5])
    ]
    assert game.view.dice == [1] + [2] * 10 + [5, 6]


def test_p7_switch_swaps_unlike_tiles_of_different_districts_and_no_police():
    quiet = pb.Tile(kind=pb.TILE_KIND_GAMBLING)
    tiles = {1: [GAMBLING, LOOT[1]], 8: [quiet, LOOT[4]]}
    game = drunk(pb.RECIPE_SWITCH, tiles=tiles, pieces={8: (0, 0, 3)})
    swap = {"district": 1, "tile": LOOT[1], "other_district": 8, "other_tile": LOOT[4]}

    assert [(move.tile, move.other_tile) for move in game.moves] == [
        (GAMBLING, LOOT[4]),
        (LOOT[1], quiet),
        (LOOT[1], LOOT[4]),
    ]
    assert game.refusal(pb.SwapTiles(**swap | {"tile": GAMBLING, "other_tile": quiet})) == "P7"
    assert game.play(pb.SwapTiles(**swap)) == [pb.TilesSwapped(seat=0, **swap)]
    assert (game.tiles(1), game.tiles(8)) == ([GAMBLING, LOOT[4]], [quiet, LOOT[1]])
    assert (game.pieces(1), game.pieces(8)) == ((0, 0, 0), (0, 0, 3))


def test_p7_switch_cannot_be_drunk_while_all_tiles_are_alike():
    game = given(opening(recipe=pb.RECIPE_SWITCH, tiles={1: [LOOT[1]], 2: [LOOT[1]]}))

    assert game.refusal(DRINK) == "P7"


def test_p8_conjure_discards_a_tile_and_draws_one_that_brings_no_police():
    game = drunk(pb.RECIPE_CONJURE, tiles={4: [GAMBLING, WEAPONS]})
    chance = Script(picks=[read_tile(LOOT[4])])

    assert game.refusal(pb.ReplaceTile(district=5, tile=WEAPONS)) == "P8"
    assert game.play(pb.ReplaceTile(district=4, tile=WEAPONS), chance=chance) == [
        pb.TileBanished(seat=0, district=4, tile=WEAPONS),
        pb.TileConjured(district=4, tile=LOOT[4]),
    ]
    assert (game.tiles(4), game.pieces(4)) == ([GAMBLING, LOOT[4]], (0, 0, 0))
    assert (game.view.bag_count, game.view.discard_count) == (45, 1)


def test_p8_an_empty_bag_is_refilled_after_the_discard():
    content = pb.Content(tiles=[pb.TileStack(kind=LOOT[1].kind, value=1, count=1)], bonus=2)
    game = given(opening(recipe=pb.RECIPE_CONJURE, tiles={4: [LOOT[1]]}), content=content)

    assert game.play(DRINK, pb.ReplaceTile(district=4, tile=LOOT[1]))[2:] == [
        pb.BagRefilled(count=1),
        pb.TileConjured(district=4, tile=LOOT[1]),
    ]


@pytest.mark.parametrize(("led", "points"), [(0, 0), (2, 2), (4, 3)])
def test_p9_tribute_scores_each_district_that_one_leads_alone_up_to_3(led, points):
    not_led = {7: (2, 2, 0), 8: (2, 0, 2), 9: (1, 0, 3)}
    game = given(opening({**dict.fromkeys(range(1, led + 1), (2, 1, 1)), **not_led}))
    said = (
        f"Drink Tribute for {points} points" if points else "Waste Tribute: it scores 0 points now"
    )

    assert said in [offer.text for offer in RULES.legal_moves(game.state)]
    assert game.play(DRINK) == [
        pb.PotionDrunk(seat=0, recipe=pb.RECIPE_TRIBUTE),
        pb.PointsScored(seat=0, points=points, source=pb.SOURCE_TRIBUTE, score=points),
    ]


def test_p9_tribute_counts_the_districts_of_the_seat_that_drinks_it():
    game = given(opening({1: (2, 1, 0), 2: (1, 2, 0), 3: (0, 2, 1)}), idle_turns(turns=1))

    assert game.play(DRINK) == [
        pb.PotionDrunk(seat=1, recipe=pb.RECIPE_TRIBUTE),
        pb.PointsScored(seat=1, points=2, source=pb.SOURCE_TRIBUTE, score=2),
    ]


def test_one_potion_may_be_drunk_in_a_turn_and_it_is_then_gone():
    game = given(SECOND_POTION, opening(dice=[1] * 13))
    turn = [pick(1), pick(1), pb.AddPoliceman(district=1)]
    game.play(DRINK, turn[0])

    assert game.refusal(DRINK) == "P9"
    game.play(*turn[1:], DRINK, *turn, DRINK, *turn)
    assert game.refusal(DRINK) == "D3"
    assert [gang.potions for gang in game.view.gangs] == [0, 0]


def test_a_timeout_drinks_no_potion():
    assert RULES.default_move(given(opening()).position) == pick(1)
