"""The built-in city, and the checks on an operator's."""

import json
from collections import Counter
from hashlib import sha256
from itertools import pairwise

import pytest

from rapsheet.domain.chase.board import board_of
from rapsheet.domain.chase.graphs import distances, reverse
from rapsheet.domain.content import BadContent, read_content
from rapsheet.games.chase.v1 import chase_pb2 as pb
from tests.chase.given import (
    BACK_TO_START,
    BLUE_LIGHT_2,
    BLUE_LIGHT_3,
    BUILDING_CHANGE,
    FINGERPRINT_1,
    FINGERPRINT_2,
    MOVE,
    PLACE,
    PUB,
    REINFORCEMENT,
    REMOVE,
    RULES,
    STANDARD,
    VAN_CHANGE,
    Game,
)

BOARD = board_of(STANDARD)
TEXT = RULES.builtin_content["standard"]


def test_the_released_city_is_never_edited():
    assert (
        sha256(TEXT.encode()).hexdigest()
        == "5d96f48184b865791e95c9c61031ad22b3c22491d8ed360a5412797e68a08e9a"
    )


def test_c1_the_city_has_its_scenes_and_marked_spaces_and_each_seat_a_start():
    kinds = Counter(BOARD.kinds.values())

    assert len(BOARD.scenes) == kinds[pb.SPACE_KIND_SCENE] == 25
    assert kinds[pb.SPACE_KIND_HEADQUARTERS] == kinds[pb.SPACE_KIND_PAULE] == 2
    assert [player.space for player in Game(STANDARD, 6).view().players] == BOARD.starts
    assert list(RULES.check_content(STANDARD)) == []


def test_c3_the_city_has_the_right_size_and_parts():
    kinds = Counter(BOARD.kinds.values())
    one_way = [street for street in STANDARD.streets if street.one_way]

    assert 150 <= len(STANDARD.spaces) <= 200
    assert 18 <= kinds[pb.SPACE_KIND_NEWS] <= 22
    assert kinds[pb.SPACE_KIND_ROADWORKS] in (5, 6)
    assert sum(len(street.spaces[1:-1]) >= 3 for street in one_way) >= 4
    assert sum(dead_end[0] not in BOARD.starts for dead_end in BOARD.dead_ends) >= 3


def test_c3_no_loop_is_shorter_than_8_spaces():
    for here, neighbours in BOARD.neighbours.items():
        for there in neighbours:
            cut = BOARD.neighbours | {here: [space for space in neighbours if space != there]}
            assert distances(cut, [here]).get(there, 7) >= 7


def test_c3_the_starts_are_fair_and_a_car_can_get_everywhere():
    informers = BOARD.spaces_of(pb.SPACE_KIND_HEADQUARTERS) + BOARD.spaces_of(pb.SPACE_KIND_PAULE)
    steps = [distances(reverse(BOARD.exits), informers)[start] for start in BOARD.starts]

    assert max(steps) - min(steps) <= 2
    assert all(len(distances(BOARD.exits, [space])) == len(BOARD.kinds) for space in BOARD.kinds)


def test_c3_streets_follow_a_grid_and_leave_room_for_each_building():
    at = {space.id: complex(space.x, space.y) for space in STANDARD.spaces}
    sides = {pb.SIDE_NORTH: -1j, pb.SIDE_EAST: 1, pb.SIDE_SOUTH: 1j, pb.SIDE_WEST: -1}
    lots = [at[space.id] + sides[space.side] for space in STANDARD.spaces if space.building]

    assert {abs(at[a] - at[b]) for s in STANDARD.streets for a, b in pairwise(s.spaces)} == {1}
    assert len(set(lots) - set(at.values())) == 25


def test_c12_the_pile_has_45_cards():
    pile = Counter(BOARD.news)
    targets = [card.target for card in BOARD.news if card.target]

    assert pile.total() == 45
    assert {card: count for card, count in pile.items() if not card.target} == {
        BUILDING_CHANGE: 5,
        VAN_CHANGE: 5,
        BACK_TO_START: 1,
        PLACE: 2,
        MOVE: 2,
        REMOVE: 1,
        FINGERPRINT_1: 3,
        FINGERPRINT_2: 3,
        BLUE_LIGHT_2: 3,
        BLUE_LIGHT_3: 2,
        REINFORCEMENT: 6,
        PUB: 3,
    }
    assert Counter(BOARD.kinds[target] for target in set(targets)) == {
        pb.SPACE_KIND_HEADQUARTERS: 2,
        pb.SPACE_KIND_PAULE: 2,
        pb.SPACE_KIND_SCENE: 5,
    }


