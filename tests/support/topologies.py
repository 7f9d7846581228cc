"""A real Redis Cluster, and a real primary and its replicas under three Sentinels."""

import re
from contextlib import ExitStack, contextmanager

from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from tests.support.redis import RedisServer, free_port
from tests.support.waiting import eventually


class Cluster:
    def __init__(self, nodes):
        self.nodes = nodes
        self.hosts = ",".join(f"127.0.0.1:{node.port}" for node in nodes)

    def owner(self, key):
        slot = key_slot(key.encode())
        ranges = self.nodes[0].client.execute_command("CLUSTER", "SLOTS")
        port = next(primary[1] for first, last, primary, *_ in ranges if first <= slot <= last)
        return next(node for node in self.nodes if node.port == port)

    @contextmanager
    def migrating(self, key):
        """Moves the key's slot as a resharding does. Inside, that key alone has moved."""
        slot, source = key_slot(key.encode()), self.owner(key)
        target = next(node for node in self.nodes if node is not source)

        def move(*keys):
            source.client.migrate("127.0.0.1", target.port, keys, 0, 60_000)

        _cluster(target, "SETSLOT", slot, "IMPORTING", _cluster(source, "MYID"))
        _cluster(source, "SETSLOT", slot, "MIGRATING", _cluster(target, "MYID"))
        move(key)
        try:
            yield
        finally:
            while keys := _cluster(source, "GETKEYSINSLOT", slot, 100):
                move(*keys)
            for node in (target, *self.nodes):
                _cluster(node, "SETSLOT", slot, "NODE", _cluster(target, "MYID"))

    def add_replica(self, stack, primary, *options, **named):
        replica = _join(stack, self.nodes, *options, **named)
        name = _cluster(replica, "MYID")
        # It stands in no election unless it has learnt which slots its primary has.
        eventually(lambda: b"cluster_slots_ok:16384" in _cluster(replica, "INFO"))
        _cluster(replica, "REPLICATE", _cluster(primary, "MYID"))
        eventually(lambda: replica.client.info("replication").get("master_link_status") == "up")
        for node in (*self.nodes, replica):
            # Only nodes that have heard of its role will vote for it.
            eventually(
                lambda node=node: re.search(name + rb" \S+ \S*slave", _cluster(node, "NODES"))
            )
        return replica


@contextmanager
def redis_cluster(*options, **named):
    """Three primaries with a third of the slots each. The arguments are those of each node."""
    with ExitStack() as stack:
        nodes = []
        for share in range(3):
            node = _join(stack, nodes, *options, **named)
            first, end = (REDIS_CLUSTER_HASH_SLOTS * n // 3 for n in (share, share + 1))
            _cluster(node, "ADDSLOTSRANGE", first, end - 1)
            nodes.append(node)
        for node in nodes:
            eventually(lambda node=node: b"cluster_state:ok" in _cluster(node, "INFO"))
        yield Cluster(nodes)


def _join(stack, others, *options, **named):
    bus_port = free_port()
    node = stack.enter_context(
        RedisServer("--cluster-enabled", "yes", "--cluster-port", bus_port, *options, **named)
    )
    # A node that starts with an epoch of its own has no collision to settle.
    _cluster(node, "SET-CONFIG-EPOCH", len(others) + 1)
    for other in others:
        _cluster(other, "MEET", "127.0.0.1", node.port, bus_port)
    return node


def _cluster(node, *words):
    return node.client.execute_command("CLUSTER", *words)


class Sentinels:
    NAME = "games"

    def __init__(self, stack, password, sentinel_password, tls=None, replicas=1):
        self.primary, *self.replicas = (
            stack.enter_context(RedisServer(password=password, tls=tls))
            for _ in range(1 + replicas)
        )
        self.replica = self.replicas[0]
        for replica in self.replicas:
            replica.follow(self.primary.port)
        config = f"""
            sentinel monitor {self.NAME} 127.0.0.1 {self.primary.port} 2
            sentinel auth-pass {self.NAME} {password}
            sentinel down-after-milliseconds {self.NAME} 1000
            sentinel failover-timeout {self.NAME} 3000
        """
        self.sentinels = [
            stack.enter_context(
                RedisServer("--sentinel", config=config, password=sentinel_password, tls=tls)
            )
            for _ in range(3)
        ]
        for sentinel in self.sentinels:  # by default they look every 10 s, and confer every 2 s
            periods = "INFO-PERIOD", 500, "PUBLISH-PERIOD", 500
            sentinel.client.execute_command("SENTINEL", "DEBUG", *periods)
        for sentinel in self.sentinels:
            eventually(lambda sentinel=sentinel: self._knows_everyone(sentinel))
        hosts = ",".join(f"127.0.0.1:{sentinel.port}" for sentinel in self.sentinels)
        scheme, trust = ("rediss", f"&ssl_ca_certs={tls[0]}") if tls else ("redis", "")
        query = f"sentinel_password={sentinel_password}{trust}"
        self.url = f"{scheme}+sentinel://:{password}@{hosts}/{self.NAME}?{query}"

    def _knows_everyone(self, sentinel):
        state = sentinel.client.info("sentinel")["master0"]
        return (state["slaves"], state["sentinels"]) == (len(self.replicas), 3)
