"""Draws, aborts, pauses and gifts of time: who must agree, and what comes of it."""

import pytest

from rapsheet.domain.catalog import GameType
from rapsheet.domain.refusal import Exhausted, Invalid, NotNow
from rapsheet.domain.table.lobby.create import Terms, arrange
from rapsheet.domain.table.state import SERVER
from rapsheet.domain.table.time.spans import DAY, MINUTE
from rapsheet.v1 import game_pb2
from rapsheet.v1 import table_pb2 as pb
from tests.kit.gavel import Gavel
from tests.kit.pig import Pig
from tests.kit.pig import pb as pig
from tests.table.given import (
    ABORT,
    DRAW,
    GAME_ID,
    HOST,
    NO,
    NOON,
    PAUSE,
    PIG,
    SECOND,
    SEED,
    YES,
    Given,
    clock,
    refused,
    under_way,
)

RESUME = pb.Resume()


def arranged(by_player=False, **terms):
    seats = [pb.SeatHolder(player_id=player) for player in ("red", "blue")]
    command = pb.Arrange(seats=seats, start=True, by_player=by_player)
    commit = arrange(PIG, GAME_ID, Terms(clock=clock(bank=60), **terms), command, SEED, NOON)
    game = Given()
    game.table = commit.after
    return game


@pytest.mark.parametrize(("proposal", "reason"), [(DRAW, "agreed_draw"), (ABORT, "aborted")])
def test_a_game_ends_once_every_other_player_agrees(proposal, reason):
    game = under_way("red", "blue", "green")
    version = game.version

    game.do("green", proposal)
    game.do("red", YES)

    assert game.shown().proposal == game_pb2.Proposal(
        seat=2, kind=proposal.kind, request_version=version + 1, waiting_for=[1], agreed=[0]
    )
    assert [game.shown(p).can_answer_proposal for p in ("red", "blue", "green")] == [0, 1, 0]
    assert game.table.move_holds(0, version)
    for player in ("red", "green"):
        with refused(NotNow, "NOT_ASKED"):
            game.do(player, YES)
    game.do("blue", YES)
    assert (game.result.reason, game.result.winners) == (reason, [])
    assert not game.result.HasField("aborted_by")


def test_those_who_are_left_cannot_abort_another_seats_loss_away():
    game = under_way("red", "blue", "green")
    game.do("green", pb.Resign())

    assert ABORT.kind not in game.shown("red").can_propose
    with refused(NotNow, "NOT_ALLOWED"):
        game.do("red", ABORT)
    game.do("red", DRAW)
    game.do("blue", YES)
    assert game.shown().result.reason == "agreed_draw"


def test_two_offers_of_a_draw_are_an_agreement():
    game = under_way()
    game.do("red", DRAW)
    game.do("blue", DRAW)

    assert game.result.reason == "agreed_draw"


def test_a_seat_proposes_each_thing_once_a_move_and_is_refused_ten_times_at_most():
    game = under_way()
    for _ in range(10):
        game.do("red", DRAW)
        game.do("blue", NO)
        assert DRAW.kind not in game.shown("red").can_propose
        with refused(NotNow, "ALREADY_ASKED"):
            game.do("red", DRAW)
        game.script(rolls=[2])
        game.do("red", pig.Roll())

    assert not game.shown("red").can_propose
    with refused(Exhausted, "TOO_MANY_REQUESTS"):
        game.do("red", PAUSE)


def test_one_request_is_open_at_a_time_and_a_move_cancels_it():
    game = under_way(allow_takebacks=True)
    game.do("blue", DRAW)
    late_yes = pb.AnswerProposal(accept=True, request_version=game.version)
    for command in (PAUSE, pb.RequestTakeback()):
        with refused(NotNow, "PROPOSAL_PENDING"):
            game.do("red", command)
    with refused(NotNow, "NO_TAKEBACK"):
        game.do("red", pb.GrantTakeback())

    game.move()
    game.do("blue", ABORT)

    with refused(NotNow, "NO_PROPOSAL"):
        game.do("red", late_yes)


def test_a_proposal_moves_no_deadline():
    game = under_way(move_timeout_millis=MINUTE)
    deadline = game.table.deadline

    game.do("red", DRAW, NOON + 30 * SECOND)
    game.do("blue", NO)

    assert (game.table.deadline, game.table.waiting_since) == (deadline, NOON)


