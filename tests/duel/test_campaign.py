import pytest

from rapsheet.games.duel.v1 import duel_pb2 as pb
from rapsheet.testing import LocalGame
from tests.duel.history import (
    GAMBLING,
    RULES,
    SEAT_0,
    SEAT_1,
    STANDARD,
    about_to_settle,
    given,
    keeping,
    nothing_settled,
    scores,
)


def trial(*history, **scenario):
    scenarios = [pb.Scenario(id="trial", **scenario)]
    content = pb.Content(tiles=STANDARD.tiles, bonus=2, scenarios=scenarios)
    return given(*history, content=content, scenario="trial")


def round_with(level=3, centre=None):
    events = nothing_settled()
    if centre:
        events[4] = pb.DistrictSettled(district=5, ranking=[centre])
    compared = pb.WantedLevelsCompared(levels=[level, 20])
    return [compared, pb.ReinforcementDeclined(), *events]


def test_d21_there_are_8_scenarios_and_at_least_5_ask_for_more_than_a_win():
    listed = RULES.scenarios(STANDARD)

    assert len(listed) == 8
    assert all(each.title and each.story and each.opponents == ["strong"] for each in listed)
    assert sum(each.objective != "Win." for each in listed) >= 5
    for each in STANDARD.scenarios:
        assert each.options.shadow and each.options.recipe
        assert each.player.ByteSize() or each.syndicate.ByteSize()


def test_d21_a_scenario_sets_shadow_recipe_and_head_starts():
    player, syndicate = pb.HeadStart(points=3), pb.HeadStart(potions=2, henchmen=[9, 9, 1])
    options = pb.Options(shadow=pb.SHADOW_FENCE, recipe=pb.RECIPE_SWARM, lair=9)
    game = trial(options=options, player=player, syndicate=syndicate)

    assert game.step() == [
        pb.DuelPrepared(shadow=pb.SHADOW_FENCE, recipe=pb.RECIPE_SWARM, lair=9),
        pb.HeadStartGiven(seat=0, head_start=player),
        pb.HeadStartGiven(seat=1, head_start=syndicate),
    ]
    assert [(g.score, g.potions, g.supply) for g in game.view.gangs] == [(3, 1, 35), (0, 3, 32)]
    assert game.pieces(9) == (0, 2, 0)


@pytest.mark.parametrize(
    ("objective", "earlier", "points", "met"),
    [
        ({}, [], (5, 4), True),
        ({}, [], (5, 5), False),
        ({"margin": 4}, [], (8, 4), True),
        ({"margin": 4}, [], (7, 4), False),
        ({"margin": 4}, keeping(0, GAMBLING), (4, 4), True),
        ({"monopolies": 1}, keeping(0, GAMBLING), (5, 4), True),
        ({"monopolies": 1}, keeping(0, GAMBLING), (0, 5), False),
        ({"monopolies": 1}, keeping(0, GAMBLING, GAMBLING) + keeping(1, GAMBLING), (5, 4), False),
        ({"wanted_limit": 9}, round_with(level=9), (5, 4), True),
        ({"wanted_limit": 9}, round_with(level=10), (5, 4), False),
        ({"centre_wins": 2}, round_with(centre=SEAT_0) * 2, (5, 4), True),
        ({"centre_wins": 2}, round_with(centre=SEAT_0) + round_with(centre=SEAT_1), (5, 4), False),
    ],
)
def test_d21_the_objective_takes_a_win_and_every_further_clause(objective, earlier, points, met):
    last_round = about_to_settle(round=3) + nothing_settled()
    game = trial(earlier, last_round, scores(*points), objective=objective)

    assert game.run()[3:] == [pb.ObjectiveJudged(scenario="trial", met=met)]
    assert game.result.objective_met == game.view.progress.met == met


@pytest.mark.parametrize(("district", "wins"), [(4, 0), (5, 1), (6, 0)])
def test_d21_only_first_place_in_district_5_is_a_centre_win(district, wins):
    game = trial(about_to_settle({district: (1, 0, 0)}), objective={"centre_wins": 1})

    assert game.settle(district)[0].ranking == [SEAT_0]
    assert game.view.progress.centre_wins == wins


def test_d21_the_view_shows_how_the_objective_stands():
    objective = pb.Objective(margin=4, wanted_limit=9, centre_wins=2)
    game = trial(round_with(level=7, centre=SEAT_0), scores(2, 5), objective=objective)

    assert game.view.progress == pb.Progress(
        objective=objective,
        description="Win by 4 points or more (now 3 behind), end no round with a wanted level "
        "above 9 (highest so far 7) and take first place in the centre in 2 rounds (so far 1).",
        lead=-3,
        highest_wanted_level=7,
        centre_wins=1,
    )


def test_d21_resigning_misses_the_objective_even_when_ahead():
    resigned, judged, finished = LocalGame(RULES, scenario="first-night").resign(0)

    assert resigned.seat == 0
    assert judged == pb.ObjectiveJudged(scenario="first-night", met=False)
    assert not finished.result.objective_met


@pytest.mark.slow
def test_d23_the_first_scenario_is_much_easier_than_the_last():
    def met(scenario):
        games = [LocalGame(RULES, scenario=scenario.id, seed=seed) for seed in range(12)]
        return sum(game.play_out("strong").objective_met for game in games)

    assert met(STANDARD.scenarios[0]) >= 9
    assert met(STANDARD.scenarios[-1]) <= 4
