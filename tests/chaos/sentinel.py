"""Two replicas on a Redis under Sentinel, which fails over, with and without a loss."""

from itertools import cycle

from redis.backoff import ConstantBackoff
from redis.retry import Retry

from tests.chaos.deployment import Deployment
from tests.support.topologies import Sentinels

PASSWORD = "data-secret"
LONGEST_LAG_SECONDS = 3  # Sentinel promotes no replica that has been cut off for ten
# Between faults the Sentinels are patient, or a busy machine would cause failovers of its own.
HASTY_MILLIS, PATIENT_MILLIS = 1000, 600_000


class UnderSentinel(Deployment):
    EXPECTED_ERRORS = (
        *Deployment.EXPECTED_ERRORS,
        "Redis has lost events that it once held.",
        "Redis has lost commits that it once held.",
        "Redis lacks ledger entries that were signed, so signing has stopped.",
    )
    MAY_LOSE_WRITES = True

    def __init__(self, stack, random, patch):
        super().__init__(stack, random, patch)
        self._redis = Sentinels(stack, PASSWORD, "sentinel-secret")
        self._set_down_after(PATIENT_MILLIS)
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
            self._set_down_after(HASTY_MILLIS)
            new.client.config_set("masterauth", PASSWORD)
            self.expect("a promotion", lambda: _is_primary(new) and self._sentinels_name(new))
            self._set_down_after(PATIENT_MILLIS)
            self._await_recovery()
            old.start("--replicaof", "127.0.0.1", new.port)
            new.await_replicas()

    def _set_down_after(self, millis):
        for sentinel in self._redis.sentinels:
            sentinel.client.sentinel_set(Sentinels.NAME, "down-after-milliseconds", millis)

    def _sentinels_name(self, primary):
        states = [each.client.sentinel_master(Sentinels.NAME) for each in self._redis.sentinels]
        return all((each["port"], each["flags"]) == (primary.port, "master") for each in states)

    def _sentinels_follow(self, primary):
        def knows_replica(sentinel):
            replicas = sentinel.client.sentinel_slaves(Sentinels.NAME)
            links = [(each["flags"], each.get("master-link-status")) for each in replicas]
            return links == [("slave", "ok")]

        return self._sentinels_name(primary) and all(map(knows_replica, self._redis.sentinels))

    FAULTS = (("Sentinel failover", fail_over),)


def _is_primary(node):
    return node.client.role()[0] == b"master"
