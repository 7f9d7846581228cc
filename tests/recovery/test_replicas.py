"""By default, an answer waits for Redis's replicas."""

import asyncio
import math
import time

import jwt
import pytest

from rapsheet.domain.refusal import Unavailable
from rapsheet.service.core.errors import StartupError
from rapsheet.service.redis import replicas as module
from rapsheet.service.redis.connect import connected
from rapsheet.service.redis.replicas import Replicas
from rapsheet.service.redis.topology import NO_OUTLOOK, Candidate, Outlook
from rapsheet.service.settings import Settings
from tests.ops.embedded import embedded_replica, refusal
from tests.support.topologies import Sentinels, redis_cluster
from tests.support.waiting import eventually

A, B = ("10.0.0.1", 6379), ("10.0.0.2", 6379)
HEALTHY = Candidate(priority=100, reachable=True, follows=True, silent_seconds=0)
DEAD = HEALTHY._replace(reachable=False)
SYNCING = {"connected_slaves": "1", "slave0": f"ip={A[0]},port={A[1]},state=wait_bgsave"}
ISSUER = {
    "issuer": "https://issuer.example",
    "issuer_audience": "games",
    "issuer_algorithm": "HS256",
    "issuer_key": "a secret that is long enough for HS256",
}


def info(*online, history="one", lag=0):
    lines = [f"ip={ip},port={port},state=online,offset=9,lag={lag}" for ip, port in online]
    numbered = {f"slave{number}": line for number, line in enumerate(lines)}
    return {"master_replid": history, "connected_slaves": str(len(online)), **numbered}


@pytest.mark.parametrize(
    ("left", "outlook", "seconds", "goes_on"),
    [
        ([A], Outlook(True, 300, {A: HEALTHY, B: DEAD}), 0.5, False),
        ([A], Outlook(True, 300, {A: HEALTHY, B: DEAD}), 2, True),
        ([A], Outlook(False, 300, {A: HEALTHY, B: DEAD}), 900, False),
        ([A], Outlook(True, 300, {A: HEALTHY, B: HEALTHY}, frozenset([B])), 2, False),
        ([A], Outlook(True, 300, {A: HEALTHY, B: HEALTHY._replace(priority=1)}), 2, False),
        ([A], Outlook(True, 300, {A: HEALTHY._replace(priority=math.inf), B: DEAD}), 2, False),
        ([], Outlook(True, 300, {A: DEAD, B: DEAD}), 299, False),
        ([], Outlook(True, 300, {A: DEAD, B: DEAD}), 301, True),
        ([], Outlook(True, 300, {}), 2, True),
        ([A], NO_OUTLOOK, 2, True),
        ([], NO_OUTLOOK, 29, False),
        ([], NO_OUTLOOK, 31, True),
    ],
)
def test_writes_go_on_without_a_replica_only_if_it_could_not_take_over(
    monkeypatch, left, outlook, seconds, goes_on
):
    replicas, began = Replicas(None), time.monotonic()
    replicas.observe(info(A, B))
    replicas.review(NO_OUTLOOK)
    monkeypatch.setattr(module, "monotonic", lambda: began + seconds)

    replicas.observe(info(*left))
    replicas.review(outlook)

    assert (not replicas.shortage) == goes_on


@pytest.mark.parametrize(("follows", "goes_on"), [(False, True), (True, False)])
def test_a_primary_without_replicas_serves_alone_only_if_it_has_had_none(follows, goes_on):
    replicas = Replicas(None)
    replicas.observe(info())

    replicas.review(Outlook(True, 300, {A: DEAD._replace(follows=follows, silent_seconds=5)}))

    assert (not replicas.shortage) == goes_on


@pytest.mark.parametrize(("second_offset", "goes_on"), [("-1", False), ("10", True)])
def test_a_restarted_primary_waits_for_its_replica_and_a_promoted_one_does_not(
    second_offset, goes_on
):
    replicas = Replicas(None)
    replicas.observe(info(A))

    replicas.observe(info(history="two") | SYNCING | {"second_repl_offset": second_offset})
    replicas.review(Outlook(True, 300, {A: HEALTHY}))

    assert (not replicas.shortage) == goes_on


