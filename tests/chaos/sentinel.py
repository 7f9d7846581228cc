"""Two replicas on a Redis under Sentinel, which fails over, with and without a loss."""

from itertools import cycle

from redis.backoff import ConstantBackoff
from redis.retry import Retry

from tests.chaos.deployment import Deployment
from tests.support.topologies import Sentinels

PASSWORD = "data-secret"
LONGEST_LAG_SECONDS = 3  # Sentinel promotes no replica that has been cut off for ten


class UnderSentinel(Deployment):
    EXPECTED_ERRORS = (
        *Deployment.EXPECTED_ERRORS,
        "Redis has lost events that it once held.",
        "Redis has lost commits that it once held.",
    )
    MAY_LOSE_WRITES = True

    def __init__(self, stack, random, patch):
        super().__init__(stack, random, patch)
        self._redis = Sentinels(stack, PASSWORD, "sentinel-secret")
        self._nodes = self._redis.primary, self._redis.replica
        for node in self._nodes:  # Sentinel closes their clients' connections when roles change
            node.client.set_retry(Retry(ConstantBackoff(0.05), 20))
        self._lagging = cycle([True, False])
        for _ in range(2):
            self._add_replica("--redis", self._redis.url)

    def fail_over(self):
        """Kills the primary. Every other time, its replica has missed the last moves."""
        self.expect("the Sentinels to agree", lambda: any(map(self._sentinels_follow, self._nodes)))
        new, old = sorted(self._nodes, key=_is_primary)
        with self.no_loss:
            old.await_replicas()
            if next(self._lagging):
                new.client.config_set("masterauth", "wrong")
                new.client.client_kill_filter(_type="master")
            self.play(moves=2 * len(self.tables), seconds=LONGEST_LAG_SECONDS)
            old.kill()
            new.client.config_set("masterauth", PASSWORD)
            self.expect("a promotion", lambda: _is_primary(new))
            self._await_recovery()
            old.start("--replicaof", "127.0.0.1", new.port)
            new.await_replicas()

    def _sentinels_follow(self, primary):
        def follows(sentinel):
            replicas = sentinel.client.sentinel_slaves(Sentinels.NAME)
            links = [(each["flags"], each.get("master-link-status")) for each in replicas]
            port = sentinel.client.sentinel_master(Sentinels.NAME)["port"]
            return (port, links) == (primary.port, [("slave", "ok")])

        return all(map(follows, self._redis.sentinels))

    FAULTS = (("Sentinel failover", fail_over),)


def _is_primary(node):
    return node.client.role()[0] == b"master"
