from collections import Counter

import pytest

from rapsheet.domain.duel.tiles import read_tile
from rapsheet.domain.refusal import Invalid
from rapsheet.domain.rules import Setup
from rapsheet.games.duel.v1 import duel_pb2 as pb
from tests.duel.history import (
    DICE,
    GAMBLING,
    LOOT,
    RULES,
    STANDARD,
    WEAPONS,
    Script,
    about_to_settle,
    given,
    keeping,
    nothing_settled,
    opening,
    pick,
    scores,
)

LINES = ["147", "258", "369", "321", "654", "987", "963", "852", "741", "789", "456", "123"]
DEAL = [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9]
PREPARED = [pb.DuelPrepared(shadow=pb.SHADOW_INFORMER, recipe=pb.RECIPE_TRIBUTE)]


def mix(*stacks):
    tiles = [pb.TileStack(kind=t.kind, value=t.value, police=t.police, count=n) for t, n in stacks]
    return pb.Content(tiles=tiles, bonus=2)


@pytest.mark.parametrize(("space", "line"), list(enumerate(LINES, 1)))
def test_d1_each_space_faces_a_line_of_three_districts(space, line):
    game = given(opening(), [pb.MovementDiePicked(seat=0, value=1, space=space)])

    assert game.run() == [pb.HenchmenPlaced(seat=0, districts=map(int, line), counts=[3, 2, 1])]


def test_d1_the_track_is_a_loop():
    game = given(opening(), [pb.MovementDiePicked(value=1, space=10), pb.DiceRolled(rolled=DICE)])

    assert game.move(pick(5)) == [pb.MovementDiePicked(seat=0, value=5, space=3)]


def test_d2_everyone_on_the_track_begins_at_space_1():
    view = given(opening()).view

    assert [view.gangs[0].space, view.gangs[1].space, view.shadow_space] == [1, 1, 1]


def test_d2_a_space_holds_both_bosses_and_a_new_round_moves_nobody():
    game = given(opening())
    game.play(pick(3), pick(1), pb.AddPoliceman(district=1))

    assert game.move(pick(3)) == [pb.MovementDiePicked(seat=1, value=3, space=4)]
    game.then([pb.ShadowMoved(value=6, space=7), pb.RoundStarted(round=2)])
    assert [game.view.gangs[0].space, game.view.gangs[1].space, game.view.shadow_space] == [4, 4, 7]


def test_d3_each_player_has_35_henchmen_and_a_potion_and_five_potions_lie_in_the_city():
    view = given(opening()).view

    assert list(view.gangs) == [pb.Gang(space=1, supply=35, potions=1)] * 2
    assert [district.number for district in view.districts if district.potion] == [1, 3, 5, 7, 9]


def test_d3_a_potion_that_was_taken_is_not_replaced():
    game = given(about_to_settle({1: (0, 0, 1)}))
    game.run(Script(DICE))

    assert game.view.round == 2
    assert [each.number for each in game.view.districts if each.potion] == [3, 5, 7, 9]


def test_d4_shadow_and_recipe_are_drawn_from_all_13_and_all_9():
    chance = Script(picks=[pb.SHADOW_JINX, pb.RECIPE_CHAOS])

    assert given().step(chance) == [pb.DuelPrepared(shadow=pb.SHADOW_JINX, recipe=pb.RECIPE_CHAOS)]
    assert chance.offered == [list(range(1, 14)), list(range(1, 10))]


@pytest.mark.parametrize(
    ("shadow", "asked", "lair"),
    [(pb.SHADOW_FENCE, 0, 5), (pb.SHADOW_LAWYER, 2, 2), (pb.SHADOW_REAPER, 2, 0)],
)
def test_d4_options_choose_shadow_recipe_and_lair(shadow, asked, lair):
    game = given(options=pb.Options(shadow=shadow, recipe=pb.RECIPE_NUDGE, lair=asked))
    chance = Script()

    assert game.step(chance) == [pb.DuelPrepared(shadow=shadow, recipe=pb.RECIPE_NUDGE, lair=lair)]
    assert chance.offered == []


@pytest.mark.parametrize("field", ["shadow", "recipe", "lair"])
def test_d4_an_option_out_of_range_is_refused_by_name(field):
    with pytest.raises(Invalid, match=f"options.{field} must be") as refused:
        RULES.complete_options(Setup(2, pb.Options(**{field: 14}), STANDARD))

    assert refused.value.reason == "BAD_OPTIONS"


