"""The verifier decides clocks, stand-ins and takebacks again, and catches forged ones."""

import pytest
from msgspec.structs import replace

from rapsheet.domain.audit.export import Header
from rapsheet.domain.audit.verify import Status
from rapsheet.domain.audit.witness import Cheating, Witness
from rapsheet.domain.messages import pack
from rapsheet.domain.table.recorder import Recorder
from rapsheet.domain.table.state import SERVER
from rapsheet.support.plugins import installed_games
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.game_pb2 import ON_EXPIRY_FORFEIT
from tests.audit.logs import Log, failure, judge
from tests.audit.test_live import check_with_node
from tests.frontends.node import needs_node
from tests.support.commands import rapsheet
from tests.table.given import GAME_ID, HOST, SECOND, Given, clock

ASK, YES = pb.RequestTakeback(), pb.AnswerTakeback(accept=True)


def log_of(game):
    return Log(Header(GAME_ID, game.table.rules.name), game.entries)


def duel(**terms):
    """A game in which the last move rolled dice. `mover` made it."""
    terms = {"clock": clock(bank=60), "allow_takebacks": True} | terms
    game = Given(2, "red", "blue", game_type=installed_games().newest("duel"), **terms)
    draws = game.table.draws
    while game.table.draws == draws:
        game.seat = game.table.waiting_for
        game.earlier = game.table
        game.move(after=1)
    game.mover, game.rival = ("red", "blue")[:: -1 if game.seat else 1]
    return game


def write(game, actor, command, *events):
    """Appends what no honest server would, and returns the log."""
    recorder = Recorder(game.table, actor, command, game.table.time + SECOND)
    recorder.add(events)
    game.append(recorder.commit())
    return log_of(game)


def unasked_takeback():
    game = duel()
    ends = {"seat": game.seat, "to_version": game.earlier.version}
    return write(game, game.mover, ASK, pb.TakebackRequested(**ends), pb.TakenBack(**ends))


def unanswered_takeback():
    game = duel()
    game.do(game.mover, ASK)
    return write(
        game, game.mover, YES, pb.TakenBack(seat=game.seat, to_version=game.earlier.version)
    )


def answer_in_anothers_name():
    game = duel()
    game.do(game.mover, ASK)
    return write(game, game.mover, YES, pb.TakebackAnswered(seat=1 - game.seat, accept=True))


def no_taken_for_yes():
    game = duel()
    game.do(game.mover, ASK)
    back = pb.TakenBack(seat=game.seat, to_version=game.earlier.version)
    return write(
        game, game.rival, pb.AnswerTakeback(), pb.TakebackAnswered(seat=1 - game.seat), back
    )


def rewound_draw():
    game = duel()
    game.do(game.mover, ASK)
    game.do(game.rival, YES)
    game.table = replace(game.table, draws=game.earlier.draws)
    game.move()
    return log_of(game)


def autopilot_against_the_terms():
    game = duel()
    return write(game, "red", pb.SetAutopilot(bot="random"), pb.AutopilotSet(bot="random"))


def autopilot_for_another():
    game = duel(allow_autopilot=True)
    return write(game, "blue", pb.SetAutopilot(bot="random"), pb.AutopilotSet(bot="random"))


def more_time_than_has_passed():
    return write(duel(), SERVER, pb.GiveBackTime(millis=5000), pb.TimeGivenBack(millis=5000))


def new_terms():
    return write(duel(), SERVER, pb.Create(), pb.TermsSet(allow_autopilot=True))


def expiry_without_a_clock():
    return write(duel(clock=None), SERVER, pb.TimeOut(), pb.ClockExpired(seat=0))


def early_forfeit():
    game = duel()
    expired = pb.ClockExpired(seat=game.table.waiting_for, on_expiry=ON_EXPIRY_FORFEIT)
    return write(game, SERVER, pb.TimeOut(), expired)


