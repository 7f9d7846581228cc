"""Arrests, the pub, and the other ways in which a game ends."""

import pytest

from rapsheet.domain.refusal import Invalid
from rapsheet.domain.rules import Setup
from rapsheet.games.chase.v1 import chase_pb2 as pb
from rapsheet.v1.game_pb2 import Result
from tests.chase.given import (
    EDE_AT_THE_RED_BANK,
    FINGERPRINT_1,
    PUB,
    REINFORCEMENT,
    RULES,
    STANDARD,
    VILLA,
    announce,
    city,
    corners,
    drive,
    drives,
    given,
    holds,
    keeps,
    order,
    rolls,
    rolls_to_leave,
)

TOWN = city("news a b red-bank c d hq e red-villa f g h i j k l m n")


def cornering(*history, cars="b h"):
    game = given(TOWN, cars, EDE_AT_THE_RED_BANK, *history, roll=1)
    assert game.play(drive("red-bank")) == [drives(0, "b red-bank"), corners(0)]
    return game


def foiled_by_seat_2(cars, roll):
    game = cornering(holds(2, PUB), cars=cars)
    game.play(announce(1))
    game.play(pb.PlayPub(), roll)
    return game


def test_c20_a_car_that_ends_its_move_on_edes_scene_must_attempt_the_arrest():
    game = cornering()

    assert game.moves == [announce(route) for route in range(1, 7)]
    assert game.refusal(drive("c")) == "C20"


def test_c20_a_car_that_already_stands_there_attempts_it_as_its_turn_begins():
    game = given(TOWN, "d red-villa", EDE_AT_THE_RED_BANK, roll=1)

    assert game.play(drive("hq"), VILLA)[2:] == [
        pb.SceneChanged(scene="red-villa", changes_left=24),
        corners(1, "red-villa"),
    ]
    assert (game.waiting_for, game.view().roll) == (1, 0)


def test_c20_one_attempt_a_turn():
    game = cornering()
    game.play(announce(1), 3)

    assert game.play(drive("news"), order("red-bank"), 1)[2:] == [
        pb.CarDispatched(seat=0, destination="red-bank"),
        rolls(1, 1),
    ]
    assert game.play(drive("i")) == [drives(1, "h i"), corners(0)]


def test_c21_each_reinforcement_adds_a_route_and_is_spent_whatever_follows():
    game = cornering(holds(0, REINFORCEMENT, REINFORCEMENT))

    assert len(game.moves) == 6 + 15 + 20
    assert game.refusal(announce(1, 2, 3, 4)) == "C21"
    assert game.play(announce(2, 5), 1)[0] == pb.ArrestAnnounced(seat=0, routes=[2, 5])
    assert (game.view().players[0].card_count, game.view().news_discards) == (1, 1)


@pytest.mark.parametrize("routes", [(), (0,), (7,), (2, 2), (3, 1), (1, 7)])
def test_c21_routes_are_distinct_numbers_from_1_to_6_in_rising_order(routes):
    assert cornering(holds(0, REINFORCEMENT)).refusal(announce(*routes)) == "C21"


def test_c21_five_reinforcements_at_most():
    game = cornering(holds(0, *[REINFORCEMENT] * 6))

    assert (len(game.moves), game.moves[-1]) == (63, announce(1, 2, 3, 4, 5, 6))
    assert RULES.default_move(game.position) == announce(1)


def test_c22_every_opponent_with_any_card_is_asked_in_turn_order():
    hands = holds(0, FINGERPRINT_1), holds(1, PUB), holds(2, PUB), holds(4, REINFORCEMENT)
    game = given(TOWN, "j k red-bank l m", EDE_AT_THE_RED_BANK, *hands, starter=2)
    game.go()

    assert game.play(announce(1)) == [pb.ArrestAnnounced(seat=2, routes=[1])]
    assert (game.waiting_for, game.moves) == (4, [pb.DeclinePub()])
    assert game.refusal(pb.PlayPub()) == "C22"
    assert game.play(pb.DeclinePub()) == [pb.PubDeclined(seat=4)]
    assert game.play(pb.DeclinePub()) == [pb.PubDeclined(seat=0)]
    assert game.play(pb.DeclinePub(), 2) == [
        pb.PubDeclined(seat=1),
        pb.ArrestRolled(seat=2, rolled=[2], routes=[1]),
    ]


