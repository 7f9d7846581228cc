"""Ede's whereabouts, and the news pile."""

from rapsheet.domain.chase.cards import card_message
from rapsheet.domain.rules import EVERYTHING, Sight
from rapsheet.games.chase.v1 import chase_pb2 as pb
from tests.chase.given import (
    BACK_TO_START,
    BANK,
    BLUE,
    BLUE_LIGHT_2,
    BLUE_LIGHT_3,
    BUILDING_CHANGE,
    CHURCH,
    EDE_AT_THE_RED_BANK,
    FACTORY,
    FINGERPRINT_1,
    GREEN,
    MUSEUM,
    PUB,
    RED,
    REINFORCEMENT,
    STANDARD,
    VAN_CHANGE,
    VILLA,
    WHITE,
    YELLOW,
    announce,
    city,
    corners,
    draws,
    drive,
    drives,
    given,
    holds,
    keeps,
    lapses,
    order,
    rolls,
)

SCENES = " ".join(space.id for space in STANDARD.spaces if space.kind == pb.SPACE_KIND_SCENE)
STREETS = ("hq a paule", "news a b c d start0 start1 " + SCENES)
TOWN = city(*STREETS)
SETTLED = (*EDE_AT_THE_RED_BANK, pb.SceneChanged(scene="red-bank", changes_left=0))


def test_c8_headquarters_turns_up_a_building():
    assert given(TOWN, "a d", roll=1).play(drive("hq"), MUSEUM, 1) == [
        drives(0, "a hq"),
        pb.BuildingTurnedUp(seat=0, building=MUSEUM),
        rolls(1, 1),
    ]


def test_c8_paule_turns_up_a_van():
    assert given(TOWN, "a d", roll=1).play(drive("paule"), GREEN, 1) == [
        drives(0, "a paule"),
        pb.VanTurnedUp(seat=0, van=GREEN),
        rolls(1, 1),
    ]


def test_c9_ede_appears_once_a_card_of_each_kind_shows():
    game = given(TOWN, "a d", [pb.BuildingTurnedUp(building=VILLA)], roll=1)

    assert game.play(drive("paule"), BLUE, 1)[1:] == [
        pb.VanTurnedUp(seat=0, van=BLUE),
        pb.EdeAppeared(scene="blue-villa"),
        rolls(1, 1),
    ]


def test_c9_ede_moves_whenever_either_card_changes():
    game = given(TOWN, "a b", EDE_AT_THE_RED_BANK, roll=1)

    assert game.play(drive("hq"), CHURCH, 2)[2:] == [
        pb.SceneChanged(scene="red-church", changes_left=24),
        rolls(1, 2),
    ]
    assert game.play(drive("paule"), WHITE, 1)[2:] == [
        pb.SceneChanged(scene="white-church", changes_left=23),
        rolls(0, 1),
    ]


def test_c10_neither_the_first_appearance_nor_cards_before_it_are_changes():
    game = given(TOWN, "a b", [pb.BuildingTurnedUp(building=VILLA)], roll=1)
    game.play(drive("hq"), BANK, 2)
    game.play(drive("paule"), RED, 1)

    assert (game.view().scene, game.view().changes_left) == ("red-bank", 25)


def test_c10_the_last_change_empties_both_piles():
    last_but_one = [pb.SceneChanged(scene="red-bank", changes_left=1)]
    game = given(TOWN, "a b", EDE_AT_THE_RED_BANK, last_but_one, roll=1)
    assert (game.view().building_pile, game.view().van_pile) == (4, 4)

    game.play(drive("hq"), MUSEUM, 1)

    assert (game.view().building_pile, game.view().van_pile) == (0, 0)


def test_c10_the_other_four_scenes_make_a_new_pile():
    turned_up = [pb.BuildingTurnedUp(building=each) for each in (BANK, FACTORY, VILLA, CHURCH)]
    game = given(TOWN, "a b", turned_up, roll=1)
    game.play(drive("hq"), MUSEUM, 1)
    assert game.piles == [[MUSEUM]]

    game.play(drive("c"), 1)
    game.play(drive("a"), 1)
    game.play(drive("d"), 1)
    game.play(drive("hq"), BANK, 1)
    assert game.piles == [[BANK, FACTORY, CHURCH, VILLA]]


def test_c10_so_is_the_pile_of_vans():
    turned_up = [pb.VanTurnedUp(van=each) for each in (RED, YELLOW, BLUE, WHITE, GREEN, RED)]
    game = given(TOWN, "a b", turned_up, roll=1)
    game.play(drive("paule"), BLUE, 1)

    assert game.piles == [[BLUE, YELLOW, WHITE]]


def test_c10_after_the_last_change_headquarters_and_paule_do_nothing():
    last_but_one = [pb.SceneChanged(scene="red-bank", changes_left=1)]
    game = given(TOWN, "a b", EDE_AT_THE_RED_BANK, last_but_one, roll=1)

    assert game.play(drive("hq"), VILLA, 2)[2] == pb.SceneChanged(scene="red-villa", changes_left=0)
    assert game.play(drive("paule"), 1) == [drives(1, "b a paule"), rolls(0, 1)]
    assert given(TOWN, "a b", SETTLED, roll=1).play(drive("hq"), 1)[1:] == [rolls(1, 1)]


def test_c10_after_the_last_change_such_news_lapses():
    for card in (BUILDING_CHANGE, VAN_CHANGE):
        events = given(TOWN, "a d", SETTLED, roll=1).play(drive("news"), card, 1)

        assert events[1:] == [draws(0, card), lapses(0, card), rolls(1, 1)]


