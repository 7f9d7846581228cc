"""Verifiers accept honest draws, aborts, pauses and gifts of time, and catch forged ones."""

import pytest

from rapsheet.domain.audit.verify import Status
from rapsheet.domain.audit.witness import Cheating, Witness
from rapsheet.domain.table.flow import finish
from rapsheet.domain.table.recorder import Recorder
from rapsheet.domain.table.state import SERVER
from rapsheet.support.plugins import installed_games
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.game_pb2 import ON_EXPIRY_FORFEIT, Result
from tests.audit.logs import failure, judge
from tests.audit.test_live import check_with_node
from tests.audit.test_table_features import log_of, write
from tests.frontends.node import needs_node
from tests.support.commands import rapsheet
from tests.table.given import ABORT, DRAW, GAME_ID, HOST, NO, PAUSE, SECOND, YES, Given, clock

PLAYERS = "red", "blue", "green"
GIFT = pb.GiveTime(seat=1, millis=15 * SECOND)


def fresh(*commands, players=PLAYERS, **terms):
    chase = installed_games().newest("chase")
    return after(Given(3, *players, game_type=chase, clock=clock(bank=60), **terms), *commands)


def chase(*commands, **terms):
    """All three have had a turn before the commands."""
    game = fresh(**terms)
    while game.table.first_round:
        game.move()
    return after(game, *commands)


def after(game, *commands):
    for actor, command in commands:
        game.do(actor, command)
    return game


def paused():
    return chase(("red", PAUSE), ("blue", YES), ("green", YES))


def end(game, actor, command, reason, *events):
    recorder = Recorder(game.table, actor, command, game.table.time + SECOND)
    recorder.add(events)
    finish(recorder, Result(reason=reason))
    game.append(recorder.commit())
    return log_of(game)


def honest():
    resumed = after(paused(), *[(each, pb.Resume()) for each in PLAYERS], ("red", GIFT))
    waited_out, missed, granted = paused(), fresh(), chase(allow_takebacks=True)
    waited_out.do(SERVER, pb.EndPause(), waited_out.table.pause_end)
    missed.time_out()
    asker, *others = sorted(PLAYERS, key=lambda each: each != granted.table.on_turn.player_id)
    granted.move(after=59)
    after(granted, (asker, pb.RequestTakeback()), *[(each, pb.GrantTakeback()) for each in others])
    with_a_bot = fresh((HOST, pb.AddBot(bot="random")), ("red", DRAW), players=PLAYERS[:2])
    return [
        log_of(game)
        for game in [
            after(
                resumed, ("blue", ABORT), ("red", NO), ("red", DRAW), ("blue", YES), ("green", YES)
            ),
            after(waited_out, ("red", ABORT), ("blue", YES), ("green", YES)),
            after(paused(), ("green", pb.Resign()), ("red", DRAW), ("blue", DRAW)),
            after(granted, ("red", pb.Resign()), ("blue", pb.Resign())),
            after(with_a_bot, ("blue", ABORT)),
            missed,
        ]
    ]


def draw_that_one_did_not_accept():
    yes = pb.ProposalAnswered(seat=1, accept=True)
    return end(chase(("red", DRAW)), "blue", YES, "agreed_draw", yes)


def draw_that_one_was_not_asked_about():
    proposed = pb.Proposed(kind=DRAW.kind, asked=[1])
    return write(chase(), "red", DRAW, proposed)


def draw_accepted_in_anothers_name():
    yes = pb.ProposalAnswered(seat=2, accept=True)
    return end(chase(("red", DRAW), ("blue", YES)), "blue", YES, "agreed_draw", yes)


def draw_accepted_after_a_move():
    game = chase(("red", DRAW), ("blue", YES))
    game.move()
    return end(game, "green", YES, "agreed_draw", pb.ProposalAnswered(seat=2, accept=True))


def draw_where_a_pause_was_agreed():
    yes = pb.ProposalAnswered(seat=2, accept=True)
    return end(chase(("red", PAUSE), ("blue", YES)), "green", YES, "agreed_draw", yes)


def unasked_abort_in_mid_game():
    return end(chase(), "red", ABORT, "aborted", pb.Proposed(kind=ABORT.kind))