@pytest.mark.parametrize("was_linked", [False, True])
def test_a_new_server_waits_for_a_syncing_replica_unless_that_is_new_too(was_linked):
    replicas = Replicas(None)
    replicas.observe(info() | SYNCING)

    replicas.review(Outlook(True, 300, {A: HEALTHY._replace(was_linked=was_linked)}))

    assert bool(replicas.shortage) == was_linked


@pytest.fixture
def pair(start_redis):
    primary, follower = start_redis(), start_redis()
    follower.follow(primary.port)
    primary.await_replicas()
    return primary, follower


async def patiently(call):
    while True:
        try:
            return await call()
        except Unavailable:
            await asyncio.sleep(0.02)


async def test_no_kind_of_write_nor_its_repeat_is_answered_before_the_replica_has_it(pair):
    primary, follower = pair
    claims = {"iss": ISSUER["issuer"], "aud": "games", "sub": "newcomer", "exp": 2**32}
    signed_in = jwt.encode(claims, ISSUER["issuer_key"])
    async with embedded_replica(primary.url, redis_timeout=0.4, **ISSUER) as replica:
        game_id, tokens = await patiently(replica.start_game)
        writes = [
            lambda: replica.call("CreatePlayer", display_name="Late"),
            lambda: replica.call("UpdatePlayer", tokens[0], display_name="Renamed"),
            lambda: replica.call("GetPlayer", signed_in),
            lambda: replica.call("Resign", tokens[0], game_id=game_id, command_id="end"),
            lambda: replica.call("Rematch", tokens[1], game_id=game_id, command_id="again"),
        ]
        for write in writes:
            with follower.frozen():
                for _ in range(2):
                    with refusal("STORE_UNAVAILABLE"):
                        await write()
            await patiently(write)


async def test_an_ending_that_a_failover_could_undo_opens_no_seed(pair):
    primary, follower = pair
    async with embedded_replica(primary.url, redis_timeout=0.4) as replica:
        game_id, tokens = await patiently(replica.start_game)
        with follower.frozen():
            with refusal("STORE_UNAVAILABLE"):
                await replica.call("Resign", tokens[0], game_id=game_id, command_id="end")
            with refusal("STORE_UNAVAILABLE"):
                await (await replica.restarted()).game(game_id)

        assert (await patiently(lambda: replica.game(game_id))).HasField("result")


async def test_a_lone_replicas_death_pauses_writes_loudly_and_reads_go_on(pair):
    primary, follower = pair
    async with embedded_replica(primary.url, redis_timeout=0.4) as replica:
        game_id, tokens = await patiently(replica.start_game)
        move, health = await replica.next_move(game_id, tokens), replica.backend.monitor
        follower.kill()
        while not (status := await health.probe()).pause:
            await asyncio.sleep(0.05)

        with refusal("STORE_UNAVAILABLE"):
            await replica.call(**move)
        assert "0 of 1 replicas" in status.pause
        assert await replica.events_after(move) == []

        follower.start("--replicaof", "127.0.0.1", primary.port)
        assert (await patiently(lambda: replica.call(**move))).events


async def test_a_restarted_primary_answers_no_write_until_its_replica_has_synced(pair):
    primary, _ = pair
    async with embedded_replica(primary.url, redis_timeout=0.4) as replica:
        await patiently(replica.guest)
        primary.kill()
        primary.start("--repl-diskless-sync-delay", 600)
        await patiently(replica.backend.monitor.probe)

        for _ in range(2):
            with refusal("STORE_UNAVAILABLE"):
                await replica.guest()

        primary.client.config_set("repl-diskless-sync-delay", 0)
        assert await patiently(replica.guest)


