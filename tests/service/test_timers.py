"""Timeouts, expiry and voiding."""

from random import Random

from google.protobuf.duration_pb2 import Duration

from rapsheet.domain.messages import pack
from rapsheet.games.chase.v1.chase_pb2 import DeclinePub
from rapsheet.v1.envelope_pb2 import Envelope
from rapsheet.v1.table_pb2 import SeatResigned
from tests.service.forging import forge
from tests.support.api import next_move, play, refused
from tests.support.positions import reach
from tests.support.site import Site, as_admin
from tests.support.waiting import eventually


def kinds(events):
    return [event.payload.type_url.rpartition(".")[2] for event in events]


def next_events(api, game):
    watch = api.WatchGame(game_id=game.id, after_version=game.version)
    return next(message.events for message in watch if message.events)


def until_the_end(api, game_id):
    return list(api.WatchGame(game_id=game_id))[-1].game


def test_a_silent_seat_gets_default_moves_and_resigns_at_the_third_timeout(pair):
    host = pair.a.guest()
    timeout = Duration(nanos=200_000_000)
    game_id = host.CreateGame(game_type="duel", seat_count=2, move_timeout=timeout).game.id
    host.JoinGame(game_id=game_id)
    host.AddBot(game_id=game_id, bot="random")

    result = until_the_end(pair.b, game_id).result

    events = pair.a.events(game_id)
    timeouts = [i for i, kind in enumerate(kinds(events)) if kind == "TurnTimedOut"]
    assert (list(result.winners), result.reason) == ([1], "resigned")
    assert [kinds(events)[i + 1] == "SeatResigned" for i in timeouts] == [False, False, True]
    for i in timeouts:
        assert events[i].time.ToMilliseconds() - events[i - 1].time.ToMilliseconds() >= 200
        assert Envelope.FromString(events[i].public_bytes).actor == ""


def test_an_unanswered_pub_prompt_times_out_as_a_pass(start_server, connect):
    api = connect(server := start_server())
    terms = {"seat_count": 4, "move_timeout": Duration(seconds=600)}
    game, _ = reach(api, "chase", lambda move: move == DeclinePub(), "strong", **terms)

    server.clock.advance(600)

    assert kinds(next_events(api, game))[:2] == ["TurnTimedOut", "PubDeclined"]


def test_an_outage_restarts_the_clock_that_it_outlasted(start_server, connect):
    api = connect(server := start_server())
    game_id, players = api.start_game(move_timeout=Duration(seconds=600))
    (answer,) = play(game_id, players, Random(1), moves=1)
    restarted = server.clock.now() + 700_000

    server.stay_down_for(700)

    eventually(lambda: api.game(game_id).deadline.ToMilliseconds() >= restarted + 600_000)
    server.clock.advance(600)
    timed_out, *_ = next_events(api, answer.game)
    assert kinds([timed_out]) == ["TurnTimedOut"]
    assert timed_out.time.ToMilliseconds() >= restarted + 600_000


def test_a_bot_moves_on_another_replica_if_its_own_has_died(start_redis, start_process, connect):
    redis = start_redis()
    first = start_process("--redis", redis.url, "--bot-delay", "0.5")
    second = connect(start_process("--redis", redis.url))
    host = connect(first).guest()
    game_id = host.CreateGame(game_type="duel", seat_count=2).game.id
    for _ in range(2):
        host.AddBot(game_id=game_id, bot="random")
    first.kill()

    assert until_the_end(second, game_id).result.reason in ("points", "wanted_level", "draw")


def test_idle_games_expire_and_a_broken_one_blocks_no_other(stack):
    site = Site(stack, "--idle-expiry", "600", partitions=1)
    host = site.api.guest()
    broken, waiting = (host.CreateGame(game_type="duel", seat_count=2).game.id for _ in range(2))
    running, _ = site.api.start_game()
    site.server.stop()
    forge(site.redis, broken, 2, pack(SeatResigned(seat=9)))
    site.server.start()

    site.clock.advance(601)

    assert {until_the_end(site.api, each).result.reason for each in (waiting, running)} == {
        "expired"
    }
    (due,) = site.redis.client.keys("*:due")
    assert site.redis.client.zrange(due, 0, -1) == [broken.encode()]
    eventually(lambda: site.clock.advance(1) or site.logged('"retry_in_millis": 6000'))


def test_an_admin_voids_a_game_without_seeing_its_secrets(pair):
    admin = as_admin(pair.b)
    game_id, players = pair.a.start_game(private=True)
    player, move = next_move(game_id, players)
    assert not admin.events(game_id)[0].hidden_parts[0].data

    result = admin.VoidGame(game_id=game_id, note="a test").game.result

    assert (list(result.winners), result.reason) == ([], "voided")
    assert "a test" in result.description
    with refused("FAILED_PRECONDITION", "GAME_OVER"):
        player.SubmitMove(**move)
    with refused("PERMISSION_DENIED", "NOT_A_PLAYER"):
        admin.CreateGame(game_type="duel", seat_count=2)


def test_a_deadline_that_passed_while_redis_was_full_starts_afresh(stack):
    site = Site(stack, partitions=1)
    game_id, _ = site.api.start_game(move_timeout=Duration(seconds=600))
    game = site.api.game(game_id)

    with site.redis.full():
        site.server.lose_time(700)
        freed = site.clock.now()

    eventually(lambda: site.api.game(game_id).deadline.ToMilliseconds() >= freed + 600_000)
    site.clock.advance(600)
    assert next_events(site.api, game)[0].time.ToMilliseconds() >= freed + 600_000
