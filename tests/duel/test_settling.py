import pytest

from rapsheet.games.duel.v1 import duel_pb2 as pb
from tests.duel.history import (
    GAMBLING,
    LOOT,
    POLICE,
    SEAT_0,
    SEAT_1,
    SMUGGLING,
    WEAPONS,
    about_to_settle,
    given,
    scores,
)


def district(number, pieces, *tiles):
    return given(about_to_settle({number: pieces}, {number: tiles}))


def loot_taken(number, seat, value):
    return [
        pb.TileTaken(district=number, party=(SEAT_0, SEAT_1)[seat], tile=LOOT[value]),
        pb.PointsScored(seat=seat, points=value, source=pb.SOURCE_LOOT, score=value),
    ]


def test_d12_the_districts_are_settled_in_order():
    game = given(about_to_settle({7: (1, 0, 0), 2: (0, 1, 0)}))

    assert [event.district for event in game.run(until=lambda v: not v.district)] == [*range(1, 10)]


def test_d12_a_party_without_pieces_does_not_rank():
    assert district(2, (0, 1, 0), LOOT[2], LOOT[2]).settle(2) == [
        pb.DistrictSettled(district=2, pieces=[0, 1, 0], ranking=[SEAT_1]),
        *loot_taken(2, seat=1, value=2),
        pb.TilesDiscarded(district=2, tiles=[LOOT[2]]),
    ]


@pytest.mark.parametrize("pieces", [(3, 3, 1), (2, 1, 2), (0, 4, 4), (1, 1, 1), (0, 0, 0)])
def test_d13_a_tie_for_first_or_an_empty_district_is_left_untouched(pieces):
    game = district(5, pieces, GAMBLING, LOOT[1], LOOT[4])
    before = game.view.districts[4]

    assert game.settle(5) == [pb.DistrictTied(district=5, pieces=pieces)]
    assert game.view.districts[4] == before
    assert before.potion


def test_d14_first_place_chooses_a_tile_and_takes_the_potion_and_second_takes_the_other():
    game = district(3, (2, 3, 1), LOOT[1], LOOT[3])

    assert game.settle(3) == [
        pb.DistrictSettled(
            district=3, pieces=[2, 3, 1], ranking=[SEAT_1, SEAT_0, POLICE], potion=True
        )
    ]
    assert game.position.seat == 1
    assert game.moves == [pb.TakeTile(tile=LOOT[3]), pb.TakeTile(tile=LOOT[1])]
    assert game.refusal(pb.TakeTile(tile=LOOT[4])) == "D14"
    assert game.settle(3, pb.TakeTile(tile=LOOT[1])) == loot_taken(3, 1, 1) + loot_taken(3, 0, 3)
    assert [gang.potions for gang in game.view.gangs] == [1, 2]


def test_d14_in_the_centre_second_place_chooses_too_and_third_takes_the_last():
    game = district(5, (1, 2, 3), LOOT[1], LOOT[2], LOOT[4])

    assert game.settle(5, pb.TakeTile(tile=LOOT[2]))[1:] == [
        pb.TileTaken(district=5, party=POLICE, tile=LOOT[4]),
        *loot_taken(5, seat=1, value=2),
        *loot_taken(5, seat=0, value=1),
    ]


def test_d14_potions_that_are_won_add_up():
    game = given(about_to_settle({1: (1, 0, 0), 3: (1, 0, 0)}))
    game.settle(1)
    game.settle(3)

    assert [gang.potions for gang in game.view.gangs] == [3, 1]


def test_d14_tiles_that_differ_only_in_their_police_are_different_choices():
    quiet = pb.Tile(kind=pb.TILE_KIND_WEAPONS)
    game = district(2, (1, 0, 0), quiet, WEAPONS)
    game.settle(2)

    assert [move.tile for move in game.moves] == [WEAPONS, WEAPONS, quiet, quiet]


def test_d15_parties_that_share_second_place_get_no_tile():
    game = district(5, (4, 2, 2), LOOT[1], LOOT[2], LOOT[3])

    assert game.settle(5, pb.TakeTile(tile=LOOT[3])) == [
        pb.DistrictSettled(district=5, pieces=[4, 2, 2], ranking=[SEAT_0], potion=True),
        *loot_taken(5, seat=0, value=3),
        pb.TilesDiscarded(district=5, tiles=[LOOT[1], LOOT[2]]),
    ]


def test_d16_a_settled_district_is_emptied():
    game = district(1, (2, 2, 5), GAMBLING, LOOT[1])

    assert game.settle(1)[-1] == pb.TilesDiscarded(district=1, tiles=[GAMBLING])
    assert game.view.districts[0] == pb.District(number=1, henchmen=[0, 0])
    assert [gang.supply for gang in game.view.gangs] == [35, 35]
    assert game.view.discard_count == 2


@pytest.mark.parametrize(
    ("seized", "left"),
    [(LOOT[3], LOOT[2]), (LOOT[1], SMUGGLING), (SMUGGLING, WEAPONS), (WEAPONS, GAMBLING)],
)
def test_d17_the_police_take_loot_by_value_then_smuggling_weapons_gambling(seized, left):
    game = district(9, (0, 0, 1), seized, left)

    assert game.settle(9) == [
        pb.DistrictSettled(district=9, pieces=[0, 0, 1], ranking=[POLICE], potion=True),
        pb.TileTaken(district=9, party=POLICE, tile=seized),
        pb.TilesDiscarded(district=9, tiles=[left]),
    ]
    assert [(gang.score, gang.potions) for gang in game.view.gangs] == [(0, 1), (0, 1)]
    assert (game.view.districts[8].potion, game.view.discard_count) == (False, 2)


def test_d18_a_business_tile_is_cashed_for_a_point_or_kept():
    game = district(2, (2, 1, 0), GAMBLING, WEAPONS)

    assert game.settle(2, pb.TakeTile(tile=WEAPONS, keep=True), pb.TakeTile(tile=GAMBLING))[1:] == [
        pb.TileTaken(district=2, party=SEAT_0, tile=WEAPONS, kept=True),
        pb.TileTaken(district=2, party=SEAT_1, tile=GAMBLING),
        pb.PointsScored(seat=1, points=1, source=pb.SOURCE_CASHED_TILE, score=1),
    ]
    assert [(g.score, g.weapons, g.gambling) for g in game.view.gangs] == [(0, 1, 0), (1, 0, 0)]
    assert game.view.discard_count == 1


def test_d18_loot_adds_to_the_score_so_far():
    game = given(about_to_settle({2: (0, 1, 0)}, {2: [LOOT[3]]}), scores(1, 4))

    assert game.settle(2)[-1] == pb.PointsScored(seat=1, points=3, source=pb.SOURCE_LOOT, score=7)
    assert [gang.score for gang in game.view.gangs] == [1, 7]


def test_d18_loot_cannot_be_kept():
    game = district(2, (1, 0, 0), GAMBLING, LOOT[2])
    game.settle(2)

    assert game.refusal(pb.TakeTile(tile=LOOT[2], keep=True)) == "D18"