@pytest.mark.parametrize("kind", ["single", "cluster"])
async def test_a_new_server_waits_for_a_replica_that_syncs_again_after_a_restart(
    kind, stack, request
):
    if kind == "cluster":
        cluster = stack.enter_context(redis_cluster())
        primary, url = cluster.nodes[0], f"redis+cluster://{cluster.hosts}"
        cluster.add_replica(stack, primary)
    else:
        primary, _ = request.getfixturevalue("pair")
        url = primary.url
    primary.kill()
    primary.start("--repl-diskless-sync-delay", 600)
    eventually(lambda: "wait_bgsave" in str(primary.client.info("replication")))

    async with connected(url, Settings(redis_timeout=30), checked=False) as database:
        [node] = [each for each in database.primaries if each.replicas.connected]
        assert "0 of 1 replicas" in str(node.pause)

        primary.client.config_set("repl-diskless-sync-delay", 0)
        await asyncio.to_thread(eventually, lambda: not node.pause)


async def test_a_replica_that_syncs_and_drops_out_between_two_looks_is_waited_for(stack):
    cluster = stack.enter_context(redis_cluster())
    url, settings = f"redis+cluster://{cluster.hosts}", Settings(redis_timeout=0.4)
    async with connected(url, settings, checked=False) as database:
        primary = cluster.owner(key := database.keys.shared("written"))
        await patiently(lambda: database.call("SET", key, 1))

        follower = cluster.add_replica(stack, primary)  # which blocks the loop, so nobody looks
        primary.client.execute_command("ACL", "SETUSER", "default", "-psync", "-sync")
        primary.client.client_kill_filter(_type="slave")
        eventually(lambda: follower.client.info("replication")["master_link_status"] == "down")
        for _ in range(2):
            with refusal("STORE_UNAVAILABLE"):
                await database.call("SET", key, 2)

        primary.client.execute_command("ACL", "SETUSER", "default", "+@all")
        await patiently(lambda: database.call("SET", key, 3))
        assert database._node(("127.0.0.1", primary.port)).replicas.needed == 1


@pytest.mark.parametrize(("has_synced", "goes_on"), [({}, True), ({A: 1}, False)])
def test_a_replica_that_came_and_went_pauses_writes_only_if_it_finished_its_sync(
    has_synced, goes_on
):
    replicas, outlook = Replicas(None), Outlook(True, 300, {A: HEALTHY})
    replicas.observe(info() | {"sync_full": "0", "sync_partial_ok": "0"})
    replicas.review(Outlook(True, 300, {}))

    replicas.observe(info() | {"sync_full": "1", "sync_partial_ok": "0"})
    assert replicas.shortage
    assert replicas.to_ask(outlook) == [A]
    replicas.review(outlook, has_synced)

    assert (not replicas.shortage) == goes_on


async def test_a_replica_that_syncs_for_the_first_time_pauses_nothing(start_redis):
    primary = start_redis("--repl-diskless-sync-delay", 600)
    primary.client.config_set("repl-diskless-sync-delay", 600)
    start_redis().client.replicaof("127.0.0.1", primary.port)
    eventually(lambda: "wait_bgsave" in str(primary.client.info("replication")))

    async with embedded_replica(primary.url) as replica:
        assert await replica.guest()


async def test_a_write_does_not_wait_for_ever_on_a_node_that_is_no_primary_any_more(start_redis):
    async with embedded_replica(start_redis().url, redis_timeout=0.4) as replica:
        database = replica.backend.database
        database.admitted = database.run_ids
        dropped = database._node(("127.0.0.1", start_redis().port))

        await asyncio.wait_for(dropped.wait_out_pause(), 30)

        assert dropped.pause


async def test_one_dead_replica_of_two_stops_nothing(pair, start_redis):
    primary, follower = pair
    start_redis().follow(primary.port)
    async with embedded_replica(primary.url, redis_timeout=2) as replica:
        move = await replica.next_move(*await patiently(replica.start_game))
        follower.kill()

        assert (await patiently(lambda: replica.call(**move))).events
        assert replica.backend.database.primaries[0].replicas.needed == 1


async def test_a_redis_with_replicas_that_refuses_wait_is_named_at_the_start(start_redis):
    primary = start_redis("--rename-command", "WAIT", "")
    start_redis().follow(primary.port)
    while primary.client.info("replication")["slave0"]["state"] != "online":
        await asyncio.sleep(0.02)

    with pytest.raises(StartupError, match="--wait-replicas 0"):
        async with embedded_replica(primary.url):
            pass
    async with embedded_replica(primary.url, wait_replicas=0) as replica:
        assert await replica.can_play()


