"""Timeouts, expiry and voiding."""

import time
from random import Random

from google.protobuf.duration_pb2 import Duration

from rapsheet.domain.messages import pack
from rapsheet.domain.rules import Position, Setup
from rapsheet.support.plugins import installed_games
from rapsheet.v1.envelope_pb2 import Envelope
from rapsheet.v1.table_pb2 import SeatResigned
from tests.service.forging import forge
from tests.support.api import next_move, play, refused, unpacked
from tests.support.commands import output_of
from tests.support.waiting import eventually


def kinds(events):
    return [event.payload.type_url.rpartition(".")[2] for event in events]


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


def test_an_unanswered_pub_prompt_times_out_as_a_pass(pair):
    """Whoever is asked stays silent, and every other decision is the strong bot's."""
    strong, random = installed_games().newest("chase").rules.bots["strong"], Random(1)
    described = pair.a.DescribeGameType(game_type="chase")
    setup = Setup(4, unpacked(described.options), unpacked(described.content))
    for _ in range(30):
        game_id, players = pair.a.start_game("chase", 4, move_timeout=Duration(seconds=6))
        while waiting := pair.a.game(game_id).waiting_for:
            game = players[waiting[0]].game(game_id)
            moves = [unpacked(legal.move) for legal in game.legal_moves]
            if "DeclinePub" in [type(move).__name__ for move in moves]:
                watch = pair.b.WatchGame(game_id=game_id, after_version=game.version)
                events = next(message.events for message in watch if message.events)
                assert kinds(events)[:2] == ["TurnTimedOut", "PubDeclined"]
                return
            move = strong(Position(setup, waiting[0], unpacked(game.view), moves), random)
            chosen = game.legal_moves[moves.index(move)].move
            players[waiting[0]].SubmitMove(
                game_id=game_id, expected_version=game.version, move=chosen
            )
    raise AssertionError("no game came to a pub prompt")


def test_an_outage_restarts_the_clock_that_it_outlasted(start_server, connect):
    server = start_server()
    api = connect(server)
    game_id, players = api.start_game(move_timeout=Duration(seconds=5))
    (answer,) = play(game_id, players, Random(1), moves=1)
    server.kill()
    time.sleep(max(0, answer.game.deadline.ToMilliseconds() / 1000 - time.time()))
    restarted = time.time_ns() // 10**6
    server.start()

    eventually(lambda: api.game(game_id).deadline.ToMilliseconds() >= restarted + 5000)
    watch = api.WatchGame(game_id=game_id, after_version=answer.game.version)
    timed_out = next(message.events[0] for message in watch if message.events)

    assert kinds([timed_out]) == ["TurnTimedOut"]
    assert timed_out.time.ToMilliseconds() >= restarted + 5000


def test_a_bot_moves_on_another_replica_if_its_own_has_died(start_redis, start_server, connect):
    redis = start_redis()
    first = start_server("--redis", redis.url, "--bot-delay", "0.5")
    second = connect(start_server("--redis", redis.url))
    host = connect(first).guest()
    game_id = host.CreateGame(game_type="duel", seat_count=2).game.id
    for _ in range(2):
        host.AddBot(game_id=game_id, bot="random")
    first.kill()

    assert until_the_end(second, game_id).result.reason in ("points", "wanted_level", "draw")


def test_idle_games_expire_and_a_broken_one_blocks_no_other(start_redis, start_server, connect):
    redis = start_redis()
    store = "--redis", redis.url, "--partitions", "1"
    # The games are set up under the default expiry, so that none can expire meanwhile.
    before = start_server(*store)
    api = connect(before)
    host = api.guest()
    broken, waiting = (host.CreateGame(game_type="duel", seat_count=2).game.id for _ in range(2))
    running, _ = api.start_game()
    before.kill()
    output_of("reindex", *store, "--idle-expiry", "1")
    forge(redis, broken, 2, pack(SeatResigned(seat=9)))

    server = start_server(*store, "--idle-expiry", "1")
    api = connect(server)

    assert [until_the_end(api, each).result.reason for each in (waiting, running)] == [
        "expired"
    ] * 2

    (due,) = redis.client.keys("*:due")
    assert redis.client.zrange(due, 0, -1) == [broken.encode()]
    eventually(lambda: '"retry_in_millis": 6000' in server.log_path.read_text())


def test_an_admin_voids_a_game_without_seeing_its_secrets(pair):
    admin = pair.b.with_token(output_of("token", "--admin", "--redis", pair.redis.url).strip())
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


def test_a_deadline_that_passed_while_redis_was_full_starts_afresh(
    start_redis, start_server, connect
):
    redis = start_redis()
    api = connect(start_server("--redis", redis.url))
    game_id, _ = api.start_game(move_timeout=Duration(seconds=5))
    redis.client.config_set("maxmemory", 1)
    game = api.game(game_id)
    time.sleep(max(0, game.deadline.ToMilliseconds() / 1000 - time.time()) + 0.5)
    freed = time.time_ns() // 10**6
    redis.client.config_set("maxmemory", 0)

    watch = api.WatchGame(game_id=game_id, after_version=game.version)
    timed_out = next(message.events[0] for message in watch if message.events)

    assert timed_out.time.ToMilliseconds() >= freed + 5000