def later_timeout_taken_for_a_first():
    return end(chase(), SERVER, pb.TimeOutAndAbort(), "aborted", pb.FirstMoveMissed())


def pause_that_nobody_agreed_to():
    game = chase(("red", PAUSE))
    return write(game, "red", PAUSE, pb.Paused(end_unix_millis=game.table.time + 86_401 * SECOND))


def longer_pause_than_agreed():
    game, yes = chase(("red", PAUSE), ("blue", YES)), pb.ProposalAnswered(seat=2, accept=True)
    return write(game, "green", YES, yes, pb.Paused(end_unix_millis=2 * game.table.time))


def pause_cut_short():
    return write(paused(), "red", pb.Resume(), pb.ResumeRequested(), pb.Resumed())


def forfeit_in_a_pause():
    return write(paused(), SERVER, pb.TimeOut(), pb.ClockExpired(on_expiry=ON_EXPIRY_FORFEIT))


def time_that_a_seat_gave_itself():
    return write(chase(), "blue", GIFT, pb.TimeGiven(seat=1, to_seat=1, millis=GIFT.millis))


def time_given_in_anothers_name():
    return write(chase(), "blue", GIFT, pb.TimeGiven(seat=0, to_seat=1, millis=GIFT.millis))


def time_renewed_without_a_takeback():
    return write(chase(), "red", pb.GrantTakeback(), pb.TimeRenewed(seat=1, free_millis=SECOND))


# With what a checker that lacks the rules says of each.
FORGERIES = {
    draw_that_one_did_not_accept: "not every player has agreed to this ending",
    draw_that_one_was_not_asked_about: "it does not ask every other player",
    draw_accepted_in_anothers_name: "it is not the answer of a player who was asked",
    draw_accepted_after_a_move: "it is not the answer of a player who was asked",
    draw_where_a_pause_was_agreed: "not every player has agreed to this ending",
    unasked_abort_in_mid_game: "it does not ask every other player",
    later_timeout_taken_for_a_first: "the seat has moved, or the terms do not allow this abort",
    pause_that_nobody_agreed_to: "not every player has agreed to this pause",
    longer_pause_than_agreed: "not every player has agreed to this pause",
    pause_cut_short: "the pause is not over, and not every player is ready",
    forfeit_in_a_pause: "time runs out in a pause",
    time_that_a_seat_gave_itself: "it does not give the time to another player",
    time_given_in_anothers_name: "the player or the terms do not allow this gift of time",
    time_renewed_without_a_takeback: "it does not follow a takeback that a rival granted",
}


def test_honest_agreements_hold_and_are_told(tmp_path):
    story = ""
    for log in honest():
        assert judge(log.lines()).status is Status.HOLDS
        (tmp_path / "game.jsonl").write_text(log.text())
        story += rapsheet("replay", tmp_path / "game.jsonl").output

    for words in [
        "Seat 0 asks for a pause of 1 d.",
        "The pause is over.",
        "Seat 0 gives seat 1 15 s.",
        "gets time to move again.",
        "The players agree on a draw.",
        "The players agree to abort the game.",
        "Seat 1 aborts the game before everyone has moved.",
        "runs out of time before a first move.",
    ]:
        assert words in story


@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_witness_needs_no_rules_to_catch(forgery):
    log, witness = forgery(), Witness(GAME_ID)

    with pytest.raises(Cheating, match=FORGERIES[forgery]):
        for entry in log.entries:
            witness.see_record(entry.record)
    assert judge(log.lines()).status is Status.FAILS


def test_deciding_again_catches_a_gift_that_was_not_the_one_made():
    log = write(chase(), "red", GIFT, pb.TimeGiven(to_seat=1, millis=2 * GIFT.millis))

    assert "is not what the rules give" in failure(log.lines())[1]


@needs_node
@pytest.mark.slow
def test_the_node_checker_agrees(tmp_path):
    def check(log):
        (tmp_path / "game.jsonl").write_text(log.text())
        return check_with_node(tmp_path / "game.jsonl")

    assert {check(log).exit_code for log in honest()} == {0}
    for forgery, words in FORGERIES.items():
        assert words in check(forgery()).stdout
