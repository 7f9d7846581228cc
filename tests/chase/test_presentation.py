"""Descriptions, the drawing and the statistics."""

from collections import Counter
from random import Random

import pytest

from rapsheet.domain.rules import Sight
from rapsheet.games.chase.v1 import chase_pb2 as pb
from rapsheet.v1.game_pb2 import Result
from tests.chase.cities import random_city
from tests.chase.given import (
    EDE_AT_THE_RED_BANK,
    FINGERPRINT_1,
    FINGERPRINT_2,
    PUB,
    REINFORCEMENT,
    RULES,
    STANDARD,
    Game,
    barred,
    city,
    draws,
    drives,
    given,
    holds,
    keeps,
    lapses,
    order,
    revealed,
)


@pytest.mark.parametrize(
    ("event", "sentence"),
    [
        (drives(0, "a red-bank"), "Seat 0 drives to the red bank."),
        (
            drives(1, "a mill-lane-3", FINGERPRINT_2),
            "Seat 1 drives to Mill Lane 3 with a fingerprint +2.",
        ),
        (keeps(2, PUB).public, "Seat 2 draws a news card, and keeps it."),
        (revealed(keeps(2, PUB)), "Seat 2 draws a pub card, and keeps it."),
        (lapses(0, order("paule-north")), "The driving order to Paule North lapses."),
        (
            pb.ArrestAnnounced(seat=0, routes=[1, 2, 6]),
            "Seat 0 announces an arrest, and blocks escape routes 1, 2 and 6.",
        ),
    ],
)
def test_events_read_as_sentences(event, sentence):
    assert RULES.describe(event) == sentence


def test_moves_say_what_waits_at_the_destination():
    town = city("news a red-bank b c")
    game = given(town, "a c", EDE_AT_THE_RED_BANK, holds(0, FINGERPRINT_1), roll=1)

    assert [offer.listed.description for offer in RULES.legal_moves(game.state)] == [
        "Drive to News (news)",
        "Drive to the red bank (Ede)",
        "Drive to B with a fingerprint +1",
    ]


def test_the_drawing_shows_streets_pieces_and_only_the_readers_hand():
    town = city("hq a red-bank news b c d blue-villa hq", "a > x > c")
    for space, (x, y) in zip(
        town.spaces, ["00", "10", "20", "21", "22", "12", "02", "01", "11"], strict=True
    ):
        space.x, space.y = int(x), int(y)
    history = EDE_AT_THE_RED_BANK, barred("b"), holds(0, PUB, PUB), holds(1, REINFORCEMENT)
    game = given(town, "a d", *history, roll=4)

    lines = RULES.draw(game.setup, game.view(Sight(0))).splitlines()

    assert lines[:5] == [
        " HQ-[0]-EDE",
        " |   v   |",
        " bV  o   ?",
        " |   v   |",
        "[1]--o--###",
    ]
    assert lines[-4:] == [
        "Round 1 of 300. Turn: Seat 0. Roll: 4. Barriers in the depot: 3.",
        "Ede is at the red bank, with 25 changes of scene left.",
        "[0] Seat 0 is at A, and holds 2 x pub card.",
        "[1] Seat 1 is at D, and holds 1 card.",
    ]


@pytest.mark.parametrize("content", [STANDARD, random_city(Random(1))])
def test_any_city_fits_a_terminal(content):
    game = Game(content, 6)

    lines = RULES.draw(game.setup, game.view()).splitlines()

    assert len(lines) <= 40
    assert max(map(len, lines)) <= 100


def test_the_statistics_count_arrests_scenes_and_cards():
    events = [
        *EDE_AT_THE_RED_BANK,
        revealed(keeps(0, FINGERPRINT_1)),
        draws(1, order("red-bank")),
        lapses(1, order("red-bank")),
        drives(0, "a b red-bank", FINGERPRINT_1),
        pb.ArrestAnnounced(routes=[1, 2, 3]),
        pb.PubPlayed(seat=1),
        pb.ArrestAnnounced(routes=[1]),
        pb.ArrestRolled(rolled=[2], routes=[1]),
        pb.SceneChanged(scene="red-villa"),
        pb.ArrestAnnounced(routes=[1, 2]),
        pb.ArrestRolled(rolled=[2], routes=[1, 2], caught=True),
    ]
    cells = Counter()
    for *cell, amount in RULES.tally(events, Result(winners=[0], reason="arrest")):
        cells["/".join(cell)] += amount

    assert cells == {
        "arrests_by_routes/1/attempts": 1,
        "arrests_by_routes/2/attempts": 1,
        "arrests_by_routes/2/successes": 1,
        "arrests_by_routes/3/foiled": 1,
        "scenes/red-bank/appearances": 1,
        "scenes/red-bank/attempts": 1,
        "scenes/red-villa/appearances": 1,
        "scenes/red-villa/attempts": 1,
        "scenes/red-villa/successes": 1,
        "cards/fingerprint +1/drawn": 1,
        "cards/fingerprint +1/played": 1,
        "cards/driving order/drawn": 1,
        "cards/driving order/lapsed": 1,
        "cards/reinforcement/played": 3,
        "cards/pub card/played": 1,
    }
