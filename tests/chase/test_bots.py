from random import Random

from rapsheet.games.chase.v1 import chase_pb2 as pb
from tests.chase.given import (
    BANK,
    EDE_AT_THE_RED_BANK,
    FINGERPRINT_1,
    FINGERPRINT_2,
    RULES,
    STANDARD,
    city,
    drive,
    given,
    holds,
)


def choice(bot, game):
    return RULES.bots[bot](game.position, Random(0))


def in_the_city(cars, *history, roll):
    return given(STANDARD, cars, *history, roll=roll)


def test_greedy_makes_for_the_card_that_is_missing():
    game = in_the_city("north-road-10 start-0", [pb.BuildingTurnedUp(building=BANK)], roll=4)

    assert choice("greedy", game) == drive("paule-north")


def test_both_spend_a_card_to_reach_ede():
    game = in_the_city(
        "high-street-9 start-0", EDE_AT_THE_RED_BANK, holds(0, FINGERPRINT_2), roll=1
    )

    assert choice("greedy", game) == choice("strong", game) == drive("red-bank", FINGERPRINT_2)


def test_only_strong_saves_a_card_that_would_not_reach_him():
    game = in_the_city(
        "high-street-7 start-0", EDE_AT_THE_RED_BANK, holds(0, FINGERPRINT_1), roll=2
    )

    assert choice("greedy", game).HasField("card")
    assert not choice("strong", game).HasField("card")


def test_strong_moves_ede_only_when_a_rival_is_closer():
    def drives_to(rival):
        game = in_the_city(f"south-road-7 {rival}", EDE_AT_THE_RED_BANK, roll=3)
        return choice("strong", game).destination

    assert drives_to("high-street-10") == "paule-south"
    assert drives_to("harbour-pier-2") != "paule-south"


def test_strong_bars_a_rivals_way():
    town = city("red-bank a b c d e f g h i j k l m n works o red-bank")
    game = given(town, "o c", EDE_AT_THE_RED_BANK, roll=1)
    game.play(drive("works"))

    assert choice("strong", game) in (pb.PlaceBarrier(space="a"), pb.PlaceBarrier(space="b"))
