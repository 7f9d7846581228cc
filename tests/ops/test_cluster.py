"""Two replicas on a real Redis Cluster of three nodes."""

import json
from collections import Counter
from contextlib import ExitStack

import pytest

from rapsheet.domain.messages import pack
from rapsheet.games.chase.v1.chase_pb2 import Options
from rapsheet.service.core.errors import StartupError
from rapsheet.service.redis.keyspace import Keyspace
from tests.ops.embedded import embedded_replica
from tests.ops.scenes import Match, check_timed_out, silent_player_against_bot
from tests.support.api import Api, next_move, refused
from tests.support.certificates import write_certificate
from tests.support.commands import rapsheet
from tests.support.observing import metric
from tests.support.servers import ServerProcess
from tests.support.topologies import redis_cluster

pytestmark = pytest.mark.slow

KEYS = Keyspace("rapsheet", 16)


@pytest.fixture(scope="module")
def cluster():
    with redis_cluster() as cluster:
        yield cluster


@pytest.fixture(scope="module")
def servers(cluster):
    """One is told that this is a Cluster, and the other finds out from one node."""
    urls = f"redis+cluster://{cluster.hosts}", cluster.nodes[1].url
    with ExitStack() as stack:
        yield [stack.enter_context(ServerProcess("--redis", url)) for url in urls]


@pytest.fixture
def apis(servers, stack):
    return [stack.enter_context(Api(server.address)) for server in servers]


def test_partitions_spread_evenly_over_the_nodes(cluster):
    held = Counter(cluster.owner(KEYS.feed(partition)) for partition in KEYS.partitions)

    assert sorted(held.values()) == [5, 5, 6]


@pytest.mark.parametrize(
    ("game_type", "options"),
    [("chase", pack(Options(max_rounds=20))), ("duel", None)],
    ids=["chase", "duel"],
)
def test_a_whole_game_is_played_and_watched_through_two_replicas(apis, game_type, options):
    match = Match(apis, game_type, options=options)

    match.play()

    match.check()


def test_timers_bots_and_the_audit_reach_every_node(cluster, apis):
    games = {}
    while len(games) < len(cluster.nodes):
        game_id = silent_player_against_bot(apis[len(games) % 2])
        games[cluster.owner(KEYS.game(game_id))] = game_id

    for game_id in games.values():
        check_timed_out(apis[0], game_id)
    audit = rapsheet("audit", "--json", "--redis", cluster.nodes[0].url)
    assert audit.exit_code == 0
    stored = sum(len(node.client.keys("*}:game:*")) for node in cluster.nodes)
    assert json.loads(audit.stdout)["games"] == stored


def test_a_game_pauses_while_its_slot_moves_and_loses_nothing(cluster, servers, apis):
    match = Match(apis, "duel")
    match.play(3)
    key, (player, move) = KEYS.game(match.id), next_move(match.id, match.players)
    source = cluster.owner(key)

    with cluster.migrating(key), refused("UNAVAILABLE", "STORE_UNAVAILABLE"):
        player.SubmitMove(**move)

    assert player.SubmitMove(**move).events[0].version == move["expected_version"] + 1
    assert cluster.owner(key) is not source
    match.resign()
    match.check()
    assert [metric(server, "rapsheet_lost_history_total") for server in servers] == [0, 0]


def test_play_goes_on_when_a_replica_takes_over_a_dead_primary(stack, start_process, connect):
    impatient = "--cluster-node-timeout", 1500
    cluster = stack.enter_context(redis_cluster(*impatient))
    apis = [connect(start_process("--redis", cluster.nodes[0].url))] * 2
    match = Match(apis, "duel")
    primary = cluster.owner(KEYS.game(match.id))
    replica = cluster.add_replica(stack, primary, *impatient)
    match.play(3)
    primary.await_replicas()

    primary.kill()

    match.play(3)
    match.resign()
    assert replica.client.role()[0] == b"master"
    assert replica.client.xlen(KEYS.game(match.id)) > match.receipts[-1].version


async def test_a_cluster_may_need_a_password_and_tls(tmp_path):
    cert, key = write_certificate(tmp_path)
    with redis_cluster(password="secret", tls=(cert, key)) as cluster:
        url = f"rediss+cluster://:secret@{cluster.hosts}?ssl_ca_certs={cert}"
        async with embedded_replica(url) as replica:
            for _ in range(8):
                assert await replica.can_play()


async def test_nodes_that_announce_addresses_are_checked_against_the_seeds_name(tmp_path):
    cert, key = write_certificate(tmp_path, host="localhost")
    with redis_cluster(tls=(cert, key)) as cluster:
        url = f"rediss+cluster://{{}}:{cluster.nodes[0].port}?ssl_ca_certs={cert}"

        async with embedded_replica(url.format("localhost")) as replica:
            assert await replica.can_play()
        with pytest.raises(StartupError, match="mismatch"):
            async with embedded_replica(url.format("127.0.0.1")):
                pass