def test_d5_the_bag_holds_48_tiles():
    chance = Script()
    given(PREPARED, [pb.RoundStarted(round=1)]).step(chance)

    businesses = {
        (kind, 0, police): [2, 4, 2][police] for kind in (1, 2, 3) for police in (0, 1, 2)
    }
    loot = {read_tile(LOOT[value]): count for value, count in {1: 8, 2: 8, 3: 6, 4: 2}.items()}
    assert Counter(chance.offered[0]) == businesses | loot
    assert [len(bag) for bag in chance.offered] == list(range(48, 29, -1))


def test_d6_every_district_gets_two_tiles_the_centre_three_and_each_brings_its_police():
    game = given(PREPARED, [pb.RoundStarted(round=1)], content=mix((LOOT[3], 30)))

    assert game.step() == [pb.TilesDealt(tiles=[LOOT[3]] * 19, districts=DEAL)]
    assert [district.police for district in game.view.districts] == [4, 4, 4, 4, 6, 4, 4, 4, 4]
    assert game.view.bag_count == 11


def test_d6_a_district_that_still_has_its_tiles_gets_neither_tiles_nor_police():
    tied = about_to_settle({1: (0, 0, 1)}, {1: [LOOT[3]] * 2})
    game = given(tied, nothing_settled(), [pb.RoundStarted(round=2)], content=mix((LOOT[3], 30)))

    assert game.step() == [pb.TilesDealt(tiles=[LOOT[3]] * 17, districts=DEAL[2:])]
    assert game.pieces(1) == (0, 0, 1)


def test_d6_the_discards_refill_the_bag_when_a_draw_finds_it_empty():
    history = about_to_settle({1: (0, 0, 1)}, {1: [GAMBLING] * 2})
    game = given(history, content=mix((GAMBLING, 2), (LOOT[1], 18)))

    assert game.run(Script(DICE))[-5:] == [
        pb.RoundStarted(round=2, start_seat=1),
        pb.TilesDealt(tiles=[LOOT[1]] * 18, districts=DEAL[:18]),
        pb.BagRefilled(count=2),
        pb.TilesDealt(tiles=[GAMBLING], districts=[9]),
        pb.DiceRolled(rolled=DICE),
    ]


def test_d6_kept_tiles_never_return_even_if_the_city_then_goes_short():
    history = keeping(0, WEAPONS), PREPARED, [pb.RoundStarted(round=2)]
    game = given(*history, content=mix((WEAPONS, 19)))

    assert game.run(Script(DICE)) == [
        pb.TilesDealt(tiles=[WEAPONS] * 18, districts=DEAL[:18]),
        pb.DiceRolled(rolled=DICE),
    ]


def test_d6_a_tied_district_that_went_short_is_topped_up():
    tied = about_to_settle({1: (1, 1, 0)}, {1: [LOOT[1]]})
    game = given(tied, nothing_settled(), [pb.RoundStarted(round=2)], content=mix((LOOT[1], 19)))

    assert game.step() == [pb.TilesDealt(tiles=[LOOT[1]] * 18, districts=DEAL[1:])]


def test_d7_the_first_start_player_is_drawn_and_13_dice_are_rolled():
    game, chance = given(PREPARED), Script(rolls=DICE[::-1], picks=[1])
    started, _, rolled = game.run(chance)

    assert chance.offered[0] == [0, 1]
    assert started == pb.RoundStarted(round=1, start_seat=1)
    assert rolled == pb.DiceRolled(rolled=DICE[::-1])
    assert (game.position.seat, tuple(game.view.dice)) == (1, DICE)


@pytest.mark.parametrize(
    ("points", "before", "after"),
    [((4, 3), 0, 0), ((4, 3), 1, 0), ((3, 4), 1, 1), ((3, 3), 0, 1), ((3, 3), 1, 0)],
)
def test_d7_the_leader_starts_later_rounds_and_on_a_tie_the_role_alternates(points, before, after):
    round_1 = [pb.RoundStarted(round=1, start_seat=before), pb.WantedLevelsCompared(levels=[3, 3])]
    game = given(PREPARED, round_1, scores(*points), nothing_settled())

    assert game.step() == [pb.RoundStarted(round=2, start_seat=after)]


def test_d7_the_players_alternate_for_three_turns_each():
    game = given(opening(dice=[1] * 13))
    events = game.play(*[pick(1), pick(1)])
    for _ in range(5):
        events += game.play(pb.AddPoliceman(district=1), pick(1), pick(1))
    events += game.move(pb.AddPoliceman(district=1)) + game.step()

    assert [e.seat for e in events if isinstance(e, pb.PolicemanAdded)] == [0, 1, 0, 1, 0, 1]
    assert events[-1] == pb.ShadowMoved(value=1, space=2)
