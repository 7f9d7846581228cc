"""Clocks on real servers: expiry, the server's time, and outages."""

import time

import pytest

from rapsheet.v1.game_pb2 import ON_EXPIRY_BOT, ON_EXPIRY_DEFAULT_MOVES
from tests.support.api import next_move, refused, unpacked
from tests.support.observing import patiently
from tests.support.site import KEYS, as_admin
from tests.support.waiting import eventually
from tests.table.given import clock
from tests.table.served import kinds, until_the_end, verdict

OUTAGE_SECONDS = 100


def test_the_server_tells_its_time(club):
    first = club.a.GetServerInfo().time.ToMilliseconds()
    created = club.a.guest().CreateGame(game_type="duel", seat_count=2).events[0].time

    assert first <= created.ToMilliseconds() <= club.a.GetServerInfo().time.ToMilliseconds()


def test_the_terms_are_echoed_and_part_of_the_command(club):
    host = club.a.guest()
    request = {"game_type": "duel", "seat_count": 2, "command_id": "once", "clock": clock(bank=60)}

    answer = host.CreateGame(**request)

    assert (answer.game.clock.bank.seconds, answer.game.allow_takebacks) == (60, False)
    assert host.through(club.b).CreateGame(**request).game == answer.game
    for change in ({"clock": clock(bank=61)}, {"allow_takebacks": True}, {"allow_autopilot": True}):
        with refused("ALREADY_EXISTS", "COMMAND_ID_REUSED"):
            host.CreateGame(**request | change)
    with refused("INVALID_ARGUMENT", "BAD_CLOCK"):
        host.CreateGame(game_type="duel", seat_count=2, clock={})


def test_a_silent_seat_of_an_arranged_game_forfeits_and_that_counts_as_a_loss(club):
    players = [club.a.guest() for _ in range(2)]
    seats = [{"player_id": each.player_id} for each in players]
    terms = {"game_type": "duel", "clock": clock(per_turn=0.1, bank=0.2), "start": True}
    game_id = as_admin(club.a).ArrangeGame(seats=seats, **terms).game.id

    game = until_the_end(club.b, game_id)

    (loser,) = [seat.seat for seat in game.seats if seat.timed_out]
    assert (game.result.reason, game.result.winners) == ("timed_out", [1 - loser])
    assert verdict(club.b, game_id) == "holds"
    eventually(lambda: players[loser].GetPlayerStats().games_lost == 1)


def test_bots_finish_a_game_whose_players_are_gone(club):
    game_id, _ = club.a.start_game("gavel", clock=clock(0.1, on_expiry=ON_EXPIRY_BOT, bot="Random"))

    game = until_the_end(club.b, game_id)

    assert (game.result.reason, game.casual) == ("points", True)
    assert [seat.autopilot for seat in game.seats] == ["random"] * 2
    assert verdict(club.b, game_id) == "holds"


def test_missed_turns_are_played_by_default_and_forfeit_nothing(club):
    game_id, _ = club.a.start_game(clock=clock(0.1, on_expiry=ON_EXPIRY_DEFAULT_MOVES))

    eventually(lambda: min(seat.timeouts for seat in club.b.game(game_id).seats) > 3)

    assert not club.admin.VoidGame(game_id=game_id).game.casual
    assert "SeatResigned" not in kinds(club.b.events(game_id))
    assert verdict(club.b, game_id) == "holds"


def given_back(api, game_id):
    events = api.events(game_id)
    return sum(
        unpacked(event.payload).millis
        for event, kind in zip(events, kinds(events), strict=True)
        if kind == "TimeGivenBack"
    )


@pytest.mark.parametrize("bank", [60, 600], ids=["deadline inside", "deadline later"])
def test_the_time_in_which_no_server_ran_is_given_back(start_server, connect, bank):
    server = start_server(*KEYS)
    api = connect(server)
    seats = [{"player_id": api.guest().player_id} for _ in range(2)]
    terms = {"game_type": "duel", "seats": seats, "start": True, "clock": clock(bank=bank)}
    game = as_admin(api).ArrangeGame(**terms).game

    server.stay_down_for(OUTAGE_SECONDS)

    eventually(lambda: given_back(api, game.id) >= OUTAGE_SECONDS * 1000)
    assert kinds(api.events(game.id))[game.version] == "TimeGivenBack"
    after = api.GetGame(game_id=game.id, at_version=game.version + 1).game
    moved = after.deadline.ToMilliseconds() - game.deadline.ToMilliseconds()
    assert moved >= OUTAGE_SECONDS * 1000


def test_a_move_that_waited_through_an_outage_of_redis_holds_and_is_not_charged(
    start_redis, start_server, connect
):
    redis = start_redis()
    api = connect(start_server("--redis", redis.url))
    game_id, players = api.start_game(clock=clock(bank=600))
    player, move = next_move(game_id, players)
    with redis.frozen():
        time.sleep(3)  # Redis measures this outage by its own clock

    answer = patiently(lambda: player.SubmitMove(**move))

    lost, events = given_back(api, game_id), api.events(game_id)
    started = events[move["expected_version"] - 1].time.ToMilliseconds()
    charged = 600_000 - answer.game.seats[answer.game.your_seat].time_left.ToMilliseconds()
    assert lost >= 3000
    assert charged == answer.events[0].time.ToMilliseconds() - started - lost


def test_only_a_partition_with_an_unfinished_game_is_marked_as_up(
    start_redis, start_server, connect
):
    redis = start_redis()
    api = connect(start_server("--redis", redis.url))

    assert not redis.client.keys("*:uptime")
    api.start_game()
    assert len(redis.client.keys("*:uptime")) == 1


def test_a_restarted_move_timeout_outlasts_an_autopilot_of_the_other_seat(start_server, connect):
    server = start_server()
    api = connect(server)
    game_id, players = api.start_game(move_timeout={"seconds": 60}, allow_autopilot=True)
    game = api.game(game_id)
    server.stay_down_for(OUTAGE_SECONDS)
    restarted = eventually(lambda: (new := api.game(game_id)).deadline != game.deadline and new)

    answer = players[1 - game.waiting_for[0]].SetAutopilot(game_id=game_id, bot="random")

    assert (answer.game.version, answer.game.deadline) == (game.version + 1, restarted.deadline)


@pytest.mark.parametrize("terms", [{"clock": clock(5, 600, 2)}, {"move_timeout": {"seconds": 600}}])
def test_the_feed_has_each_commits_own_deadline(club, terms):
    feed = club.admin.WatchFeed(from_now=True, summaries_only=True)
    next(feed)
    game_id, players = club.a.start_game(allow_takebacks=True, **terms)
    for _ in range(5):
        player, move = next_move(game_id, players)
        player.SubmitMove(**move)
    player.RequestTakeback(game_id=game_id)
    last = club.admin.VoidGame(game_id=game_id).game.version

    for commit in (each for message in feed for each in message.commits if each.game_id == game_id):
        game = club.a.GetGame(game_id=game_id, at_version=commit.version).game
        assert (commit.summary.deadline, commit.summary.clock) == (game.deadline, game.clock)
        if commit.version == last:
            break
