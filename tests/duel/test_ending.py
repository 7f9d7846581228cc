import pytest

from rapsheet.domain.rules import Tally
from rapsheet.games.duel.v1 import duel_pb2 as pb
from rapsheet.testing import LocalGame
from rapsheet.v1.game_pb2 import Result
from tests.duel.history import (
    DICE,
    GAMBLING,
    RULES,
    SMUGGLING,
    STANDARD,
    WEAPONS,
    Script,
    about_to_settle,
    given,
    keeping,
    nothing_settled,
    scores,
)

LAST_ROUND = about_to_settle(round=3) + nothing_settled()


def test_d19_a_third_round_follows_the_second():
    game = given(about_to_settle(round=2), nothing_settled())

    assert game.step() == [pb.RoundStarted(round=3, start_seat=1)]
    assert game.result is None


def test_d19_after_three_rounds_a_majority_scores_2_a_monopoly_4_and_a_tie_nothing():
    kept = keeping(0, GAMBLING, GAMBLING, SMUGGLING), keeping(1, GAMBLING, WEAPONS, SMUGGLING)
    game = given(*kept, LAST_ROUND)

    assert game.run() == [
        pb.BusinessScored(business=GAMBLING.kind, kept=[2, 1], seat=0, points=2),
        pb.BusinessScored(business=WEAPONS.kind, kept=[0, 1], seat=1, points=4, monopoly=True),
        pb.BusinessScored(business=SMUGGLING.kind, kept=[1, 1]),
    ]
    assert [gang.score for gang in game.view.gangs] == [2, 4]
    assert game.result.winners == [1]


def test_d19_the_bonus_is_that_of_the_content_and_nobody_has_a_monopoly_of_nothing():
    game = given(
        keeping(0, GAMBLING), LAST_ROUND, content=pb.Content(tiles=STANDARD.tiles, bonus=5)
    )

    assert game.run()[:2] == [
        pb.BusinessScored(business=GAMBLING.kind, kept=[1, 0], seat=0, points=10, monopoly=True),
        pb.BusinessScored(business=WEAPONS.kind, kept=[0, 0]),
    ]


@pytest.mark.parametrize(
    ("points", "shadow_adds", "winners", "reason"),
    [
        ((9, 8), [5, 0], [0], "points"),
        ((8, 9), [0, 0], [1], "points"),
        ((8, 8), [5, 0], [1], "wanted_level"),
        ((8, 8), [-1, 0], [0], "wanted_level"),
        ((8, 8), [0, 0], [], "draw"),
    ],
)
def test_d20_points_win_then_the_lower_wanted_level(points, shadow_adds, winners, reason):
    *turns, compared = about_to_settle(round=3)
    shadow = pb.ShadowActed(wanted_changes=shadow_adds)
    game = given(turns, [shadow, compared], scores(*points), nothing_settled())

    assert game.result is None
    game.run()
    assert (game.result.winners, game.result.reason) == (winners, reason)


@pytest.mark.parametrize("seat", [0, 1])
def test_d20_a_player_who_resigns_loses(seat):
    game = LocalGame(RULES)
    for _ in range(40):
        game.move(mover := game.waiting_for[0], game.legal_moves(mover)[0])

    game.resign(seat)

    assert (game.result.winners, game.result.reason) == ([1 - seat], "resigned")


@pytest.mark.parametrize(
    ("result", "column"),
    [
        (Result(winners=[1], reason="points"), "start_player_wins"),
        (Result(winners=[0], reason="resigned"), "second_player_wins"),
        (Result(reason="draw"), "draws"),
        (Result(reason="agreed_draw"), "draws"),
    ],
)
def test_results_are_tallied_by_shadow_potion_and_start_player(result, column):
    events = [
        pb.DuelPrepared(shadow=pb.SHADOW_JINX, recipe=pb.RECIPE_SWARM),
        pb.RoundStarted(round=1, start_seat=1),
        pb.RoundStarted(round=2, start_seat=0),
    ]
    rows = {"shadow": "Jinx", "potion": "Swarm", "start_player": "seat 1"}

    assert list(RULES.tally(events, result)) == [
        Tally(f"results_by_{by}", row, each)
        for by, row in rows.items()
        for each in ("games", column)
    ]


def test_a_game_that_was_not_played_out_is_not_tallied():
    assert list(RULES.tally(LAST_ROUND, Result(reason="expired"))) == []
    assert list(RULES.tally([], Result(reason="cancelled"))) == []


@pytest.mark.parametrize("scenario", [each.id for each in STANDARD.scenarios])
def test_a_campaign_game_is_not_tallied(scenario):
    events = given(scenario=scenario).run(Script(DICE))

    assert list(RULES.tally(events, Result(winners=[0], reason="points"))) == []
