"""Chase's and Duel's estimates. benchmarks/analysis.py measures how good they are."""

import pytest

from rapsheet.domain.analysis.analyse import analyse
from rapsheet.games.duel.v1 import duel_pb2 as pb
from rapsheet.support.plugins import installed_games
from rapsheet.testing import LocalGame

DUEL = installed_games().newest("duel")
SCENARIOS = [each.id for each in DUEL.default_content.message.scenarios]


def analysis_of(game):
    """Checks what holds of every analysis."""
    records = [entry.record for entry in game.entries]
    analysis = analyse(installed_games(), game.table.id, records).analysis
    versions = [each.version for each in analysis.chances]
    assert versions == sorted(set(versions)) and versions[-1] == game.version
    assert all(min(each.win) >= 0 and sum(each.win) < 1.001 for each in analysis.chances)
    assert [seat for seat, win in enumerate(analysis.chances[-1].win) if win] == game.result.winners
    assert sum(seat.luck for seat in analysis.seats) == pytest.approx(0, abs=0.001)
    return analysis


@pytest.mark.slow
@pytest.mark.parametrize("game_type", ["chase", "duel"])
def test_random_play_loses_more_than_strong_play(game_type):
    game = LocalGame(game_type, seed=1)
    game.play_out("strong", "random")

    strong, random = analysis_of(game).seats

    assert strong.loss < random.loss


def test_a_chase_that_must_end_soon_is_likely_won_by_nobody():
    game = LocalGame("chase", options={"max_rounds": 2})
    game.play_out("greedy")

    assert max(sum(each.win) for each in analysis_of(game).chances) < 0.1


@pytest.mark.slow
@pytest.mark.parametrize("seats", range(3, 7))
def test_a_seat_that_resigns_a_chase_has_no_chance_from_then_on(seats, seed, random):
    game = LocalGame("chase", seats, seed=seed, options={"max_rounds": 30})
    for _ in range(10):
        game.move(seat := game.waiting_for[0], random.choice(game.legal_moves(seat)))
    game.resign(seat := game.waiting_for[0])
    resigned_by = game.version
    game.play_out("strong", "greedy")

    analysis = analysis_of(game)

    assert analysis.seats[seat].forfeited > 0
    assert {each.win[seat] for each in analysis.chances if each.version >= resigned_by} == {0}


@pytest.mark.slow
@pytest.mark.parametrize("shadow", pb.Shadow.values()[1:])
def test_every_shadow_and_recipe_of_duel_is_analysed(shadow, seed):
    recipes = pb.Recipe.values()[1:]
    options = pb.Options(shadow=shadow, recipe=recipes[shadow % len(recipes)])
    game = LocalGame("duel", seed=seed, options=options)
    game.play_out("random")

    assert analysis_of(game).chances[0].win == [0.5, 0.5]


@pytest.mark.slow
def test_the_campaign_begins_with_better_chances_than_it_ends():
    def opening_chance(scenario):
        game = LocalGame("duel", scenario=scenario)
        game.resign(0)
        return analysis_of(game).chances[0].win[0]

    chances = list(map(opening_chance, SCENARIOS))

    assert chances[0] > 0.5 > chances[-1]
