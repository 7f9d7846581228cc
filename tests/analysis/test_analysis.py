"""The analysis of a log. Most cases use Pig with an estimate that is easy to reckon by hand."""

from itertools import count
from random import Random

import pytest

from rapsheet.conformance import ConformanceError, check_game
from rapsheet.domain.analysis import rollouts
from rapsheet.domain.analysis.analyse import analyse
from rapsheet.domain.catalog import Catalog, GameType
from rapsheet.domain.refusal import NotNow
from rapsheet.domain.table.lobby.create import Terms, arrange
from rapsheet.domain.table.local import LocalTable, create_local
from rapsheet.domain.table.state import SERVER
from rapsheet.domain.table.time.timeouts import timeout_command
from rapsheet.v1 import analysis_pb2, table_pb2
from tests.kit.gavel import Gavel
from tests.kit.pig import Pig, pb


class CountingPig(Pig):
    """A point is worth 2 points of chance once it is banked, and 1 while it is at stake."""

    estimate_error = 0.02

    def estimate_chances(self, state):
        lead = 2 * (state.scores[0] - state.scores[1]) + state.at_stake * (1 - 2 * state.turn)
        first = min(1, max(0, 0.5 + lead / 100))
        return [first, 1 - first]


def table(rules, seed=0, **terms):
    created = create_local(GameType(rules), Terms(2, **terms), random := Random(seed))
    return LocalTable(created.after, created.entries, random)


def started(rules, seed=0, **terms):
    list((game := table(rules, seed, **terms)).fill_seats())
    return game


def after_rolls(rules, *dice, **terms):
    """A game of Pig that begins with these rolls. Scripted dice would not be in its log."""

    def rolls_them(game):
        return all(game.move(game.waiting_for[0], pb.Roll())[0].rolled == [die] for die in dice)

    return next(filter(rolls_them, (started(rules, seed, **terms) for seed in count())))


def report_of(game, *others):
    records = [entry.record for entry in game.entries]
    return analyse(Catalog([game.table.rules, *others]), game.table.id, records)


def analysis_of(game, *others):
    return report_of(game, *others).analysis


def voided(game):
    game.apply(SERVER, table_pb2.Void())
    return game


@pytest.fixture
def few_rollouts(monkeypatch):
    monkeypatch.setattr(rollouts, "BUDGET", 10_000)


def test_luck_is_the_chance_after_a_roll_less_the_mean_of_all_rolls():
    first, second = analysis_of(voided(after_rolls(CountingPig(), 6))).seats

    assert first.luck == round((6 - (0 + 2 + 3 + 4 + 5 + 6) / 6) / 100, 4) == -second.luck


def test_the_luck_of_all_rolls_adds_up_to_nothing():
    games = [voided(after_rolls(CountingPig(), die)) for die in range(1, 7)]

    assert sum(analysis_of(game).seats[0].luck for game in games) == pytest.approx(0, abs=0.001)


def test_a_forced_move_is_no_decision():
    seat = analysis_of(voided(after_rolls(CountingPig(), 6))).seats[0]

    assert (seat.loss, seat.decisions) == (0, 0)


def test_a_loss_is_the_best_moves_chance_less_the_chosen_ones_whatever_is_rolled():
    roll = (0 + 8 + 9 + 10 + 11 + 12) / 6
    for die in 1, 6:
        analysis = analysis_of(voided(after_rolls(CountingPig(), 6, die)))

        assert (analysis.seats[0].loss, analysis.seats[0].decisions) == (
            round(0.12 - roll / 100, 4),
            1,
        )
        assert not analysis.marked_moves


def test_a_large_loss_is_marked_with_the_better_move_in_the_readers_language():
    game = after_rolls(CountingPig(), 6, 6, 2)
    version = game.version

    (marked,) = report_of(voided(game)).worded("de").marked_moves

    assert (marked.version, marked.seat) == (version, 0)
    assert (marked.grade, marked.loss) == (analysis_pb2.GRADE_MISTAKE, 0.1067)
    assert marked.better.move.Is(pb.Hold.DESCRIPTOR) and marked.played.move.Is(pb.Roll.DESCRIPTOR)
    assert "12" in marked.better.description and "Hold" not in marked.better.description


def test_a_loss_within_the_estimates_error_counts_but_is_not_marked():
    class Unsure(CountingPig):
        estimate_error = 0.11

    analysis = analysis_of(voided(after_rolls(Unsure(), 6, 6, 2)))

    assert analysis.seats[0].loss > 0.1
    assert not analysis.marked_moves


def test_what_was_taken_back_counts_for_nothing_and_the_chances_return():
    kept = analysis_of(voided(after_rolls(CountingPig(), 6, 6, allow_takebacks=True)))
    game = after_rolls(CountingPig(), 6, 6, 1, allow_takebacks=True)
    game.apply("player-0", table_pb2.RequestTakeback())
    game.apply("player-1", table_pb2.AnswerTakeback(accept=True))

    analysis = analysis_of(voided(game))

    assert (analysis.seats, list(analysis.marked_moves)) == (kept.seats, [])
    assert [each.win[0] for each in analysis.chances[-4:-1]] == [0.62, 0.5, 0.62]


