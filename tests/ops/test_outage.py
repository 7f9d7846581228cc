"""Redis goes away and comes back, and a server is told to stop."""

import signal
from contextlib import contextmanager
from itertools import islice, takewhile

import pytest

from tests.support.api import ENDPOINTS, Api, next_move, refused
from tests.support.observing import chain, health, http_get, log_lines, metric, patiently, watched
from tests.support.redis import RedisServer
from tests.support.servers import ServerProcess
from tests.support.site import Site
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

WATCHERS = 2000


@pytest.fixture(scope="module")
def redis():
    with RedisServer() as redis:
        yield redis


@pytest.fixture(scope="module")
def server(redis):
    with ServerProcess("--redis", redis.url, "--max-player-streams", WATCHERS) as server:
        yield server


@contextmanager
def dead(redis):
    redis.kill()
    try:
        yield
    finally:
        redis.start()


@pytest.mark.parametrize("outage", [dead, RedisServer.frozen])
def test_without_redis_a_server_is_alive_but_not_ready_and_resumes_by_itself(stack, outage):
    site = Site(stack, "--redis-timeout", "5", kind=ServerProcess)
    redis, server, api = site.redis, site.server, site.api
    game_id, players = api.start_game()
    player, move = next_move(game_id, players)
    watch = api.WatchGame(game_id=game_id)
    seen = watched(watch, move["expected_version"])

    with outage(redis):
        eventually(lambda: health(api) == "NOT_SERVING")
        assert health(api, "rapsheet.v1.GameService") == "NOT_SERVING"
        assert health(api, "liveness") == "SERVING"
        assert [http_get(server, path)[0] for path in ("/readyz", "/livez")] == [503, 200]
        assert metric(server, "rapsheet_redis_up") == 0
        with refused("UNAVAILABLE", "STORE_UNAVAILABLE"):
            player.SubmitMove(**move)

    eventually(lambda: health(api) == "SERVING")
    assert http_get(server, "/readyz")[0] == 200
    answer = patiently(lambda: player.SubmitMove(**move))
    assert answer.events[0].version == move["expected_version"] + 1
    assert chain(seen + watched(watch, answer.game.version)) == chain(api.events(game_id))


def test_a_policy_that_can_evict_games_stops_a_server_until_it_is_undone(stack):
    site = Site(stack)

    site.redis.client.config_set("maxmemory-policy", "allkeys-lru")
    eventually(lambda: health(site.api) == "NOT_SERVING")
    assert site.logged("maxmemory-policy noeviction")

    site.redis.client.config_set("maxmemory-policy", "volatile-lru")
    eventually(lambda: health(site.api) == "SERVING")


def test_with_durability_unchecked_such_a_policy_raises_an_alarm_until_it_is_undone(stack):
    site = Site(stack, "--durability", "unchecked", kind=ServerProcess)

    site.redis.client.config_set("maxmemory-policy", "allkeys-lru")
    eventually(lambda: metric(site.server, "rapsheet_redis_evicting") == 1)

    site.redis.client.config_set("maxmemory-policy", "volatile-lru")
    eventually(lambda: metric(site.server, "rapsheet_redis_evicting") == 0)
    assert [line["level"] for line in site.logged("allkeys-lru")] == ["error"]


def test_every_script_names_a_key_as_some_hosted_services_demand(redis, server):
    with redis.client.monitor() as monitor:
        commands = (each["command"] for each in islice(monitor.listen(), 100_000))
        scripts = []
        for _ in range(2):  # the probe comes between one INFO and the next
            scripts += takewhile(lambda command: command != "INFO memory", commands)

    key_counts = [each.split()[2] for each in scripts if each.startswith("EVALSHA")]
    assert key_counts
    assert "0" not in key_counts
    assert all(" rapsheet:" in each for each in scripts if each.startswith("EVAL "))


def test_both_probes_fail_from_the_start_if_the_first_check_does(
    start_redis, start_process, connect
):
    redis = start_redis()
    start_process("--redis", redis.url).stop()
    # Start-up can read the keys, but nothing may write to a feed, which is what the probe names.
    rights = "on", ">pw", "+@all", "%R~*", "~*:due"
    redis.client.execute_command("ACL", "SETUSER", "games", *rights, "~rapsheet:meta")
    server = start_process("--redis", redis.url.replace("//", "//games:pw@"))

    assert (health(connect(server)), http_get(server, "/readyz")[0]) == ("NOT_SERVING", 503)


def test_thousands_of_watchers_share_one_connection_to_redis(redis, server, api):
    games = [api.start_game() for _ in range(4)]
    starts = [
        {"game_id": game_id, "after_version": api.game(game_id).version} for game_id, _ in games
    ]
    watches = [api.WatchGame(**start) for start in starts for _ in range(WATCHERS // len(games))]
    for watch in watches:
        next(watch)
    assert metric(server, "rapsheet_watchers") == WATCHERS

    ends = {game_id: players[0].Resign(game_id=game_id) for game_id, players in games}

    assert redis.client.info("clients")["connected_clients"] == 3  # with the hints' and this test's
    for watch in watches:
        message = next(each for each in watch if each.events)
        assert chain(message.events) == chain(ends[message.game.id].events)


def test_a_deadline_is_kept_and_sigterm_ends_streams_and_finishes_writes(
    start_redis, start_process
):
    redis = start_redis()
    server = start_process("--redis", redis.url, "--redis-timeout", 100, "--shutdown-grace", 100)
    with Api(server.address) as api:
        game_id, players = api.start_game()
        player, move = next_move(game_id, players)
        watch = api.WatchGame(game_id=game_id)
        watched(watch, move["expected_version"])
        with redis.frozen():
            with refused("UNAVAILABLE", "TIMED_OUT"):
                api.GetGame(game_id=game_id, timeout=5)
            moves = player.channel.unary_unary("/rapsheet.v1.GameService/SubmitMove")
            write = moves.future(
                ENDPOINTS["SubmitMove"].request_type(**move).SerializeToString(),
                metadata=[("authorization", f"Bearer {player.token}")],
            )
            assert health(api) == "SERVING"  # on the same connection, so the write has arrived

            server.process.send_signal(signal.SIGTERM)

            with refused("UNAVAILABLE", "SHUTTING_DOWN"):
                watched(watch)
            with refused("UNAVAILABLE", "SHUTTING_DOWN"):
                api.GetGame(game_id=game_id)
            assert (health(api), http_get(server, "/readyz")[0]) == ("NOT_SERVING", 503)
        answer = ENDPOINTS["SubmitMove"].response_type.FromString(write.result())

    assert server.process.wait() == 0
    assert redis.client.xlen(*redis.client.keys(f"*}}:game:{game_id}")) == answer.game.version
    assert not log_lines(server, '"level": "error"')
