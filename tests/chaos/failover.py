"""Two servers on a Redis that fails over: under Sentinel, or as a Cluster."""

import time
from contextlib import suppress

from redis import RedisError
from redis.backoff import ConstantBackoff
from redis.retry import Retry

from tests.chaos.deployment import Deployment
from tests.support.topologies import Sentinels, redis_cluster

PASSWORD = "data-secret"
LONGEST_LAG_SECONDS = 2.5  # no replica is promoted that has been cut off for ten
# Between faults a dead primary is noticed late, or a busy machine would cause failovers of its own.
HASTY_MILLIS, PATIENT_MILLIS = 1000, 600_000


class FailingOver(Deployment):
    """A subclass says how the nodes of a shard are watched and promoted."""

    EXPECTED_ERRORS = (
        *Deployment.EXPECTED_ERRORS,
        # A read can see a write before the replicas do. It was never acknowledged.
        "Redis has lost events that it once held.",
        "Redis has lost commits that it once held.",
    )
    MAY_UNDO_WRITES = True

    def _serve(self, url, shards):
        self._shards = shards
        for node in (node for shard in shards for node in shard):
            node.client.set_retry(Retry(ConstantBackoff(0.05), 20))  # a new role closes connections
        self._set_patience(PATIENT_MILLIS)
        for _ in range(2):
            self._add_replica("--redis", url)

    def logs(self):
        nodes = [node for shard in self._shards for node in shard]
        return super().logs() | {f"redis-{node.port}": node.folder / "redis.log" for node in nodes}

    def plan_failover(self):
        old, followers = self._settled_shard()
        self.full_speed.set()
        ask_at = 0

        def taken_over():
            nonlocal ask_at
            if new := list(filter(_is_primary, followers)):  # a hasty Cluster may yet undo that
                return self._all_name(new[0])
            if time.monotonic() > ask_at and self._ask_for_failover(followers):
                ask_at = time.monotonic() + self.ASK_AGAIN_SECONDS
            return False

        self.expect("a planned failover", taken_over)
        self._set_patience(PATIENT_MILLIS)
        self._await_promotion(old, followers)

    def crash(self):
        old, followers = self._settled_shard()
        self.play(moves=len(self.tables))
        self.full_speed.set()
        self._kill_primary(old, followers)

    def drop_link_and_crash(self):
        """With two replicas, it cuts off one or both."""
        old, followers = self._settled_shard()
        for node in self._random.sample(followers, self._random.randint(1, len(followers))):
            node.client.config_set("masterauth", "wrong")
            node.client.client_kill_filter(_type="master")
        self.play(moves=4 * len(self.tables), seconds=LONGEST_LAG_SECONDS)
        self._kill_primary(old, followers)

    def lose_one_replica(self):
        """It is killed, or hangs as on a machine that has lost power."""
        primary, followers = self._settled_shard()
        node, began = self._random.choice(followers), time.monotonic()
        if self._random.random() < 0.5:
            node.kill()
            self._await_writes()
            self.pauses.append(time.monotonic() - began)
            self._restart(node, primary)
        else:
            with node.frozen():
                self._await_writes()
                self.pauses.append(time.monotonic() - began)

    def _kill_primary(self, old, followers):
        old.kill()
        self._set_patience(HASTY_MILLIS)
        for node in followers:
            node.client.config_set("masterauth", PASSWORD)
        self._await_promotion(old, followers)

    def _await_promotion(self, old, followers):
        def promoted():
            return [node for node in followers if _is_primary(node) and self._all_name(node)]

        self.expect("a promotion", promoted)
        self._set_patience(PATIENT_MILLIS)
        self.play(moves=len(self.tables))
        self._await_writes()
        self._restart(old, promoted()[0])

    def _await_writes(self):
        for replica in self.replicas:
            self.expect(
                "a write", lambda r=replica: not r.refusal("CreatePlayer", display_name="A")
            )

    def _settled_shard(self):
        """Its primary and its replicas, once each of those could be promoted."""
        shard = self._random.choice(self._shards)

        def roles():
            with suppress(RedisError):
                *followers, primary = sorted(shard, key=_is_primary)
                links = [
                    node.client.info("replication").get("master_link_status") for node in followers
                ]
                # Until then the primary has no replica, and its death is a double failure.
                online = str(primary.client.info("replication")).count("'online'") == len(followers)
                if set(links) == {"up"} and online and self._all_know(primary, followers):
                    return primary, followers
            return None

        self.expect("the shard to settle", roles)
        self._await_writes()
        return roles() or self._settled_shard()


