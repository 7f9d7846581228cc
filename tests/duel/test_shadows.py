import pytest

from rapsheet.games.duel.v1 import duel_pb2 as pb
from tests.duel.history import (
    LOOT,
    POLICE,
    SEAT_0,
    SEAT_1,
    Script,
    change,
    given,
    idle_turns,
    opening,
    pick,
)

DIE = 3  # takes a walking Shadow to space 4
NEAR, MIDDLE, FAR = 3, 2, 1
LAIR = 8


def after_the_shadow(shadow, pieces, lair=0, action_dice=((1, 2, 3),) * 2, tiles=None, **expected):
    """Lets the Shadow act, and checks its event."""
    game = given(opening(pieces, tiles, shadow=shadow, lair=lair), idle_turns(DIE, action_dice))
    walked = [] if lair else [pb.ShadowMoved(value=DIE, space=4)]
    changes = [change(*each) for each in expected.pop("changes", ())]

    assert game.run(until=lambda view: view.phase == pb.PHASE_WANTED_LEVELS) == [
        *walked,
        pb.ShadowActed(shadow=shadow, value=DIE, pieces=changes, **expected),
    ]
    return game


def test_s1_the_informer_adds_a_policeman_to_each_district_of_the_line():
    changes = [(NEAR, POLICE, 1), (MIDDLE, POLICE, 1), (FAR, POLICE, 1)]
    game = after_the_shadow(pb.SHADOW_INFORMER, {NEAR: (1, 0, 2)}, changes=changes)

    assert game.pieces(NEAR) == (1, 0, 3)


def test_s2_the_briber_removes_all_police_near_and_one_each_further_on():
    pieces = {NEAR: (1, 0, 4), MIDDLE: (0, 0, 3), FAR: (1, 1, 0)}
    after_the_shadow(pb.SHADOW_BRIBER, pieces, changes=[(NEAR, POLICE, -4), (MIDDLE, POLICE, -1)])


def test_s3_the_reaper_takes_a_henchman_of_each_player_in_each_district_of_the_line():
    pieces = {NEAR: (3, 1, 2), FAR: (0, 2, 0), 9: (1, 1, 1)}
    changes = [(NEAR, SEAT_0, -1), (NEAR, SEAT_1, -1), (FAR, SEAT_1, -1)]
    game = after_the_shadow(pb.SHADOW_REAPER, pieces, changes=changes)

    assert [gang.supply for gang in game.view.gangs] == [32, 33]


def test_s4_the_avenger_takes_a_piece_from_each_party_that_alone_ranks_first():
    pieces = {NEAR: (1, 2, 1), MIDDLE: (2, 1, 2), FAR: (1, 0, 2)}
    after_the_shadow(pb.SHADOW_AVENGER, pieces, changes=[(NEAR, SEAT_1, -1), (FAR, POLICE, -1)])


def test_s5_the_patron_adds_a_henchman_for_the_player_with_fewer():
    pieces = {NEAR: (0, 2, 5), MIDDLE: (2, 2, 0), FAR: (4, 3, 0)}
    after_the_shadow(pb.SHADOW_PATRON, pieces, changes=[(NEAR, SEAT_0, 1), (FAR, SEAT_1, 1)])


def test_s5_the_patron_serves_the_nearest_district_first_from_a_short_supply():
    pieces = {NEAR: (0, 1, 0), FAR: (0, 1, 0), 9: (34, 0, 0)}
    after_the_shadow(pb.SHADOW_PATRON, pieces, changes=[(NEAR, SEAT_0, 1)])


def test_s6_the_shifter_exchanges_the_pieces_of_near_and_far_but_not_their_tiles():
    pieces = {NEAR: (3, 1, 0), MIDDLE: (1, 0, 0), FAR: (0, 1, 2)}
    changes = [(NEAR, SEAT_0, -3), (NEAR, POLICE, 2), (FAR, SEAT_0, 3), (FAR, POLICE, -2)]
    game = after_the_shadow(pb.SHADOW_SHIFTER, pieces, tiles={NEAR: [LOOT[1]]}, changes=changes)

    assert (game.pieces(NEAR), game.pieces(FAR)) == (pieces[FAR], pieces[NEAR])
    assert game.tiles(NEAR) == [LOOT[1]]


@pytest.mark.parametrize(
    ("counts", "ranking"),
    [((4, 1, 2), [SEAT_1, POLICE, SEAT_0]), ((4, 0, 2), [POLICE, SEAT_0]), ((1, 3, 3), [SEAT_0])],
)
def test_s7_the_trickster_ranks_the_near_district_in_reverse_this_round(counts, ranking):
    pieces = {NEAR: counts, MIDDLE: (2, 1, 0)}
    game = after_the_shadow(pb.SHADOW_TRICKSTER, pieces, reversed_district=NEAR)
    game.step()

    assert game.settle(MIDDLE)[0].ranking == [SEAT_0, SEAT_1]
    assert game.settle(NEAR) == [
        pb.DistrictSettled(district=NEAR, pieces=counts, ranking=ranking, potion=True)
    ]
    game.then([pb.RoundStarted(round=2)])
    assert game.view.reversed_district == 0


