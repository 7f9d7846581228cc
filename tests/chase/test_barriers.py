from itertools import pairwise
from random import Random

import pytest

from rapsheet.domain.chase.barriers import placements, removals
from rapsheet.domain.chase.board import board_of
from rapsheet.games.chase.v1 import chase_pb2 as pb
from tests.chase.cities import random_city
from tests.chase.given import (
    BLUE_LIGHT_2,
    BLUE_LIGHT_3,
    FINGERPRINT_1,
    MOVE,
    PLACE,
    PUB,
    REMOVE,
    RULES,
    back_out,
    backs_out,
    barred,
    city,
    draws,
    drive,
    drives,
    given,
    holds,
    keeps,
    lapses,
    rolls,
)

# Five ways between two junctions, so that four barriers fit.
LADDER = city("hq a works b news paule", *[f"hq {x}1 {x}2 {x}3 paule" for x in "pqrs"])
ONE_WAY = city("news a b c hq d e f news", "news > v > w > x > y > z > hq")


def on_roadworks(town, *history, cars="a paule"):
    game = given(town, cars, *history, roll=1)
    game.play(drive("works"))
    return game


def places(game):
    return {move.space for move in game.moves if isinstance(move, pb.PlaceBarrier)}


def test_c16_on_roadworks_the_player_may_place_a_barrier():
    game = on_roadworks(LADDER)

    assert game.play(pb.PlaceBarrier(space="p2"), 1) == [
        pb.BarrierPlaced(seat=0, space="p2"),
        rolls(1, 1),
    ]
    assert (game.view().barriers, game.view().barriers_in_depot) == (["p2"], 3)


def test_c16_or_decline_which_is_the_default():
    game = on_roadworks(LADDER)

    assert RULES.default_move(game.position) == pb.DeclineBarrier()
    assert game.play(pb.DeclineBarrier(), 1) == [pb.BarrierDeclined(seat=0), rolls(1, 1)]


def test_c16_with_an_empty_depot_nothing_happens():
    game = given(LADDER, "a paule", barred("p1 p2 q1 q2"), roll=1)

    assert game.play(drive("works"), 1) == [drives(0, "a works"), rolls(1, 1)]


def test_c16_a_roadworks_card_is_compulsory():
    game = given(LADDER, "b hq", roll=1)

    assert game.play(drive("news"), PLACE)[1:] == [draws(0, PLACE)]
    assert game.refusal(pb.DeclineBarrier()) == "C16"
    assert game.play(pb.PlaceBarrier(space="a"), 1)[0] == pb.BarrierPlaced(seat=0, space="a")


@pytest.mark.parametrize(
    ("town", "barriers", "card"),
    [
        (LADDER, "p1 p2 q1 q2", PLACE),
        (city("hq a b news"), "", PLACE),
        (LADDER, "", MOVE),
        (LADDER, "", REMOVE),
    ],
)
def test_c16_a_roadworks_card_lapses_if_it_is_impossible(town, barriers, card):
    game = given(town, "b hq", barred(barriers), roll=1)

    assert game.play(drive("news"), card, 1)[1:] == [draws(0, card), lapses(0, card), rolls(1, 1)]


def test_c16_the_player_chooses_which_barrier_to_remove():
    game = given(LADDER, "b hq", barred("q1 p1"), roll=1)
    game.play(drive("news"), REMOVE)

    assert game.moves == [pb.RemoveBarrier(space="p1"), pb.RemoveBarrier(space="q1")]
    assert game.refusal(pb.RemoveBarrier(space="r1")) == "C16"
    assert game.play(game.moves[1], 1) == [pb.BarrierRemoved(seat=0, space="q1"), rolls(1, 1)]


def test_c16_moving_a_barrier_is_two_decisions_even_with_an_empty_depot():
    game = given(LADDER, "b hq", barred("p1 p2 q1 q2"), roll=1)
    game.play(drive("news"), MOVE)

    assert game.refusal(pb.PlaceBarrier(space="r1")) == "C16"
    assert game.play(pb.RemoveBarrier(space="p1")) == [pb.BarrierRemoved(seat=0, space="p1")]
    assert game.refusal(pb.DeclineBarrier()) == "C16"
    assert game.play(pb.PlaceBarrier(space="r1"), 1) == [
        pb.BarrierPlaced(seat=0, space="r1"),
        rolls(1, 1),
    ]


def test_c16_a_moved_barrier_may_go_back_to_its_old_space():
    game = given(LADDER, "b hq", barred("p1"), roll=1)
    game.play(drive("news"), MOVE)
    game.play(pb.RemoveBarrier(space="p1"))

    assert "p1" in places(game)


def test_c25_a_barrier_that_was_lifted_by_a_player_who_resigns_stays_in_the_depot():
    game = given(LADDER, "b hq paule", barred("p1"), roll=1)
    game.play(drive("news"), MOVE)
    game.play(pb.RemoveBarrier(space="p1"))

    assert game.resign(0, 1) == [pb.CarWithdrawn(seat=0), rolls(1, 1)]
    assert game.view().barriers_in_depot == 4


def test_c17_a_barrier_needs_a_free_plain_space_clear_of_starts_and_dead_ends():
    town = city("a works b c d start e f g h red-bank a", "g x y")
    game = on_roadworks(town, cars="a c")

    assert places(game) == {"a", "b", "f", "h"}
    for space in ("red-bank", "start", "c", "d", "e", "g", "x", "y", "nowhere"):
        assert game.refusal(pb.PlaceBarrier(space=space)) == "C17"


def test_c17_nobody_can_enter_a_barred_space():
    game = given(city("a b c d e f g h a"), "a e", barred("b"), roll=2)

    assert game.moves == [drive("g")]