class UnderSentinel(FailingOver):
    REPLICAS = 1
    ASK_AGAIN_SECONDS = 30

    def __init__(self, stack, random, patch):
        super().__init__(stack, random, patch)
        self._redis = Sentinels(stack, PASSWORD, "sentinel-secret", replicas=self.REPLICAS)
        self._sentinels = [each.client for each in self._redis.sentinels]
        self._serve(self._redis.url, [[self._redis.primary, *self._redis.replicas]])

    def _set_patience(self, millis):
        for sentinel in self._sentinels:
            sentinel.sentinel_set(Sentinels.NAME, "down-after-milliseconds", millis)

    def _ask_for_failover(self, followers):
        with suppress(RedisError):
            sentinel = self._random.choice(self._sentinels)
            return sentinel.execute_command("SENTINEL", "FAILOVER", Sentinels.NAME)

    def _restart(self, node, primary):
        """Sentinel would make it a replica too, but only after ten seconds."""
        if node.process.poll() is None:
            node.client.replicaof("127.0.0.1", primary.port)
        else:
            node.start("--replicaof", "127.0.0.1", primary.port)

    def _all_name(self, primary):
        states = [each.sentinel_master(Sentinels.NAME) for each in self._sentinels]
        return all((each["port"], each["flags"]) == (primary.port, "master") for each in states)

    def _all_know(self, primary, followers):
        def knows_replicas(sentinel):
            replicas = sentinel.sentinel_slaves(Sentinels.NAME)
            links = [
                (e["flags"], e.get("master-link-status"), e.get("master-port")) for e in replicas
            ]
            return links == [("slave", "ok", primary.port)] * len(followers)

        return self._all_name(primary) and all(map(knows_replicas, self._sentinels))

    FAULTS = (
        ("Sentinel, one replica: planned failover", FailingOver.plan_failover),
        ("Sentinel, one replica: crash", FailingOver.crash),
        ("Sentinel, one replica: link dropped, then crash", FailingOver.drop_link_and_crash),
    )


class UnderSentinelWithTwoReplicas(UnderSentinel):
    REPLICAS = 2
    FAULTS = (
        ("Sentinel, two replicas: planned failover", FailingOver.plan_failover),
        ("Sentinel, two replicas: crash", FailingOver.crash),
        ("Sentinel, two replicas: link dropped, then crash", FailingOver.drop_link_and_crash),
        ("Sentinel, two replicas: one dies or hangs", FailingOver.lose_one_replica),
    )


class OnCluster(FailingOver):
    ASK_AGAIN_SECONDS = 6  # a node gives up a planned failover that has won no vote in five

    def __init__(self, stack, random, patch):
        super().__init__(stack, random, patch)
        # With the hasty timeout, a replica would otherwise give up on elections after 20 seconds.
        lasting = "--cluster-replica-validity-factor", 100
        cluster = stack.enter_context(redis_cluster(*lasting, password=PASSWORD))
        shards = [
            [each, cluster.add_replica(stack, each, *lasting, password=PASSWORD)]
            for each in cluster.nodes
        ]
        self._serve(f"redis+cluster://:{PASSWORD}@{cluster.hosts}", shards)

    def _live_nodes(self):
        return [node for shard in self._shards for node in shard if node.process.poll() is None]

    def _set_patience(self, millis):
        for node in self._live_nodes():
            node.client.config_set("cluster-node-timeout", millis)

    def _ask_for_failover(self, followers):
        self._set_patience(HASTY_MILLIS)  # or no node would vote again so soon
        manner = self._random.choice([(), ("FORCE",)])  # a forced one does not wait for the primary
        with suppress(RedisError):
            return followers[0].client.execute_command("CLUSTER", "FAILOVER", *manner)

    def _restart(self, node, primary):
        if node.process.poll() is not None:
            node.start("--cluster-node-timeout", HASTY_MILLIS)
            self.expect("the old primary to follow", lambda: not _is_primary(node))
            node.client.config_set("cluster-node-timeout", PATIENT_MILLIS)

    def _slots(self):
        """Each live node's list of shards, each with its primary's port first."""
        views = [node.client.execute_command("CLUSTER", "SLOTS") for node in self._live_nodes()]
        return [[[each[1] for each in nodes] for _, _, *nodes in view] for view in views]

    def _all_name(self, primary):
        return all(primary.port in [ports[0] for ports in view] for view in self._slots())

    def _all_know(self, primary, followers):
        shard = [primary.port, *[node.port for node in followers]]
        views = [node.client.execute_command("CLUSTER", "NODES") for node in self._live_nodes()]
        return all(shard in view for view in self._slots()) and b"fail" not in b"".join(views)

    FAULTS = (
        ("Cluster: planned failover", FailingOver.plan_failover),
        ("Cluster: crash", FailingOver.crash),
        ("Cluster: link dropped, then crash", FailingOver.drop_link_and_crash),
    )


def _is_primary(node):
    return node.client.role()[0] == b"master"