def test_c11_a_scene_change_is_carried_out_at_once_and_discarded():
    game = given(TOWN, "a d", EDE_AT_THE_RED_BANK, roll=1)

    assert game.play(drive("news"), VAN_CHANGE, BLUE, 1) == [
        drives(0, "a news"),
        draws(0, VAN_CHANGE),
        pb.VanTurnedUp(seat=0, van=BLUE),
        pb.SceneChanged(scene="blue-bank", changes_left=24),
        rolls(1, 1),
    ]
    assert (game.view().news_pile, game.view().news_discards) == (44, 1)


def test_c11_the_other_four_kinds_are_kept():
    for card in (FINGERPRINT_1, BLUE_LIGHT_3, REINFORCEMENT, PUB):
        game = given(TOWN, "a d", roll=1)

        assert game.play(drive("news"), card, 1)[1:] == [keeps(0, card), rolls(1, 1)]
        assert (game.view().news_pile, game.view().news_discards) == (44, 0)


def test_c11_the_discards_refill_an_empty_pile_played_cards_included():
    town = city(*STREETS, news=[FINGERPRINT_1, VAN_CHANGE, PUB])
    history = holds(0, FINGERPRINT_1), holds(1, PUB), [draws(1, VAN_CHANGE), lapses(1, VAN_CHANGE)]
    game = given(town, "b d", *history, roll=1)

    assert game.play(drive("news", FINGERPRINT_1), FINGERPRINT_1, 1)[1:] == [
        pb.NewsRefilled(cards=2),
        keeps(0, FINGERPRINT_1),
        rolls(1, 1),
    ]
    assert game.piles == [[VAN_CHANGE, FINGERPRINT_1]]


def test_c11_nothing_is_drawn_while_every_card_is_held():
    game = given(city(*STREETS, news=[PUB]), "a d", holds(1, PUB), roll=1)

    assert game.play(drive("news"), 1) == [drives(0, "a news"), rolls(1, 1)]


def test_c13_a_driving_order_counts_as_ending_a_move_on_its_target():
    game = given(city(*STREETS, news=[order("hq")]), "a d", roll=1)

    assert game.play(drive("news"), order("hq"), BANK, 1)[1:] == [
        draws(0, order("hq")),
        pb.CarDispatched(seat=0, destination="hq"),
        pb.BuildingTurnedUp(seat=0, building=BANK),
        rolls(1, 1),
    ]


def test_c13_an_order_that_was_carried_out_does_not_lapse_with_its_target():
    game = given(city(*STREETS, news=[order("hq")]), "a d", SETTLED, roll=1)

    assert game.play(drive("news"), order("hq"), 1)[2:] == [
        pb.CarDispatched(seat=0, destination="hq"),
        rolls(1, 1),
    ]


def test_c13_an_order_to_edes_scene_leads_to_an_arrest():
    game = given(TOWN, "a d", EDE_AT_THE_RED_BANK, roll=1)

    assert game.play(drive("news"), order("red-bank"))[2:] == [
        pb.CarDispatched(seat=0, destination="red-bank"),
        corners(0),
    ]


def test_c13_an_order_lapses_if_a_car_stands_on_its_target():
    game = given(TOWN, "a red-bank", roll=1)

    assert game.play(drive("news"), order("red-bank"), 1)[2:] == [
        lapses(0, order("red-bank")),
        rolls(1, 1),
    ]
    assert game.view().players[0].space == "news"


def test_c13_the_order_to_the_start_means_the_players_own():
    game = given(TOWN, "d a", starter=1, roll=1)

    assert game.play(drive("news"), BACK_TO_START, 1)[2:] == [
        pb.CarDispatched(seat=1, destination="start1"),
        rolls(0, 1),
    ]


def test_c14_others_see_only_how_many_cards_a_player_holds():
    game = given(TOWN, "a d", holds(0, PUB, FINGERPRINT_1), roll=1)
    hidden = pb.Player(space="a", card_count=2)
    shown = pb.Player(space="a", card_count=2, cards=map(card_message, (FINGERPRINT_1, PUB)))

    assert game.view().players[0] == game.view(Sight(1)).players[0] == hidden
    assert game.view(Sight(0)).players[0] == game.view(EVERYTHING).players[0] == shown


def test_c14_a_rival_cannot_tell_which_card_was_kept():
    def as_seat_1_sees_it(card):
        town = city("a news b red-bank c d e f g h i j")
        game, seen = given(town, "a c j", EDE_AT_THE_RED_BANK, roll=1), []
        for step in (
            lambda: game.play(drive("news"), card, 1),
            lambda: game.play(drive("red-bank")),
            lambda: game.play(announce(1)),
            lambda: game.play(pb.DeclinePub(), 2),
            lambda: game.resign(0),
        ):
            events = [getattr(event, "public", event) for event in step()]
            moves = game.moves if game.waiting_for == 1 else None
            seen.append((events, game.waiting_for, moves, game.view(Sight(1))))
        return seen

    with_a_pub_card = as_seat_1_sees_it(PUB)

    assert [waiting_for for _, waiting_for, *_ in with_a_pub_card] == [1, 1, 0, 1, 1]
    for card in (FINGERPRINT_1, BLUE_LIGHT_2, REINFORCEMENT):
        assert as_seat_1_sees_it(card) == with_a_pub_card