def test_s7_a_tie_for_fewest_leaves_the_district_untouched():
    game = after_the_shadow(pb.SHADOW_TRICKSTER, {NEAR: (5, 1, 1)}, reversed_district=NEAR)
    game.step()

    assert game.settle(NEAR) == [pb.DistrictTied(district=NEAR, pieces=[5, 1, 1])]


def test_s8_the_snitch_adds_the_die_for_the_player_with_more_henchmen_in_the_line():
    pieces = {NEAR: (3, 1, 0), MIDDLE: (0, 1, 0), FAR: (0, 2, 9), 9: (5, 0, 0)}
    game = after_the_shadow(pb.SHADOW_SNITCH, pieces, wanted_changes=[0, DIE])

    assert game.run() == [pb.WantedLevelsCompared(levels=[6, 9])]


def test_s9_the_forger_strikes_the_highest_die_of_the_player_with_more_in_the_near_district():
    pieces, dice = {NEAR: (2, 1, 5), FAR: (0, 6, 0)}, ((5, 2, 5), (1, 2, 6))
    game = after_the_shadow(pb.SHADOW_FORGER, pieces, action_dice=dice, wanted_changes=[-5, 0])

    assert game.run() == [pb.WantedLevelsCompared(levels=[7, 9])]
    assert game.position.seat == 0


@pytest.mark.parametrize("shadow", [pb.SHADOW_PATRON, pb.SHADOW_SNITCH, pb.SHADOW_FORGER])
def test_s5_s8_s9_a_tie_between_the_players_does_nothing(shadow):
    after_the_shadow(shadow, {NEAR: (2, 2, 1)})


def test_s10_the_jinx_adds_two_police_to_the_near_district():
    after_the_shadow(pb.SHADOW_JINX, {}, changes=[(NEAR, POLICE, 2)])


def test_s10_from_the_first_turn_a_boss_on_the_side_of_the_jinx_has_the_dice_rolled_again():
    game = given(opening(shadow=pb.SHADOW_JINX))

    assert game.play(pick(2), chance=Script([4] * 12)) == [
        pb.MovementDiePicked(seat=0, value=2, space=3),
        pb.HenchmenPlaced(seat=0, districts=[3, 6, 9], counts=[3, 2, 1]),
        pb.DiceRerolled(rolled=[4] * 12),
    ]
    assert game.moves == [pick(4), pb.DrinkPotion()]


@pytest.mark.parametrize(("jinx_space", "die", "rerolled"), [(1, 3, 0), (6, 2, 0), (6, 3, 1)])
def test_s10_only_the_side_where_the_jinx_now_stands_counts(jinx_space, die, rerolled):
    *start, roll = opening(shadow=pb.SHADOW_JINX)
    game = given(start, [pb.ShadowMoved(space=jinx_space), roll])

    events = game.play(pick(die), chance=Script([4] * 12))

    assert events[2:] == [pb.DiceRerolled(rolled=[4] * 12)] * rerolled


def test_s11_the_commissioner_stays_and_adds_as_many_police_as_the_die_shows():
    game = after_the_shadow(pb.SHADOW_COMMISSIONER, {}, LAIR, changes=[(LAIR, POLICE, DIE)])

    assert (game.view.lair, game.view.shadow_space) == (LAIR, 0)


@pytest.mark.parametrize(("counts", "paid"), [((1, 2, 0), 1), ((1, 2, 3), 0), ((2, 2, 0), 0)])
def test_s12_the_fence_pays_the_die_to_a_player_who_wins_the_lair(counts, paid):
    game = after_the_shadow(pb.SHADOW_FENCE, {LAIR: counts, 2: (1, 0, 0)}, LAIR, lair_prize=DIE)
    game.step()
    prize = pb.PointsScored(seat=1, points=DIE, source=pb.SOURCE_FENCE, score=DIE)

    assert game.settle(2)[1:] == []
    assert game.settle(LAIR)[1:] == [prize] * paid


@pytest.mark.parametrize(
    ("counts", "dice", "changes"),
    [((2, 5, 0), (6, 6, 6), [-4, -6]), ((0, 3, 4), (1, 1, 3), [0, -5])],
)
def test_s13_the_lawyer_lowers_levels_by_two_a_henchman_up_to_the_die_and_not_below_0(
    counts, dice, changes
):
    after_the_shadow(pb.SHADOW_LAWYER, {LAIR: counts}, LAIR, (dice, dice), wanted_changes=changes)