def test_c22_nobody_is_asked_after_a_pub_card_and_reinforcements_stay_spent():
    game = cornering(holds(0, REINFORCEMENT), holds(1, PUB), holds(2, PUB), cars="b h k")
    game.play(announce(1, 2))

    assert game.play(pb.PlayPub(), 1) == [pb.PubPlayed(seat=1), rolls_to_leave(0, 1)]
    assert [player.card_count for player in game.view().players] == [0, 0, 1]


def test_c22_the_default_move_at_a_pub_prompt_is_to_pass():
    game = cornering(holds(1, PUB))
    game.play(announce(1))

    assert game.moves == [pb.DeclinePub(), pb.PlayPub()]
    assert RULES.default_move(game.position) == pb.DeclinePub()


def test_c23_an_announced_number_catches_ede_and_wins():
    game = cornering()

    assert game.play(announce(4), 4) == [
        pb.ArrestAnnounced(seat=0, routes=[4]),
        pb.ArrestRolled(seat=0, rolled=[4], routes=[4], caught=True),
    ]
    assert game.result == Result(
        winners=[0], reason="arrest", description="Seat 0 arrests Ede at the red bank, and wins."
    )


@pytest.mark.parametrize("face", range(1, 7))
def test_c23_each_announced_number_catches_him_and_no_other(face):
    game = cornering(holds(0, REINFORCEMENT, REINFORCEMENT))

    assert game.play(announce(2, 3, 6), face)[1].caught == (face in (2, 3, 6))


def test_c23_a_failed_attempt_leaves_ede_and_sends_the_car_off():
    game = cornering()

    assert game.play(announce(4), 3)[1:] == [pb.ArrestRolled(seat=0, rolled=[3], routes=[4])]
    assert (game.view().scene, game.destinations()) == ("red-bank", {"news", "hq"})
    assert game.refusal(announce(1)) == "C23"
    assert game.play(drive("news"), PUB, 1)[1:] == [keeps(0, PUB), rolls(1, 1)]


def test_c24_ede_returns_before_the_turn_of_the_cards_owner():
    game = foiled_by_seat_2("b h k", roll=1)

    assert game.play(drive("b"), 1) == [drives(0, "red-bank b"), rolls(1, 1)]
    assert game.view().pub_owner == 2
    assert game.play(drive("g"), 1)[1:] == [pb.EdeReturned(scene="red-bank"), rolls(2, 1)]
    assert not game.view().HasField("pub_owner")


def test_c24_every_car_that_ends_a_move_on_the_empty_scene_drives_away():
    game = foiled_by_seat_2("b c k", roll=2)
    game.play(drive("a"), 1)

    assert game.play(drive("red-bank"), 2) == [drives(1, "c red-bank"), rolls_to_leave(1, 2)]
    assert game.moves == [drive("d")]


def test_c24_so_does_a_car_that_an_order_puts_there():
    game = foiled_by_seat_2("b a k", roll=1)
    game.play(drive("c"), 1)

    assert game.play(drive("news"), order("red-bank"), 3)[2:] == [
        pb.CarDispatched(seat=1, destination="red-bank"),
        rolls_to_leave(1, 3),
    ]
    assert game.play(drive("news"), PUB, 1)[1:] == [
        keeps(1, PUB),
        pb.EdeReturned(scene="red-bank"),
        rolls(2, 1),
    ]


