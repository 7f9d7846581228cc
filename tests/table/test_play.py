"""From the start to the result: turns, resigning, timeouts, and who sees what."""

import pytest
from msgspec.structs import astuple

from rapsheet.domain.catalog import Catalog
from rapsheet.domain.refusal import Forbidden, NotNow, RuleError, Unreadable
from rapsheet.domain.rules import SPECTATOR
from rapsheet.domain.table.evolve import replay
from rapsheet.domain.table.show.games import show_event, show_game
from rapsheet.domain.table.state import SERVER
from rapsheet.v1 import table_pb2 as pb
from tests.kit.pig import pb as pig
from tests.table.given import GAME_ID, HOST, NOON, PIG, SEED, Given, refused

MINUTE = 60_000


def time_out(game):
    return game.do(SERVER, pb.TimeOut(), game.table.deadline)


def pass_turn(game):
    """The seat on turn plays until it is another's."""
    occupant = game.table.on_turn
    while game.table.on_turn == occupant:
        game.do(occupant.player_id, game.table.position().moves[0])


@pytest.mark.parametrize(
    ("actor", "command", "kind", "reason"),
    [
        ("blue", pig.Roll(), NotNow, "NOT_YOUR_TURN"),
        (SERVER, pig.Roll(), NotNow, "NOT_YOUR_TURN"),
        (HOST, pig.Roll(), Forbidden, "NOT_SEATED"),
        ("red", pig.Hold(), RuleError, "ILLEGAL_MOVE"),
        ("green", pb.Join(), NotNow, "TABLE_FULL"),
        (HOST, pb.AddBot(bot="random"), NotNow, "TABLE_FULL"),
        ("red", pb.Leave(), NotNow, "ALREADY_STARTED"),
        (HOST, pb.Start(), NotNow, "ALREADY_STARTED"),
        (HOST, pb.Cancel(), NotNow, "ALREADY_STARTED"),
        (HOST, pb.Resign(), Forbidden, "NOT_SEATED"),
        ("blue", pb.TimeOut(), Forbidden, "NOT_ADMIN"),
        (HOST, pb.Expire(), Forbidden, "NOT_ADMIN"),
        (HOST, pb.Void(), Forbidden, "NOT_ADMIN"),
        (SERVER, pb.TimeOut(), NotNow, "NOT_DUE"),
    ],
)
def test_what_a_running_table_refuses(actor, command, kind, reason):
    with refused(kind, reason):
        Given(2, "red", "blue").do(actor, command)


@pytest.mark.parametrize(
    ("actor", "command"),
    [
        ("red", pig.Roll()),
        ("red", pb.Resign()),
        ("red", pb.Leave()),
        ("green", pb.Join()),
        (HOST, pb.AddBot(bot="random")),
        (HOST, pb.Start()),
        (HOST, pb.Cancel()),
        (SERVER, pb.Expire()),
        (SERVER, pb.Void()),
    ],
)
def test_a_finished_table_refuses_everything(actor, command):
    game = Given(2, "red", "blue")
    game.do("blue", pb.Resign())

    with refused(NotNow, "GAME_OVER"):
        game.do(actor, command)


def test_the_last_seat_left_wins_also_if_the_other_resigns_out_of_turn():
    *events, finished = Given(2, "red", "blue").do("blue", pb.Resign())

    assert events == [pb.SeatResigned(seat=1), pig.SeatWithdrew(seat=1)]
    assert (finished.result.reason, finished.result.winners) == ("resigned", [0])


def test_the_others_play_on_after_a_resignation():
    game = Given(3, "red", "blue", "green")

    game.do("red", pb.Resign())

    assert game.table.waiting_for == 1
    for command in (pig.Roll(), pb.Resign()):
        with refused(NotNow, "RESIGNED"):
            game.do("red", command)


def test_a_timeout_makes_the_default_move_and_not_a_moment_early():
    game = Given(2, "red", "blue", move_timeout_millis=MINUTE)
    assert game.table.deadline == NOON + MINUTE
    with refused(NotNow, "NOT_DUE"):
        game.do(SERVER, pb.TimeOut(), NOON + MINUTE - 1)

    timed_out, rolled, *_ = time_out(game)

    assert (timed_out, type(rolled)) == (pb.TurnTimedOut(seat=0), pig.DieRolled)
    assert game.table.deadline == NOON + 2 * MINUTE


def time_red_out(game, times):
    for _ in range(times):
        if game.table.waiting_for == 1:
            pass_turn(game)
        events = time_out(game)
    return events


def test_three_timeouts_in_a_row_resign_a_seat_whatever_the_others_do_between():
    game = Given(2, "red", "blue", move_timeout_millis=MINUTE)

    assert time_red_out(game, 3)[:2] == [pb.TurnTimedOut(seat=0), pb.SeatResigned(seat=0)]
    assert game.table.seating.result.winners == [1]


def test_a_move_of_ones_own_forgives_the_timeouts():
    game = Given(2, "red", "blue", move_timeout_millis=MINUTE)
    time_red_out(game, 2)
    if game.table.waiting_for == 1:
        pass_turn(game)

    game.do("red", pig.Roll())
    time_red_out(game, 2)

    assert not game.table.finished


def test_the_server_moves_for_a_bot_which_has_no_deadline():
    game = Given(2, move_timeout_millis=MINUTE)
    game.do(HOST, pb.AddBot(bot="random"))
    game.do("red", pb.Join())

    assert game.table.deadline is None
    assert game.do(SERVER, pig.Roll())[0].seat == 0


@pytest.mark.parametrize("players", [["red"], ["red", "blue"]])
@pytest.mark.parametrize(("command", "reason"), [(pb.Expire(), "expired"), (pb.Void(), "voided")])
def test_the_server_ends_a_game_with_no_winner(players, command, reason):
    (finished,) = Given(2, *players).do(SERVER, command)

    assert (finished.result.reason, finished.result.winners) == (reason, [])


def test_time_never_runs_backwards():
    game = Given(2, "red", "blue")

    game.do("red", pig.Roll(), NOON - MINUTE)

    assert game.table.time == NOON


def test_only_the_seat_on_turn_is_shown_moves_and_each_only_its_own_secret():
    table = Given(2, "red", "blue").table

    def seen_by(player):
        game = show_game(table, player, table.sight_of(player), {})
        hands = pig.View.FromString(game.view.value).hands
        return len(game.legal_moves), [hand.HasField("poke") for hand in hands]

    assert seen_by("red") == (1, [True, False])
    assert seen_by("blue") == (0, [False, True])
    assert seen_by(HOST) == (0, [False, False])


def test_the_seed_shows_only_once_the_game_is_over():
    game = Given(2, "red", "blue")

    def shown(sight):
        return b"".join(show_event(e, PIG.rules, sight).SerializeToString() for e in game.entries)

    assert SEED not in shown(SPECTATOR) + shown(game.table.sight_of("red"))
    game.do("red", pb.Resign())
    assert SEED in shown(game.table.sight_of(""))


def test_a_log_replays_to_the_same_table_but_not_without_its_rules():
    game = Given(2, "red", "blue")
    pass_turn(game)
    records = [entry.record for entry in game.entries]

    *_, (_, table) = replay(Catalog([PIG.rules]), GAME_ID, records)

    assert astuple(table)[1:] == astuple(game.table)[1:]
    with refused(Unreadable, "UNREADABLE_GAME"):
        list(replay(Catalog([]), GAME_ID, records))
