from rapsheet.games.chase.v1 import chase_pb2 as pb
from tests.chase.given import (
    BLUE_LIGHT_2,
    EDE_AT_THE_RED_BANK,
    FINGERPRINT_1,
    FINGERPRINT_2,
    PUB,
    STANDARD,
    Game,
    announce,
    barred,
    city,
    drive,
    drives,
    given,
    holds,
    opening_roll,
    rolls,
)

ROAD = city("a b c d e f g h i j k l m")
FORK = city("a b c d e f g h", "d p q r s")


def test_c2_a_one_way_street_is_driven_only_along_its_arrow():
    town = city("a b c d e f a", "b > x > y > e")

    assert given(town, "b f", roll=1).destinations() == {"a", "c", "x"}
    assert given(town, "e a", roll=1).destinations() == {"d", "f"}
    assert given(town, "y a", roll=1).destinations() == {"e"}


def test_c4_the_highest_roll_begins_and_rolls_anew():
    assert Game(STANDARD, 3).go(2, 5, 3, 4) == [
        opening_roll(0, 2),
        opening_roll(1, 5),
        opening_roll(2, 3),
        pb.StarterChosen(seat=1),
        rolls(1, 4),
    ]


def test_c4_only_those_tied_for_highest_roll_again():
    assert Game(STANDARD, 3).go(5, 4, 5, 2, 2, 1, 3, 6)[3:] == [
        opening_roll(0, 2),
        opening_roll(2, 2),
        opening_roll(0, 1),
        opening_roll(2, 3),
        pb.StarterChosen(seat=2),
        rolls(2, 6),
    ]


def test_c4_turns_follow_seat_order_and_begin_with_a_roll():
    game = given(ROAD, "a e i", starter=1, roll=1)

    assert game.play(drive("f"), 2) == [drives(1, "e f"), rolls(2, 2)]
    assert game.play(drive("k"), 3) == [drives(2, "i j k"), rolls(0, 3)]


def test_c5_every_pip_must_be_driven():
    game = given(FORK, "c h", roll=2)

    assert game.destinations() == {"a", "e", "p"}
    assert [game.refusal(drive(space)) for space in ("d", "q", "c", "nowhere", "")] == ["C5"] * 5
    assert game.play(drive("p"), 1) == [drives(0, "c d p"), rolls(1, 1)]


def test_c5_a_car_must_move():
    game = given(ROAD, "c h", roll=2)

    assert game.refusal(pb.Stay()) == game.refusal(announce(1)) == "C5"


def test_c5_a_car_passes_another_but_does_not_stop_on_it():
    game = given(FORK, "c d e", roll=2)

    assert game.destinations() == {"a", "p"}
    assert game.refusal(drive("e")) == "C5"


def test_c5_a_car_never_turns_straight_back():
    assert given(ROAD, "b m", roll=3).destinations() == {"e"}


def test_c5_a_car_may_pass_its_origin_but_not_end_there():
    town = city("a b c a", "a p q r s t")

    assert given(town, "a t", roll=3).destinations() == {"r"}
    assert given(town, "a t", roll=4).destinations() == {"b", "c", "p", "s"}


def test_c5_a_destination_with_two_routes_is_offered_once():
    assert given(city("a b c d a"), "a b", roll=2).moves == [drive("c")]


def test_c6_a_blocked_car_stops_on_the_last_free_space():
    game = given(ROAD, "a e", roll=4)

    assert game.moves == [drive("d")]
    assert game.play(drive("d"), 1) == [drives(0, "a b c d"), rolls(1, 1)]


def test_c6_does_not_apply_while_an_exact_route_is_free():
    assert given(FORK, "a f", roll=5).destinations() == {"q"}


def test_c6_each_blocked_route_offers_its_own_last_free_space():
    assert given(FORK, "a g r q", roll=6).destinations() == {"f", "p"}


def test_c6_a_blocked_route_comes_before_a_longer_way_into_a_dead_end():
    assert given(city("a b c d e f g h"), "d h g f", roll=4).destinations() == {"e"}