@pytest.mark.parametrize(
    ("seconds", "promoted", "goes_on"), [(5, [], False), (11, [], True), (11, [A], False)]
)
def test_a_new_primary_waits_only_briefly_for_a_survivor(monkeypatch, seconds, promoted, goes_on):
    replicas, began = Replicas(None), time.monotonic()
    outlook = Outlook(True, 300, {A: HEALTHY._replace(follows=False)}, survivors=frozenset([A]))
    replicas.observe(info() | {"second_repl_offset": "10"})
    replicas.review(outlook)
    monkeypatch.setattr(module, "monotonic", lambda: began + seconds)

    replicas.review(outlook._replace(promoted=frozenset(promoted)))

    assert (not replicas.shortage) == goes_on


def steered_sentinels(stack):
    """Two replicas, under Sentinels that begin no failover of their own."""
    redis = Sentinels(stack, "data-secret", "sentinel-secret", replicas=2)
    for each in redis.sentinels:
        each.client.sentinel_set(redis.NAME, "down-after-milliseconds", 600_000)
    return redis


@pytest.mark.slow
async def test_a_new_primary_waits_for_the_replica_that_a_second_failover_would_promote(stack):
    redis = steered_sentinels(stack)
    new, survivor = redis.replicas
    survivor.client.config_set("replica-priority", 200)
    leader = redis.sentinels[0].client
    eventually(lambda: 200 in [e["slave-priority"] for e in leader.sentinel_slaves(redis.NAME)])
    # No Sentinel can tell the survivor whom to follow.
    survivor.client.execute_command("ACL", "SETUSER", "default", "-slaveof", "-replicaof")
    leader.execute_command("SENTINEL", "FAILOVER", redis.NAME)
    for each in redis.sentinels:
        eventually(lambda each=each: each.client.sentinel_master(redis.NAME)["port"] == new.port)
    redis.primary.kill()

    async with connected(redis.url, Settings(redis_timeout=30), checked=False) as database:
        [node] = database.primaries
        assert "0 of 1 replicas" in str(node.pause)

        survivor.client.execute_command("ACL", "SETUSER", "default", "+@all")
        survivor.follow(new.port)
        await asyncio.to_thread(eventually, lambda: not node.pause)
        await database.call("SET", database.keys.shared("written"), 1)
        assert survivor.client.exists(database.keys.shared("written"))


@pytest.mark.slow
async def test_a_replica_that_sentinel_hears_but_that_hides_its_role_may_be_promoted(stack):
    redis = steered_sentinels(stack)
    silent, dead = (("127.0.0.1", each.port) for each in redis.replicas)
    async with connected(redis.url, Settings(redis_timeout=30), checked=False) as database:
        redis.replicas[0].client.execute_command("ACL", "SETUSER", "default", "-info")
        redis.replicas[1].kill()
        topology, outlook = database.topology, None
        async with asyncio.timeout(60):
            while not outlook or outlook.promoted != {silent}:
                outlook = await topology.outlook(topology.primaries[0], [silent, dead])

        assert outlook.settled


@pytest.mark.slow
async def test_what_was_read_from_an_old_primary_is_not_confirmed_by_the_new_one(stack):
    redis = steered_sentinels(stack)
    async with connected(redis.url, Settings(redis_timeout=30), checked=False) as database:
        key, [old] = database.keys.shared("read"), database.topology.primaries
        await database.confirm(key, read_at := time.monotonic())

        redis.sentinels[0].client.execute_command("SENTINEL", "FAILOVER", redis.NAME)
        await asyncio.to_thread(eventually, lambda: database.topology.primaries != [old])

        with pytest.raises(Unavailable) as refused:
            await database.confirm(key, read_at)
        assert "just failed over" in str(refused.value.cause)
        await patiently(lambda: database.confirm(key, time.monotonic()))