def space(id, **fields):
    return lambda file: next(each for each in file["spaces"] if each["id"] == id).update(fields)


def add(section, **fields):
    return lambda file: file[section].insert(0, fields)


def place_of(id):
    return f"spaces[{list(BOARD.kinds).index(id)}]"


def crossroads(file):
    for other in ("red-bank", "red-villa", "blue-bank", "blue-villa", "green-bank"):
        file["streets"].append({"spaces": ["high-street-1", other]})


def without_an_exit(file):
    street = next(each for each in file["streets"] if "baker-row-1" in each["spaces"])
    file["spaces"] += [{"id": id, "x": 50 + x} for x, id in enumerate(("trap", "t1", "t2"))]
    file["streets"].append({"spaces": ["trap", "t1", "t2", "trap"]})
    street["spaces"][-1] = "trap"


@pytest.mark.parametrize(
    ("edit", "where", "what"),
    [
        (dict.clear, "spaces", "must have 1 to 400 entries, and has 0"),
        (lambda file: file["spaces"].extend([{}] * 400), "spaces", "must have 1 to 400"),
        (add("spaces", id="<b>", x=99), "spaces[0].id", "must be 1 to 40 of"),
        (add("spaces", id="high-street-1", x=99), "spaces[1].id", "already the id of spaces[0]"),
        (add("spaces", id="twin", x=0, y=7), "spaces[1]", "same x and y as spaces[0]"),
        (add("spaces", id="far", x=10_001), "spaces[0]", "at most 10000"),
        (add("spaces", id="island", x=99), "spaces[0]", "no car can get from"),
        (add("spaces", id="odd", x=99, colour="red"), "spaces[0]", "only a space of the kind"),
        (add("spaces", id="odd", x=99, kind="scene"), "spaces[0]", "needs a building and a colour"),
        (space("red-bank", colour="blue"), "spaces", "there is no red bank (C1)"),
        (space("red-bank", colour="blue"), place_of("red-bank"), "same building and colour"),
        (space("start-0", kind="plain"), "spaces", "needs 6 start spaces, and has 5 (C1)"),
        (space("paule-north", kind="headquarters"), "spaces", "needs 2 headquarters"),
        (space("baker-row-1", kind="news"), "streets[10].spaces[1]", "must be plain"),
        (add("streets", spaces=["red-bank"]), "streets[0].spaces", "must list 2 to"),
        (add("streets", spaces=["red-bank", "moon"]), "streets[0].spaces[1]", "no space has"),
        (add("streets", spaces=["red-bank"] * 2), "streets[0].spaces[1]", "to itself"),
        (
            add("streets", spaces=["high-street-2", "high-street-1"]),
            "streets[1].spaces[1]",
            "streets[0] already joins",
        ),
        (add("streets", spaces=["red-bank", "baker-row-2"]), "streets[11].spaces[2]", "junction"),
        (lambda file: file["streets"][15].update(one_way=True), "streets[15].spaces[3]", "(C2)"),
        (crossroads, "spaces[0]", "more than 6 ways meet"),
        (without_an_exit, "spaces[175]", "no car can get from 'trap'"),
        (add("news", count=2), "news[0].kind", "needs a kind"),
        (add("news", kind="pub", count=4_000_000_000), "news", "1 to 200 cards"),
        (add("news", kind="pub", steps=1), "news[0].steps", "only a fingerprint"),
        (add("news", kind="pub", target="red-bank"), "news[0].target", "only a driving order"),
        (add("news", kind="blue_light"), "news[0].steps", "must be 1 to 6"),
        (add("news", kind="driving_order", target="moon"), "news[0].target", "is not the id"),
        (add("news", kind="driving_order", target="baker-row-1"), "news[0].target", "(C12)"),
    ],
)
def test_each_problem_is_named_with_its_place(edit, where, what):
    file = json.loads(TEXT)
    edit(file)

    with pytest.raises(BadContent) as refused:
        read_content(RULES, file)

    assert any(p.where == where and what in p.what for p in refused.value.problems), refused.value