def test_c6_without_a_blocked_route_the_farthest_free_spaces_are_offered():
    town = city("a b c d", "b p q", "b x")

    assert given(town, "a x", roll=6).destinations() == {"d", "q"}
    assert given(town, "a d q", roll=6).destinations() == {"c", "p", "x"}


def test_c6_a_blocked_route_never_offers_the_origin():
    assert given(ROAD, "b c d", roll=2).moves == [drive("a")]


def test_c6_a_barrier_cuts_a_move_short():
    assert given(ROAD, "a m", barred("d"), roll=5).moves == [drive("c")]


def test_c6_a_car_that_cannot_move_stays_and_triggers_nothing():
    game = given(city("news b c d"), "news b", roll=1)

    assert game.moves == [pb.Stay()]
    assert game.play(pb.Stay(), 2) == [pb.CarStayed(seat=0), rolls(1, 2)]


def test_c6_cards_are_ignored_in_judging_it_and_remain_playable():
    short = given(ROAD, "a d", holds(0, FINGERPRINT_1), roll=3)
    stuck = given(ROAD, "a b", holds(0, FINGERPRINT_1), roll=1)

    assert short.moves == [drive("c"), drive("e", FINGERPRINT_1)]
    assert stuck.moves == [pb.Stay(), drive("c", FINGERPRINT_1)]


def test_c7_spaces_that_are_driven_past_do_nothing():
    game = given(city("a hq paule news works red-bank b c"), "a c", EDE_AT_THE_RED_BANK, roll=6)

    assert game.play(drive("b"), 1) == [drives(0, "a hq paule news works red-bank b"), rolls(1, 1)]


def test_c15_a_fingerprint_lengthens_the_move_and_is_spent():
    game = given(ROAD, "e m", holds(0, FINGERPRINT_2, FINGERPRINT_2), roll=1)

    assert game.moves == [drive(s, card) for card, s in ((None, "d"), (None, "f"))] + [
        drive("b", FINGERPRINT_2),
        drive("h", FINGERPRINT_2),
    ]
    assert game.play(drive("h", FINGERPRINT_2), 1) == [
        drives(0, "e f g h", FINGERPRINT_2),
        rolls(1, 1),
    ]
    assert (game.view().players[0].card_count, game.view().news_discards) == (1, 1)


def test_c15_a_blue_light_must_lead_to_a_scene_though_not_to_edes():
    game = given(city("a b c d e f blue-villa g"), "d g", holds(0, BLUE_LIGHT_2), roll=1)

    assert game.destinations(BLUE_LIGHT_2) == {"blue-villa"}
    assert game.refusal(drive("a", BLUE_LIGHT_2)) == "C15"


def test_c15_one_card_a_move_and_by_exact_count_only():
    game = given(ROAD, "a e", holds(0, FINGERPRINT_1, FINGERPRINT_2), roll=2)

    assert game.moves == [drive("c"), drive("d", FINGERPRINT_1)]
    assert game.refusal(drive("d", FINGERPRINT_2)) == "C15"
    assert game.refusal(drive("f", FINGERPRINT_2)) == "C15"


def test_c15_only_a_driving_card_in_the_hand_can_be_played():
    game = given(ROAD, "a m", holds(0, PUB), holds(1, FINGERPRINT_1), roll=1)

    assert game.refusal(drive("c", FINGERPRINT_1)) == "C15"
    assert game.refusal(drive("b", PUB)) == "C15"
    assert game.refusal(pb.Drive(destination="b", card={})) == "C15"


def test_c15_no_card_is_played_on_a_drive_away():
    town = city("red-bank a b c d")
    game = given(town, "red-bank d", EDE_AT_THE_RED_BANK, holds(0, FINGERPRINT_1))
    game.go()
    game.play(announce(1), 2)

    assert game.moves == [drive("b")]
    assert game.refusal(drive("c", FINGERPRINT_1)) == "C15"