def test_what_a_timeout_costs_is_forfeited_and_no_loss():
    class Rash(CountingPig):
        def default_move(self, position):
            return pb.Roll()

    game = after_rolls(Rash(), 6, move_timeout_millis=60_000)
    game.apply(SERVER, timeout_command(game.table), game.table.deadline)

    seat = analysis_of(voided(game)).seats[0]

    assert (seat.loss, seat.decisions, seat.forfeited) == (0, 0, 0.0367)


def test_a_resignation_forfeits_the_seats_chance():
    game = after_rolls(CountingPig(), 6)
    game.resign(0)

    analysis = analysis_of(game)

    assert [(seat.loss, seat.forfeited) for seat in analysis.seats] == [(0, 0.56), (0, 0)]
    assert (analysis.chances[-1].version, analysis.chances[-1].win) == (game.version, [0, 1])


def test_a_game_that_never_started_has_only_its_result():
    analysis = analysis_of(voided(table(Pig())))

    assert [list(each.win) for each in analysis.chances] == [[0, 0]]
    assert analysis.result.reason == "voided"


def test_a_running_game_is_refused():
    with pytest.raises(NotNow, match="only once it has ended"):
        analysis_of(started(Pig()))


def test_a_game_is_judged_by_its_own_version_of_the_rules():
    class Newer(Pig):
        version = 2

    game = voided(after_rolls(CountingPig(), 6))

    assert analysis_of(game, Newer()) == analysis_of(game)


def test_a_missing_estimate_is_made_up_by_looking_ahead():
    class Partial(CountingPig):
        def estimate_chances(self, state):
            return None if state.at_stake == 6 else super().estimate_chances(state)

    assert analysis_of(voided(after_rolls(Partial(), 6))).chances[-2].win == [0.62, 0.38]


def test_a_sealed_move_is_not_judged_by_a_rivals_that_came_first():
    class Spying(Gavel):
        def estimate_chances(self, state):
            first, second = (bidder.bid or 4 for bidder in state.bidders)
            return [0.1, 0.9] if second > first else [0.9, 0.1]

    def loss_after(bid):
        game = started(Spying())
        game.move(0, game.legal_moves(0)[bid - 1])
        game.move(1, game.legal_moves(1)[2])
        return analysis_of(voided(game)).seats[1].loss

    assert loss_after(1) == loss_after(7) == 0.8


@pytest.mark.slow
def test_rollouts_mark_a_win_that_was_thrown_away():
    game = after_rolls(Pig(), 6, 6, 1, options=pb.Options(goal=12))
    thrown_at = game.version - 1

    analysis = analysis_of(voided(game))

    assert analysis.method == analysis_pb2.ANALYSIS_METHOD_ROLLOUTS
    assert (analysis.marked_moves[-1].version, analysis.seats[1].loss) == (thrown_at, 0)
    assert analysis.seats[0].luck < 0


def test_games_that_differ_only_in_their_seed_get_the_same_numbers(few_rollouts):
    def opening(seed):
        game = started(Gavel(), seed)
        return game.view().prize == 7 and game

    one, other = [game for seed in range(60) if (game := opening(seed))][:2]
    for game in one, other:
        game.move(0, game.legal_moves(0)[0])

    assert analysis_of(voided(one)) == analysis_of(voided(other))


def test_rollouts_of_a_game_that_never_ends_keep_to_their_budget(few_rollouts):
    class Endless(Pig):
        calls = 0

        def result(self, state):
            self.calls += 1

    rules = Endless()
    game = voided(after_rolls(rules, 2, 2))
    rules.calls = 0

    assert not analysis_of(game).marked_moves
    assert rules.calls < rollouts.BUDGET


BAD_ESTIMATES = {
    "for each of 2 seats": lambda self, state: [1],
    "from 0 to 1": lambda self, state: [float("nan"), 0],
    "None for too many": lambda self, state: None,
}


@pytest.mark.parametrize("words", BAD_ESTIMATES)
def test_a_bad_estimate_fails_the_analysis_and_the_conformance_suite(words):
    rules = type("Bad", (Pig,), {"estimate_chances": BAD_ESTIMATES[words]})()

    with pytest.raises(NotNow, match=words):
        analysis_of(voided(started(rules)))
    with pytest.raises(ConformanceError, match=f"estimate check.*{words}"):
        check_game(rules, seat_count=2, games=1)


def test_the_conformance_suite_wants_the_same_estimate_each_time():
    class Drifting(Pig):
        calls = count()

        def estimate_chances(self, state):
            return [1 / (1 + next(self.calls)), 0]

    with pytest.raises(ConformanceError, match="and then"):
        check_game(Drifting(), seat_count=2, games=1)


def test_the_draws_of_a_game_that_starts_as_it_is_created_are_luck_too():
    seats = [{"player_id": "red"}, {"bot": "greedy"}]
    command = table_pb2.Arrange(seats=seats, start=True)
    created = arrange(GameType(CountingPig()), "id", Terms(2), command, bytes(32), 0)
    game = LocalTable(created.after, created.entries, Random(0))
    dealt = game.version

    analysis = analysis_of(voided(game))

    assert [each.version for each in analysis.chances] == list(range(dealt - 2, dealt + 2))
    assert [seat.bot for seat in analysis.seats] == ["", "greedy"]