def late_move():
    game = duel()
    version, late = game.table.version + 1, game.table.deadline
    game.move()
    log = log_of(game)
    for each in range(version, len(log) + 1):
        log = log.forge(each, lambda envelope, *_: setattr(envelope, "unix_millis", late))
    return log


def seat_taken_by_a_player():
    replace = pb.ReplaceSeat(seat=1, player_id="pink")
    return write(duel(), "red", replace, pb.SeatReplaced(seat=1, player_id="pink"))


def terms_that_were_not_asked_for():
    return log_of(duel()).forge(
        1, lambda envelope, *_: envelope.command.CopyFrom(pack(pb.Create()))
    )


# With what a checker that lacks the rules says of each.
FORGERIES = {
    unasked_takeback: "does not ask every player",
    unanswered_takeback: "not every player has agreed",
    answer_in_anothers_name: "not the answer of a player who was asked",
    no_taken_for_yes: "not every player has agreed",
    rewound_draw: "its draw is",
    autopilot_against_the_terms: "do not allow this autopilot",
    autopilot_for_another: "do not allow this autopilot",
    more_time_than_has_passed: "more time than has passed",
    new_terms: "sets terms after",
    expiry_without_a_clock: "has no clock",
}


@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_witness_needs_no_rules_to_catch(forgery):
    log, witness = forgery(), Witness(GAME_ID)

    with pytest.raises(Cheating, match=FORGERIES[forgery]):
        for entry in log.entries:
            witness.see_record(entry.record)
    assert judge(log.lines()).status is Status.FAILS


@needs_node
@pytest.mark.parametrize("forgery", FORGERIES)
def test_the_node_checker_catches(forgery, tmp_path):
    (tmp_path / "game.jsonl").write_text(forgery().text())

    checked = check_with_node(tmp_path / "game.jsonl")

    assert checked.exit_code == 1
    assert FORGERIES[forgery] in checked.stdout


@pytest.mark.parametrize(
    ("forgery", "what"),
    [
        (early_forfeit, "the rules refuse its command"),
        (late_move, "the rules refuse its command"),
        (seat_taken_by_a_player, "the rules refuse its command"),
        (terms_that_were_not_asked_for, "is not what the rules give"),
    ],
)
def test_deciding_again_catches(forgery, what):
    assert what in failure(forgery().lines())[1]


def test_replay_tells_what_the_table_did(tmp_path):
    duel_type = installed_games().newest("duel")
    terms = {"clock": clock(bank=60), "allow_takebacks": True, "allow_autopilot": True}
    game = Given(2, "red", game_type=duel_type, **terms)
    game.do("red", pb.Leave())
    game.do(HOST, pb.AddBot(bot="random"))
    game.do(HOST, pb.RemoveBot(seat=0))
    for player in ("red", "blue"):
        game.do(player, pb.Join())
    mover, rival = ("red", "blue")[:: -1 if game.table.waiting_for else 1]
    game.finish_turn()
    game.move()
    game.do(mover, ASK)
    game.do(rival, YES)
    game.do("red", pb.SetAutopilot(bot="greedy"))
    game.do("red", pb.SetAutopilot())
    game.do(SERVER, pb.GiveBackTime(millis=2500), game.table.time + 3 * SECOND)
    game.do(SERVER, pb.ReplaceSeat(seat=1, player_id="pink"))
    game.time_out()
    (tmp_path / "game.jsonl").write_text(log_of(game).text())

    story = rapsheet("replay", tmp_path / "game.jsonl").output

    assert rapsheet("verify", tmp_path / "game.jsonl").exit_code == 0
    for words in [
        "The terms: a bank of 1 min, then a forfeit; autopilots are allowed; takebacks are",
        "The host removes the bot from seat 0.",
        "asks to take a move back.",
        "agrees to the takeback.",
        "takes a move back: play returns to event",
        "A greedy bot plays for seat 0.",
        "Seat 0 takes over from the bot.",
        "The clocks get back 2.5 s that an outage took.",
        "An operator replaces seat 1 with another player.",
        "runs out of time, and forfeits.",
    ]:
        assert words in story
    assert "resign" not in story
