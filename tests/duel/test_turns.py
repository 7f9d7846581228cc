import pytest

from rapsheet.games.duel.v1 import duel_pb2 as pb
from tests.duel.history import (
    POLICE,
    RULES,
    SEAT_0,
    SEAT_1,
    about_to_act,
    change,
    given,
    idle_turns,
    opening,
    pick,
)

SEAT_1_LOWER = ((1, 2, 6), (2, 3, 3))


def before_comparing(pieces=None, action_dice=SEAT_1_LOWER):
    return given(opening(pieces), idle_turns(action_dice=action_dice), [pb.ShadowActed()])


def test_d8_the_first_die_moves_the_boss_who_places_3_2_and_1():
    game = given(opening())

    assert game.play(pick(3)) == [
        pb.MovementDiePicked(seat=0, value=3, space=4),
        pb.HenchmenPlaced(seat=0, districts=[3, 2, 1], counts=[3, 2, 1]),
    ]
    assert [game.pieces(district) for district in (3, 2, 1)] == [(3, 0, 0), (2, 0, 0), (1, 0, 0)]
    assert (game.view.gangs[0].supply, list(game.view.dice).count(3)) == (29, 1)


@pytest.mark.parametrize(("supply", "counts"), [(5, [3, 2, 0]), (4, [3, 1, 0]), (0, [0, 0, 0])])
def test_d8_a_short_supply_is_placed_nearest_first(supply, counts):
    game = given(opening({9: (35 - supply, 0, 0)}))

    assert game.play(pick(3))[1] == pb.HenchmenPlaced(seat=0, districts=[3, 2, 1], counts=counts)


def test_d8_seat_1_is_limited_by_its_own_supply():
    game = given(opening({9: (0, 31, 0)}), idle_turns(last_die=3, turns=1))

    assert game.play(pick(3))[1] == pb.HenchmenPlaced(seat=1, districts=[3, 2, 1], counts=[3, 1, 0])
    assert [gang.supply for gang in game.view.gangs] == [35, 0]


def test_d8_d9_only_an_unpicked_die_can_be_picked():
    game = given(opening(dice=[2] * 12 + [5]))

    assert game.moves == [pick(2), pick(5), pb.DrinkPotion()]
    assert game.refusal(pick(3)) == game.refusal(pb.AddPoliceman(district=1)) == "D8"
    game.play(pick(5))
    assert game.refusal(pick(5)) == "D9"


def test_d9_a_1_adds_a_policeman_anywhere():
    game = given(opening())
    game.play(pick(6))

    assert game.play(pick(1)) == [pb.ActionDiePicked(seat=0, value=1, wanted_level=1)]
    assert game.moves == [pb.AddPoliceman(district=district) for district in range(1, 10)]
    assert game.play(pb.AddPoliceman(district=4)) == [pb.PolicemanAdded(seat=0, district=4)]
    assert game.pieces(4) == (0, 0, 1)


@pytest.mark.parametrize("die", [2, 3])
def test_d9_a_2_or_3_moves_an_own_henchman_to_any_other_district(die):
    game = given(opening({1: (2, 0, 0), 2: (0, 1, 1)}), about_to_act(die))

    assert game.moves == [pb.MoveHenchman(from_district=1, to_district=d) for d in range(2, 10)]
    assert game.refusal(pb.MoveHenchman(from_district=2, to_district=1)) == "D9"
    assert game.refusal(pb.MoveHenchman(from_district=1, to_district=1)) == "D9"
    assert game.play(game.moves[-1]) == [pb.HenchmanMoved(seat=0, from_district=1, to_district=9)]
    assert (game.pieces(1), game.pieces(9)) == ((1, 0, 0), (1, 0, 0))


@pytest.mark.parametrize("die", [4, 5])
def test_d9_a_4_or_5_removes_any_piece_and_a_henchman_returns_to_his_supply(die):
    game = given(opening({1: (2, 0, 0), 2: (0, 1, 1)}), about_to_act(die))

    assert game.moves == [
        pb.RemovePiece(district=2, party=SEAT_1),
        pb.RemovePiece(district=2, party=POLICE),
        pb.RemovePiece(district=1, party=SEAT_0),
    ]
    assert game.refusal(pb.RemovePiece(district=1, party=POLICE)) == "D9"
    assert game.play(game.moves[0]) == [pb.PieceRemoved(seat=0, district=2, party=SEAT_1)]
    assert (game.pieces(2), game.view.gangs[1].supply) == ((0, 0, 1), 35)