def test_c24_ede_comes_back_at_whichever_scene_is_current_by_then():
    game = foiled_by_seat_2("b h red-villa", roll=3)

    assert game.play(drive("hq"), VILLA, 1)[2:] == [
        pb.SceneChanged(scene="red-villa", changes_left=24),
        rolls(1, 1),
    ]
    assert game.play(drive("i"))[1:] == [pb.EdeReturned(scene="red-villa"), corners(2, "red-villa")]


def test_c24_one_extra_roll_a_turn_the_thwarted_players_included():
    game = foiled_by_seat_2("b h k", roll=3)

    assert game.play(drive("news"), order("red-bank"), 1)[2:] == [
        pb.CarDispatched(seat=0, destination="red-bank"),
        rolls(1, 1),
    ]


def test_c24_a_car_on_the_empty_scene_as_its_turn_begins_moves_normally():
    game = foiled_by_seat_2("b red-villa k", roll=3)

    assert game.play(drive("hq"), VILLA, 2)[3:] == [rolls(1, 2)]


def test_c25_resigning_clears_away_the_car_and_the_hand():
    game = given(TOWN, "f g k", holds(1, PUB, REINFORCEMENT), roll=1)

    assert game.resign(1) == [pb.CarWithdrawn(seat=1, cards_discarded=2)]
    assert (game.view().players[1], game.view().news_discards) == (pb.Player(), 2)
    assert game.play(drive("g"), 1) == [drives(0, "f g"), rolls(2, 1)]


def test_c25_resigning_in_turn_passes_the_turn_on():
    game = cornering(holds(2, PUB), cars="b h k")
    game.play(announce(1))

    assert game.resign(0, 5) == [pb.CarWithdrawn(seat=0), rolls(1, 5)]
    assert game.waiting_for == 1


def test_c25_resigning_at_a_pub_prompt_lets_the_arrest_go_on():
    game = cornering(holds(1, PUB), holds(2, PUB), holds(3, PUB), cars="b h k m")
    game.play(announce(1))
    game.resign(2)
    assert game.waiting_for == 1

    game.play(pb.DeclinePub())
    assert game.resign(3, 1)[1:] == [pb.ArrestRolled(seat=0, rolled=[1], routes=[1], caught=True)]


def test_c25_ede_returns_at_once_if_the_pub_cards_owner_resigns():
    game = foiled_by_seat_2("b h k", roll=1)

    assert game.resign(2) == [pb.CarWithdrawn(seat=2), pb.EdeReturned(scene="red-bank")]
    assert game.destinations() == {"b", "c"}


def test_c25_ede_stays_in_the_pub_if_another_player_resigns():
    game = foiled_by_seat_2("b h k", roll=1)

    assert game.resign(0, 1) == [pb.CarWithdrawn(seat=0), rolls(1, 1)]
    assert game.view().pub_owner == 2


def test_c26_ede_escapes_after_the_last_round():
    game = given(TOWN, "f k", starter=1, max_rounds=2, roll=1)
    for space in ("l", "g", "m"):
        game.play(drive(space), 1)

    assert game.play(drive("h")) == [drives(0, "g h"), pb.EdeEscaped(rounds=2)]
    assert (game.result.reason, game.result.winners) == ("escaped", [])


def test_c26_rounds_are_counted_over_the_seats_still_playing():
    game = given(TOWN, "f j m", starter=1, max_rounds=2, roll=1)
    game.resign(1, 1)
    for space in ("n", "g", "m"):
        game.play(drive(space), 1)

    assert game.play(drive("h"))[1:] == [pb.EdeEscaped(rounds=2)]


def test_c26_max_rounds_is_300_unless_set_and_is_bounded():
    def completed(max_rounds):
        return RULES.complete_options(Setup(2, pb.Options(max_rounds=max_rounds), STANDARD))

    assert [completed(rounds).max_rounds for rounds in (0, 1, 1000)] == [300, 1, 1000]
    with pytest.raises(Invalid, match="at most 1000"):
        completed(1001)
