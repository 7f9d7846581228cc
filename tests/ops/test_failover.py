"""A primary dies: under Sentinel with nothing lost, and with a replica that was behind."""

import asyncio
from random import Random

import pytest
from redis import RedisError

from rapsheet.domain.audit.verify import Receipt, Status
from rapsheet.service.core.errors import StartupError
from tests.ops.embedded import embedded_replica
from tests.ops.scenes import Match, check_timed_out, silent_player_against_bot
from tests.support.api import next_move, play, refused
from tests.support.certificates import write_certificate
from tests.support.observing import chain, health, log_lines, metric, patiently, verified, watched
from tests.support.proxy import Proxy
from tests.support.topologies import Sentinels
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow


def test_games_watchers_timers_and_read_models_outlive_a_sentinel_failover(
    stack, start_process, connect
):
    redis = Sentinels(stack, "data-secret", "sentinel-secret")
    servers = [start_process("--redis", redis.url, "--redis-timeout", 10) for _ in range(2)]
    apis = [connect(server) for server in servers]
    match = Match(apis, "duel")
    match.play(10)
    timed = silent_player_against_bot(apis[0], seconds=0.5)
    redis.primary.await_replicas()

    redis.primary.kill()

    match.play()
    match.check(after_outage=True)
    check_timed_out(apis[1], timed)
    assert redis.replica.client.role()[0] == b"master"
    for server in servers:
        assert log_lines(server, "Redis does not answer.")
        assert "-secret" not in server.log_path.read_text()


async def test_a_planned_failover_is_followed_through_sentinels_with_a_password_and_tls(
    stack, tmp_path
):
    cert, key = write_certificate(tmp_path)
    redis = Sentinels(stack, "data-secret", "sentinel-secret", tls=(cert, key))

    async with embedded_replica(redis.url) as replica:
        redis.primary.await_replicas()
        # The old primary goes on answering, so no error tells of this.
        sentinel, topology = redis.sentinels[0].client, replica.backend.database.topology
        sentinel.execute_command("SENTINEL", "SET", redis.NAME, "failover-timeout", 60_000)
        failover = "SENTINEL", "FAILOVER", redis.NAME
        eventually(lambda: sentinel.execute_command(*failover), ignoring=RedisError)
        await asyncio.to_thread(eventually, lambda: topology.primaries[0][1] == redis.replica.port)
        assert await replica.can_play()
        assert redis.replica.client.keys("*:game:*")
    for mistake, advice in [
        (redis.url.replace("sentinel-secret", "wrong"), "sentinel_password"),
        (redis.url.replace("/games", "/other"), "'other'"),
        (redis.sentinels[0].url, "That is a Sentinel"),
    ]:
        with pytest.raises(StartupError, match=advice):
            async with embedded_replica(mistake):
                pass


def test_a_server_leaves_a_demoted_primary_when_its_address_leads_to_another(
    stack, start_redis, start_process, connect
):
    old, new = start_redis(), start_redis()
    new.follow(old.port)
    endpoint = stack.enter_context(Proxy(old.port))
    api = connect(start_process("--redis", endpoint.url, "--redis-timeout", 100))
    player, move = next_move(*api.start_game())
    old.await_replicas()
    new.client.replicaof("NO", "ONE")
    old.follow(new.port)
    eventually(lambda: health(api) == "NOT_SERVING")

    endpoint.redis_port = new.port

    assert patiently(lambda: player.SubmitMove(**move)).events
    eventually(lambda: health(api) == "SERVING")


def test_history_that_a_stale_replica_lacks_is_reported_to_all_who_saw_it(
    stack, start_redis, start_process, connect
):
    primary, behind = start_redis(), start_redis()
    behind.follow(primary.port)
    endpoint = stack.enter_context(Proxy(primary.port))
    server = start_process("--redis", endpoint.url, "--wait-replicas", "0")
    api = connect(server)
    game_id, players = api.start_game()
    play(game_id, players, Random(1), moves=5)
    primary.await_replicas()
    behind.client.replicaof("NO", "ONE")
    player, move = next_move(game_id, players)
    lost = player.SubmitMove(**move).game
    next_player, next_one = next_move(game_id, players)
    watch = api.WatchGame(game_id=game_id)
    watched(watch, lost.version)
    # The promoted replica gets other events at the same versions before this server meets it.
    other = connect(start_process("--redis", behind.url))  # which adds an event itself
    again = {"command_id": "again", "expected_version": other.game(game_id).version}
    kept = player.through(other).SubmitMove(**move | again).game
    assert kept.version >= lost.version

    endpoint.redis_port = behind.port
    primary.kill()

    diverged = "FAILED_PRECONDITION", "HISTORY_DIVERGED"
    with refused(*diverged):
        watched(watch)
    with refused(*diverged):
        patiently(lambda: next_player.SubmitMove(**next_one, expected_hash=lost.head_hash))
    with refused(*diverged):
        api.GetGame(game_id=game_id, at_version=lost.version, at_hash=lost.head_hash)
    with refused(*diverged):
        next(api.WatchGame(game_id=game_id, after_version=lost.version, after_hash=lost.head_hash))
    assert api.GetGame(game_id=game_id, at_version=kept.version, at_hash=kept.head_hash)
    assert log_lines(server, "has lost events")[0]["game_id"] == game_id
    eventually(lambda: log_lines(server, "has lost commits"))
    assert metric(server, "rapsheet_lost_history_total") >= 2

    players[0].Resign(game_id=game_id)
    assert chain(watched(api.WatchGame(game_id=game_id))) == chain(other.events(game_id))
    assert api.game(game_id).casual
    assert verified(api, game_id).status is Status.HOLDS
    receipt = Receipt(lost.version, lost.head_hash)
    assert verified(api, game_id, receipts=[receipt]).status is Status.FAILS
