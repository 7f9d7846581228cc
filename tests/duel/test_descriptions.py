import re
from random import Random
from textwrap import dedent

import pytest

from rapsheet.domain.rules import SPECTATOR, random_bot
from rapsheet.domain.table.lobby.create import Terms
from rapsheet.domain.table.local import simulate
from rapsheet.games.duel.v1 import duel_pb2 as pb
from tests.duel.history import (
    GAMBLING,
    GAME_TYPE,
    LOOT,
    POLICE,
    RULES,
    SEAT_0,
    SEAT_1,
    WEAPONS,
    change,
    given,
    opening,
    pick,
)


def test_the_board_is_drawn_with_its_track_dice_scores_shadow_and_potion():
    tiles = {1: [GAMBLING, LOOT[2]], 5: [WEAPONS, LOOT[1], LOOT[4]]}
    game = given(opening({1: (0, 2, 1), 5: (0, 0, 12)}, tiles))
    game.play(pick(4), pick(6))

    assert RULES.draw(game.setup, game.view) == dedent("""\
        Round 1 of 3, turn 1 of 6

                        1 BS                  2                    3
               +--------------------+--------------------+--------------------+
               | [1] potion         | [2]                | [3] potion         |
            12 |       B:2   P:1    |                    |                    | 4
               | gambling           |                    |                    |
               | loot 2             |                    |                    |
               +--------------------+--------------------+--------------------+
               | [4]                | [5] potion         | [6]                |
            11 | A:1                | A:2         P:12   | A:3                | 5 A
               |                    | weapons            |                    |
               |                    | loot 1             |                    |
               |                    | loot 4             |                    |
               +--------------------+--------------------+--------------------+
               | [7] potion         | [8]                | [9] potion         |
            10 |                    |                    |                    | 6
               |                    |                    |                    |
               |                    |                    |                    |
               +--------------------+--------------------+--------------------+
                         9                    8                    7

        Dice: 1 1 2 2 3 3 4 5 5 6 6
        A  Seat 0: 0 points, 1 potion, wanted level 6 (dice 6)
           kept 0 gambling, 0 weapons, 0 smuggling; 29 in supply
        B  Seat 1: 0 points, 1 potion, wanted level 0
           kept 0 gambling, 0 weapons, 0 smuggling; 33 in supply
        P  Police. Bag: 43. Discards: 0. Business bonus: 2, or 4 for a monopoly.
        S  The Shadow, the Informer, adds a policeman to each district of its line.
        Potion: Tribute: score 1 point for each district that you alone lead, up to 3.""")


@pytest.mark.parametrize(
    ("event", "sentence"),
    [
        (
            pb.DistrictSettled(district=3, pieces=[2, 4, 1], ranking=[SEAT_1, SEAT_0], potion=True),
            "District 3 and its potion go to seat 1 with 4, ahead of seat 0 with 2.",
        ),
        (
            pb.DistrictSettled(district=2, pieces=[2, 2, 3], ranking=[POLICE]),
            "District 2 goes to the police with 3, and the others tie.",
        ),
        (
            pb.ShadowActed(shadow=pb.SHADOW_BRIBER, pieces=[change(3, POLICE, -4)]),
            "The Briber removes 4 police from district 3.",
        ),
        (pb.ShadowActed(shadow=pb.SHADOW_SNITCH), "The Snitch finds nothing to do."),
        (
            pb.BusinessScored(business=WEAPONS.kind, kept=[3, 0], seat=0, points=4, monopoly=True),
            "Seat 0 scores 4 points for a monopoly of weapons.",
        ),
    ],
)
def test_an_event_reads_as_a_sentence(event, sentence):
    assert RULES.describe(event) == sentence


def test_every_position_fits_80_columns_and_no_two_moves_read_alike():
    terms = Terms(scenario="corner-the-market")
    for commit in simulate(GAME_TYPE, terms, [random_bot] * 2, Random(3)):
        table = commit.after
        if table.on_turn:
            texts = [offer.listed.description for offer in RULES.legal_moves(table.state)]
            assert len(set(texts)) == len(texts)
        if table.state:
            board = RULES.draw(table.setup, RULES.view(table.state, SPECTATOR))
            assert not re.search(r".{81}", board)