def test_a_bot_agrees_to_a_pause_and_to_nothing_else():
    game = Given(2, "red")
    game.do(HOST, pb.AddBot(bot="greedy"))
    game.finish_turn()
    game.finish_turn()

    for proposal in (DRAW, ABORT):
        assert game.do("red", proposal)[1:] == [pb.ProposalAnswered(seat=1)]
    assert game.do("red", PAUSE)[1:] == [pb.Paused(end_unix_millis=NOON + DAY)]
    assert game.do("red", RESUME) == [pb.ResumeRequested(), pb.Resumed()]


@pytest.mark.parametrize("command", [pb.Propose(), pb.Propose(kind=9), pb.GiveTime(seat=1)])
def test_a_request_that_lacks_its_point_is_invalid(command):
    with refused(Invalid, "MISSING_FIELD"):
        under_way().do("red", command)


@pytest.mark.parametrize(("player", "seat"), [("red", 0), ("blue", 1)])
def test_a_player_aborts_unasked_until_every_seat_has_moved(player, seat):
    game = Given(2, "red", "blue")
    game.finish_turn()
    later = game.copy()
    later.move()

    assert (game.shown(player).can_abort, later.shown(player).can_abort) == (True, False)
    game.do(player, ABORT)
    assert (game.result.reason, game.result.aborted_by) == ("aborted", seat)
    assert later.do(player, ABORT) == [pb.Proposed(seat=seat, kind=ABORT.kind, asked=[1 - seat])]


def test_a_clock_that_runs_out_on_a_first_move_aborts_and_on_a_later_one_forfeits():
    game = Given(2, "red", "blue", clock=clock(bank=60))
    game.finish_turn()
    later, as_stored = game.copy(), game.copy()
    later.move()

    assert game.time_out()[0] == pb.FirstMoveMissed(seat=1)
    assert (game.result.reason, game.result.absent_seats) == ("aborted", [1])
    later.time_out()
    as_stored.do(SERVER, pb.TimeOut(), as_stored.table.deadline)
    assert later.result.reason == as_stored.result.reason == "timed_out"


def test_all_who_miss_a_simultaneous_first_move_are_named():
    game = Given(3, "red", "blue", "green", game_type=GameType(Gavel()), clock=clock(bank=60))
    game.move(seat=1)

    game.time_out()

    assert (game.result.reason, game.result.absent_seats) == ("aborted", [0, 2])


def test_no_takeback_resignation_or_stand_in_brings_the_first_round_back():
    game = Given(3, "red", "blue", "green", allow_takebacks=True)
    game.do("green", pb.Resign())
    game.finish_turn()
    game.move()

    game.do("blue", pb.RequestTakeback())
    game.do("red", pb.GrantTakeback())
    game.do(SERVER, pb.ReplaceSeat(seat=1, player_id="white"))

    assert not game.table.yet_to_move


def test_a_seat_that_the_rules_bring_in_late_lets_nobody_abort_in_mid_game():
    class LateThird(Pig):
        def waiting_for(self, state):
            return super().waiting_for(state) % 2

        def decide(self, state, seat, move, chance):
            return super().decide(state, super().waiting_for(state), move, chance)

    game = Given(3, "red", "blue", "green", game_type=GameType(LateThird()))
    game.finish_turn()
    game.finish_turn()
    assert game.table.yet_to_move == [2]

    game.move()

    assert not game.table.yet_to_move


def test_an_arranged_game_allows_nothing_unless_its_terms_do_and_never_aborts_unasked():
    strict, lenient = arranged(), arranged(allow_agreements=True)

    for command in (DRAW, ABORT, PAUSE, pb.GiveTime(seat=1, millis=SECOND)):
        with refused(NotNow, "NOT_ALLOWED"):
            strict.do("red", command)
    assert not (strict.shown("red").can_propose or strict.shown("red").can_give_time)
    assert lenient.do("red", ABORT) == [pb.Proposed(kind=ABORT.kind, asked=[1])]
    for game in (strict, lenient):
        game.time_out()
        assert game.result.reason == "timed_out"


@pytest.mark.parametrize("terms", [{"quick_match": True}, {"rematch_of": "a"}, {"by_player": True}])
def test_a_game_that_players_asked_for_is_theirs_to_abort(terms):
    game = arranged(**terms)
    game.time_out()

    assert game.result.reason == "aborted"