def test_d9_a_6_adds_a_henchman_to_each_of_two_districts_that_share_a_side():
    game = given(opening(), about_to_act(6))

    pairs = [10 * move.district + move.other_district for move in game.moves]
    assert pairs == [12, 14, 23, 25, 36, 45, 47, 56, 58, 69, 78, 89]
    for one, other in ((1, 5), (3, 4), (2, 1)):
        assert game.refusal(pb.AddHenchmen(district=one, other_district=other)) == "D9"
    assert game.play(game.moves[1]) == [pb.HenchmenAdded(seat=0, district=1, other_district=4)]
    assert (game.pieces(1), game.pieces(4)) == ((1, 0, 0), (1, 0, 0))


def test_d9_a_6_is_offered_with_exactly_two_henchmen_in_supply():
    game = given(opening({9: (33, 0, 0)}), about_to_act(6))

    assert game.run() == []
    assert game.play(pb.AddHenchmen(district=1, other_district=2)) == [
        pb.HenchmenAdded(seat=0, district=1, other_district=2)
    ]
    assert game.view.gangs[0].supply == 0


def test_d9_the_action_is_compulsory_and_is_that_of_the_die():
    game = given(opening({1: (1, 0, 0)}), about_to_act(4))

    assert game.run() == []
    assert game.moves == [pb.RemovePiece(district=1, party=SEAT_0)]
    for move in (pick(1), pb.AddPoliceman(district=1), pb.DeclineReinforcement(), pb.DrinkPotion()):
        assert game.refusal(move) == "D9"


@pytest.mark.parametrize(("die", "pieces"), [(2, {1: (0, 1, 1)}), (5, {}), (6, {1: (34, 0, 0)})])
def test_d9_an_action_that_cannot_be_done_in_full_is_skipped_and_its_die_counts(die, pieces):
    game = given(opening(pieces), about_to_act(die))

    assert game.run() == [pb.ActionSkipped(seat=0, value=die)]
    assert (game.position.seat, game.view.gangs[0].wanted_level) == (1, die)


def test_d10_the_shadow_advances_by_the_leftover_die_and_acts():
    game = given(opening(), idle_turns(last_die=4))

    assert game.step() + game.step() == [
        pb.ShadowMoved(value=4, space=5),
        pb.ShadowActed(
            shadow=pb.SHADOW_INFORMER, value=4, pieces=[change(d, POLICE, 1) for d in (6, 5, 4)]
        ),
    ]


def test_d2_d10_the_shadow_walks_on_from_where_it_stood():
    prepared, *round_2 = opening(round=2)
    game = given([prepared, pb.ShadowMoved(space=11)], round_2, idle_turns(last_die=4))

    assert game.step() == [pb.ShadowMoved(value=4, space=3)]
    assert game.view.shadow_space == 3


def test_d11_the_wanted_level_is_the_sum_of_this_rounds_action_dice():
    game = given(opening(), idle_turns(action_dice=SEAT_1_LOWER, turns=4))
    game.play(pick(1))

    assert game.move(pick(6)) == [pb.ActionDiePicked(seat=0, value=6, wanted_level=9)]
    game.then([pb.RoundStarted(round=2)])
    assert [gang.wanted_level for gang in game.view.gangs] == [0, 0]


@pytest.mark.parametrize(
    ("party", "after"), [(SEAT_0, (1, 0, 0)), (SEAT_1, (0, 1, 0)), (POLICE, (0, 0, 2))]
)
def test_d11_the_lower_level_adds_a_henchman_of_either_colour_or_two_police(party, after):
    game = before_comparing()

    assert game.run() == [pb.WantedLevelsCompared(levels=[9, 8])]
    assert game.move(pb.Reinforce(district=7, party=party)) == [
        pb.Reinforced(seat=1, district=7, party=party, count=sum(after))
    ]
    assert game.pieces(7) == after


def test_d11_reinforcing_is_optional_and_a_timeout_declines():
    game = before_comparing()
    game.run()

    assert game.move(RULES.default_move(game.position)) == [pb.ReinforcementDeclined(seat=1)]


def test_d11_the_henchman_must_come_from_his_owners_supply():
    game = before_comparing({1: (35, 0, 0)})
    game.run()

    assert game.refusal(pb.Reinforce(district=7, party=SEAT_0)) == "D11"
    assert len(game.moves) == 1 + 9 + 9


def test_d11_on_a_tie_nobody_reinforces():
    game = before_comparing(action_dice=((1, 2, 6), (3, 3, 3)))

    assert game.step() + game.step() == [
        pb.WantedLevelsCompared(levels=[9, 9]),
        pb.DistrictTied(district=1, pieces=[0, 0, 0]),
    ]
