"""Removing a player before the start, and forfeiting a seat after it."""

from rapsheet.domain.refusal import Forbidden, Invalid, NotNow
from rapsheet.domain.table.state import SERVER
from rapsheet.v1 import table_pb2 as pb
from tests.table.given import HOST, NOON, SECOND, Given, refused


def kick(player_id):
    return pb.KickPlayer(player_id=player_id)


def test_the_host_removes_a_player_who_cannot_sit_down_again():
    game = Given(3, "red", "blue")

    events = game.do(HOST, kick("red"))

    assert events == [pb.PlayerKicked(seat=0, player_id="red"), pb.PlayerLeft(seat=0)]
    assert [game.shown(each).kicked for each in ("red", "blue", "")] == [True, False, False]
    with refused(Forbidden, "KICKED"):
        game.do("red", pb.Join())
    assert game.do("green", pb.Join()) == [pb.PlayerJoined(seat=0, player_id="green")]


def test_only_the_host_removes_others_who_are_there_and_only_before_the_start():
    game = Given(3, "red", HOST)

    with refused(Forbidden, "NOT_HOST"):
        game.do("red", kick(HOST))
    with refused(NotNow, "NOT_ALLOWED"):
        game.do(HOST, kick(HOST))
    for absent in ("green", ""):
        with refused(NotNow, "NOT_AT_TABLE"):
            game.do(HOST, kick(absent))
    game.do(HOST, pb.Start())
    for actor in (HOST, SERVER):
        with refused(NotNow, "ALREADY_STARTED"):
            game.do(actor, kick("red"))


def test_removing_the_host_cancels_the_game():
    kicked, finished = Given(3, "red").do(SERVER, kick(HOST))

    assert (kicked, finished.result.reason) == (pb.PlayerKicked(player_id=HOST), "cancelled")


def test_a_forfeited_seat_loses_and_is_not_shown_as_resigned():
    game = Given(2, "red", "blue")

    events = game.do(SERVER, pb.ForfeitSeat(seat=1, note="Abuse"))

    assert events[0] == pb.SeatForfeited(seat=1, note="Abuse")
    assert (events[-1].result.reason, events[-1].result.winners) == ("forfeited", [0])
    assert [(s.forfeited, s.resigned) for s in game.shown().seats] == [
        (False, False),
        (True, False),
    ]


def test_the_others_play_on_with_the_deadline_that_they_had():
    game = Given(3, "red", "blue", "green", move_timeout_millis=60 * SECOND)
    deadline, idle = game.table.deadline, (game.table.waiting_for + 1) % 3
    player = game.table.seating.seats[idle].player_id

    game.do(SERVER, pb.ForfeitSeat(player_id=player), NOON + 30 * SECOND)

    assert (game.table.deadline, idle in game.table.in_play) == (deadline, False)
    with refused(NotNow, "FORFEITED"):
        game.do(player, pb.Resign())
    with refused(NotNow, "SEAT_OUT_OF_PLAY"):
        game.do(SERVER, pb.ForfeitSeat(seat=idle))


def test_only_the_server_forfeits_a_seat_that_is_in_a_running_game():
    with refused(NotNow, "NOT_STARTED"):
        Given(2, "red").do(SERVER, pb.ForfeitSeat(seat=0))
    game = Given(2, HOST, "blue")
    with refused(Forbidden, "NOT_ADMIN"):
        game.do(HOST, pb.ForfeitSeat(seat=1))
    with refused(Invalid, "NO_SUCH_SEAT"):
        game.do(SERVER, pb.ForfeitSeat(seat=2))
    with refused(NotNow, "NOT_AT_TABLE"):
        game.do(SERVER, pb.ForfeitSeat(player_id="green"))
