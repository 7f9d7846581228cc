"""Autopilots, replaced seats, removed bots and rematches."""

import pytest

from rapsheet.domain.refusal import Exhausted, Forbidden, Invalid, NotNow
from rapsheet.domain.rules import SPECTATOR, Sight
from rapsheet.domain.table.guards import MAX_REQUESTS
from rapsheet.domain.table.lobby.rematch import rematch, require_rematch_possible
from rapsheet.domain.table.show.games import show_game
from rapsheet.domain.table.state import SERVER
from rapsheet.v1 import table_pb2 as pb
from tests.kit.pig import pb as pig
from tests.table.given import GAME_ID, HOST, NOON, SECOND, SEED, Given, clock, refused

MINUTE = 60 * SECOND
ON, OFF = pb.SetAutopilot(bot="greedy"), pb.SetAutopilot()


def test_an_autopilot_moves_for_a_player_who_keeps_the_seat():
    game = Given(2, "red", "blue", allow_autopilot=True)
    assert game.shown("red").can_set_autopilot

    game.do("red", ON)

    shown = game.shown("red")
    assert (shown.seats[0].autopilot, shown.your_seat, shown.casual) == ("greedy", 0, True)
    assert not shown.legal_moves
    with refused(NotNow, "ON_AUTOPILOT"):
        game.do("red", pig.Roll())
    assert game.do(SERVER, pig.Roll())[0].seat == 0
    game.do("red", OFF)
    with refused(NotNow, "NOT_YOUR_TURN"):
        game.do(SERVER, pig.Roll())
    with refused(NotNow, "NO_AUTOPILOT"):
        game.do("red", OFF)


def test_an_autopilot_needs_the_terms_and_a_known_bot():
    with refused(NotNow, "NOT_ALLOWED"):
        Given(2, "red", "blue").do("red", ON)
    with refused(Invalid, "UNKNOWN_BOT"):
        Given(2, "red", "blue", allow_autopilot=True).do("red", pb.SetAutopilot(bot="clever"))


def test_switching_an_autopilot_moves_no_deadline_and_clears_no_timeout():
    game = Given(2, "red", "blue", allow_autopilot=True, move_timeout_millis=MINUTE)
    game.time_out()
    before = game.table

    for player in ("red", "blue"):
        game.do(player, ON, game.table.time + 10 * SECOND)
        game.do(player, OFF, game.table.time + 10 * SECOND)

    after = game.table
    assert (after.deadline, after.waiting_since) == (before.deadline, before.waiting_since)
    assert after.seating.timeouts == (0,)
    assert after.move_holds(after.waiting_for, before.version)


def test_an_autopilot_is_no_escape_from_a_clock_that_has_run_out():
    game = Given(2, "red", "blue", allow_autopilot=True, clock=clock(bank=60))

    with refused(NotNow, "OUT_OF_TIME"):
        game.do("red", ON, NOON + MINUTE)


def test_switching_cannot_grow_a_log_without_end():
    game = Given(2, "red", "blue", allow_autopilot=True)
    for _ in range(MAX_REQUESTS):
        game.do("blue", ON)

    with refused(Exhausted, "TOO_MANY_REQUESTS"):
        game.do("blue", ON)
    assert game.do("blue", OFF) == [pb.AutopilotSet(seat=1)]


def test_a_replacement_takes_over_the_secrets_but_changes_no_draw():
    def game_with_seeds():
        game = Given(2)
        for player in ("red", "blue"):
            game.do(player, pb.Join(client_seed=player[0].encode() * 32))
        return game

    replaced, untouched = game_with_seeds(), game_with_seeds()

    replaced.do(SERVER, pb.ReplaceSeat(seat=0, player_id="pink"))

    assert [replaced.table.sight_of(each) for each in ("pink", "red")] == [Sight(0), SPECTATOR]
    assert replaced.shown().casual
    with refused(Forbidden, "NOT_SEATED"):
        replaced.do("red", pig.Roll())
    for _ in range(8):
        assert replaced.move(pig.Roll()) == untouched.move(pig.Roll())


def test_a_replacement_opens_a_new_decision_under_the_old_deadline():
    game = Given(2, "red", "blue", move_timeout_millis=MINUTE)
    game.time_out()
    before = game.table

    game.do(SERVER, pb.ReplaceSeat(seat=0, player_id="pink"), before.time + 20 * SECOND)

    assert (game.table.deadline, game.table.seating.timeouts) == (before.deadline, (0,))
    assert not game.table.move_holds(0, before.version)
    game.move(pig.Hold(), after=30)
    assert game.table.deadline == game.table.time + MINUTE