def test_a_pause_stops_the_clocks_until_all_resume():
    game = under_way(clock=clock(per_turn=20, bank=60))
    version = game.version
    game.do("blue", PAUSE, NOON + 3 * SECOND)
    game.do("red", YES, NOON + 5 * SECOND)
    game.do("red", RESUME, NOON + 10 * MINUTE)

    shown = game.shown("red")
    assert (shown.waiting_for, shown.legal_moves, game.table.deadline) == ([], [], None)
    assert (shown.pause.waiting_for, game.seconds_left()) == ([1], [75, 80])
    assert (shown.can_resume, game.shown("blue").can_resume) == (False, True)
    for command in (pig.Roll(), PAUSE):
        with refused(NotNow, "PAUSED"):
            game.do("red", command)
    game.do("blue", RESUME, NOON + 20 * MINUTE)
    assert game.table.deadline == NOON + 20 * MINUTE + 75 * SECOND
    assert game.table.move_holds(0, version)


def test_a_pause_ends_when_agreed_and_all_pauses_last_thirty_days_at_most():
    game = under_way(move_timeout_millis=MINUTE)
    game.do("red", pb.Propose(kind=PAUSE.kind, pause_millis=30 * DAY - MINUTE))
    game.do("blue", YES)
    end = game.table.pause_end

    with refused(NotNow, "NOT_DUE"):
        game.do(SERVER, pb.EndPause(), end - 1)
    game.do(SERVER, pb.EndPause(), end)

    assert game.table.deadline == end + MINUTE
    with refused(Exhausted, "TOO_MUCH_TIME"):
        game.do("red", pb.Propose(kind=PAUSE.kind, pause_millis=MINUTE + 1))
    assert game.do("red", PAUSE)[0].pause_millis == MINUTE


def test_a_pause_does_not_wait_for_a_player_who_has_resigned():
    game = under_way("red", "blue", "green", clock=clock(bank=60))
    game.do("red", PAUSE)
    for command in (YES, RESUME):
        game.do("blue", command)
        game.do("green", command)

    game.do("red", pb.Resign(), NOON + MINUTE)
    game.do(SERVER, pb.EndPause(), NOON + 2 * MINUTE)

    assert (game.table.waiting_for, game.table.deadline) == (1, NOON + 3 * MINUTE)


def test_time_is_given_to_others_only_and_within_a_limit():
    game = under_way("red", "blue", "green", clock=clock(bank=60))

    game.do("blue", pb.GiveTime(seat=0, millis=10 * MINUTE))

    assert game.seconds_left() == [660, 60, 60]
    with refused(Exhausted, "TOO_MUCH_TIME"):
        game.do("green", pb.GiveTime(seat=0, millis=SECOND))
    with refused(NotNow, "NOT_ALLOWED"):
        game.do("blue", pb.GiveTime(seat=1, millis=SECOND))
    with refused(NotNow, "NOT_ALLOWED"):
        under_way().do("blue", pb.GiveTime(seat=0, millis=SECOND))


@pytest.mark.parametrize(
    ("player", "command"), [("red", YES), ("red", ABORT), ("blue", pb.GiveTime(millis=MINUTE))]
)
def test_nothing_saves_a_clock_that_has_run_out(player, command):
    game = Given(2, "red", "blue", clock=clock(bank=60))
    game.move()
    game.do("blue", DRAW)

    with refused(NotNow, "OUT_OF_TIME"):
        game.do(player, command, game.table.deadline)


@pytest.mark.parametrize(
    ("terms", "thought", "seconds"),
    [
        ({"clock": clock(per_turn=8)}, 7, 8),
        ({"clock": clock(per_turn=20, bank=30)}, 45, 25),
        ({"clock": clock(bank=60)}, 59, 10),
        ({"clock": clock(bank=60)}, 20, 40),
        ({"move_timeout_millis": 8 * SECOND}, 7, 8),
    ],
)
def test_a_granted_takeback_leaves_time_to_move_again(terms, thought, seconds):
    game = under_way(allow_takebacks=True, **terms)
    game.script(rolls=[1])
    game.move(pig.Roll(), after=thought)
    game.do("red", pb.RequestTakeback())

    game.do("blue", pb.GrantTakeback(), game.table.time + 5 * SECOND)

    assert (game.table.waiting_for, game.table.deadline) == (0, game.table.time + seconds * SECOND)