def test_c2_barriers_make_no_dead_ends_as_far_as_c17_goes():
    game = on_roadworks(LADDER, barred("p2"))

    assert {"p1", "p3"} <= places(game)
    assert game.refusal(pb.PlaceBarrier(space="p2")) == "C17"


def test_c18_a_barrier_that_would_cut_spaces_off_is_refused():
    game = on_roadworks(LADDER, barred("p1"))

    assert game.refusal(pb.PlaceBarrier(space="p3")) == "C18"
    assert "p2" in places(game)


def test_c18_every_marked_space_must_stay_in_reach_of_a_car():
    town = city("j a works b k m hq n j", "k > x > y > j")
    game = on_roadworks(town, barred("m"), cars="a hq")

    assert game.refusal(pb.PlaceBarrier(space="a")) == "C18"


def test_c18_a_one_way_street_must_keep_its_exit_but_not_its_entrance():
    town = city("j a works b k m hq n j", "j > x > y > k")
    game = on_roadworks(town, cars="a hq")

    assert game.refusal(pb.PlaceBarrier(space="k")) == "C18"
    assert "j" in places(game)


def test_c18_backing_out_counts_as_a_way_out():
    town = city("j a works b k m hq n j", "j > x > y > z > k")

    assert {"x", "y", "z"} <= places(on_roadworks(town, cars="a hq"))


def test_c18_a_removal_may_not_leave_a_space_sealed_off():
    game = given(LADDER, "b hq", barred("p1 p2 p3"), roll=1)
    game.play(drive("news"), REMOVE)

    assert game.moves == [pb.RemoveBarrier(space="p1"), pb.RemoveBarrier(space="p3")]
    assert game.refusal(pb.RemoveBarrier(space="p2")) == "C18"


def by_the_book(content, barriers):
    """C18 word for word: a search from every space, which shares no code with the rules."""
    joined = {space.id: set() for space in content.spaces if space.id not in barriers}
    drivable = {space: set() for space in joined}
    for street in content.streets:
        spaces = list(street.spaces)
        for index, (here, there) in enumerate(pairwise(spaces)):
            if here in joined and there in joined:
                joined[here].add(there)
                joined[there].add(here)
                drivable[here].add(there)
                if not street.one_way or barriers.intersection(spaces[index + 2 : -1]):
                    drivable[there].add(here)

    def reach(graph, origin):
        found = edge = {origin}
        while edge := set().union(*[graph[space] for space in edge]) - found:
            found = found | edge
        return found

    marked = {space.id for space in content.spaces if space.kind}
    connected = reach(joined, min(joined)) == set(joined)
    return connected and all(reach(drivable, space) >= marked for space in joined)


@pytest.mark.parametrize("seed", range(10))
def test_c18_the_quick_listing_agrees_with_a_search_from_every_space(seed):
    random = Random(seed)
    content = random_city(random, small=True)
    board, barriers = board_of(content), frozenset()
    for _ in range(25):
        free = [site for site in board.sites if site not in barriers and len(barriers) < 4]
        may_come = [site for site in free if by_the_book(content, barriers | {site})]
        may_go = [site for site in sorted(barriers) if by_the_book(content, barriers - {site})]

        assert placements(board, barriers, ()) == may_come
        assert removals(board, barriers) == may_go
        barriers ^= {random.choice(may_come + may_go)}


def trapped(cars, *cards):
    game = given(ONE_WAY, cars, barred("z"), holds(0, *cards))
    assert game.go() == [pb.CarTrapped(seat=0)]
    return game


def test_c19_a_car_with_a_barrier_ahead_backs_out_one_space_without_a_roll():
    game = trapped("x c", FINGERPRINT_1)

    assert game.moves == [back_out("w")]
    for move in (drive("y"), back_out("v"), back_out("v", FINGERPRINT_1), pb.Stay()):
        assert game.refusal(move) == "C19"
    assert game.play(back_out("w"), 1) == [backs_out(0, "x w"), rolls(1, 1)]
    assert game.play(drive("b")) == [drives(1, "c b"), pb.CarTrapped(seat=0)]


def test_c19_a_blue_light_backs_out_by_its_value_past_other_cars():
    game = trapped("y x", BLUE_LIGHT_2, BLUE_LIGHT_3)

    assert game.moves == [pb.Stay(), back_out("w", BLUE_LIGHT_2), back_out("v", BLUE_LIGHT_3)]
    assert game.play(back_out("v", BLUE_LIGHT_3))[0] == backs_out(0, "y x w v", BLUE_LIGHT_3)
    assert game.view().players[0].card_count == 1


def test_c19_only_a_blue_light_in_the_hand_can_be_played():
    assert trapped("y c", BLUE_LIGHT_2).refusal(back_out("v", BLUE_LIGHT_3)) == "C19"


def test_c19_the_car_stops_at_the_junction_which_takes_effect():
    game = trapped("w c", BLUE_LIGHT_3)

    assert game.play(back_out("news", BLUE_LIGHT_3), PUB, 1) == [
        backs_out(0, "w v news", BLUE_LIGHT_3),
        keeps(0, PUB),
        rolls(1, 1),
    ]


def test_c19_the_car_stays_if_the_space_is_taken():
    game = trapped("v news", BLUE_LIGHT_2)

    assert game.moves == [pb.Stay()]
    assert game.play(pb.Stay(), 1) == [pb.CarStayed(seat=0), rolls(1, 1)]


def test_c19_a_barrier_behind_the_car_changes_nothing():
    assert given(ONE_WAY, "y c", barred("w")).go(2) == [rolls(0, 2)]


def test_c19_a_car_may_drive_into_a_barred_one_way_street():
    assert "w" in given(ONE_WAY, "news c", barred("z"), roll=2).destinations()