def test_a_player_who_replaces_a_bot_gets_a_whole_clock():
    game = Given(2, clock=clock(bank=60))
    game.do(HOST, pb.AddBot(bot="greedy"))
    game.do("blue", pb.Join())
    game.finish_turn(after=100)

    game.do(SERVER, pb.ReplaceSeat(seat=0, player_id="pink"))

    assert game.seconds_left() == [60, 60]


@pytest.mark.parametrize("terms", [{"clock": clock(bank=60)}, {"move_timeout_millis": MINUTE}])
def test_a_player_who_replaces_a_stuck_bot_is_not_charged_for_its_time(terms):
    game = Given(2, "red", "blue", **terms)
    game.do(SERVER, pb.ReplaceSeat(seat=0, bot="greedy"), NOON + 20 * SECOND)

    game.do(SERVER, pb.ReplaceSeat(seat=0, player_id="red"), NOON + 5 * MINUTE)

    assert game.table.deadline == game.table.time + 40 * SECOND


def test_nobody_is_given_a_second_seat():
    game = Given(3, "red", "blue", "green")
    game.do(SERVER, pb.ReplaceSeat(seat=0, bot="random"))
    game.do("green", pb.Resign())

    for seat, player, reason in [
        (1, "red", "HELD_ANOTHER_SEAT"),
        (0, "blue", "ALREADY_SEATED"),
        (0, "green", "ALREADY_SEATED"),
        (2, "pink", "SEAT_OUT_OF_PLAY"),
    ]:
        with refused(NotNow, reason):
            game.do(SERVER, pb.ReplaceSeat(seat=seat, player_id=player))
    with refused(Invalid, "NO_SUCH_SEAT"):
        game.do(SERVER, pb.ReplaceSeat(seat=3, bot="random"))
    with refused(Forbidden, "NOT_ADMIN"):
        game.do("blue", pb.ReplaceSeat(seat=0, player_id="pink"))
    game.do(SERVER, pb.ReplaceSeat(seat=0, player_id="red"))
    assert game.table.seat_of("red") == 0


def test_the_host_removes_a_bot_before_the_start():
    game = Given(3, "red")
    game.do(HOST, pb.AddBot(bot="random"))
    with refused(Forbidden, "NOT_HOST"):
        game.do("red", pb.RemoveBot(seat=1))
    for seat in (0, 2):
        with refused(NotNow, "NOT_A_BOT"):
            game.do(HOST, pb.RemoveBot(seat=seat))

    assert game.do(HOST, pb.RemoveBot(seat=1)) == [pb.BotRemoved(seat=1), pb.PlayerLeft(seat=1)]

    assert game.do("blue", pb.Join())[0].seat == 1
    game.do(HOST, pb.AddBot(bot="random"))
    with refused(NotNow, "ALREADY_STARTED"):
        game.do(HOST, pb.RemoveBot(seat=2))
    with refused(NotNow, "NOT_ALLOWED"):
        Given(0, scenario="market").do(HOST, pb.RemoveBot(seat=1))


def test_a_rematch_has_the_same_terms_and_moves_each_seat_on():
    game = Given(4, "red", "blue", clock=clock(bank=60), allow_takebacks=True, private=True)
    game.do(HOST, pb.AddBot(bot="greedy"))
    game.do(HOST, pb.Start())
    with refused(NotNow, "NOT_FINISHED"):
        require_rematch_possible(game.table, "red")
    game.do(SERVER, pb.Void())
    with refused(Forbidden, "NOT_SEATED"):
        require_rematch_possible(game.table, HOST)

    new = show_game(rematch(game.table, SEED, NOON).after, "", SPECTATOR, {})

    seats = [(seat.player_id or seat.bot, seat.reserved) for seat in new.seats]
    assert seats == [("greedy", False), ("red", True), ("blue", True)]
    assert (new.clock, new.allow_takebacks, new.private) == (game.shown().clock, True, True)
    assert (new.rematch_of, new.host) == (GAME_ID, "")


def test_the_rematch_of_a_scenario_keeps_its_seats():
    game = Given(0, HOST, scenario="market")
    game.do(SERVER, pb.Void())

    seats = rematch(game.table, SEED, NOON).after.seating.seats

    assert [seat.player_id or seat.bot for seat in seats] == [HOST, "greedy", "random"]
