"""Two replicas on an operator's own Redis, each through a proxy, and their faults."""

from tests.chaos.deployment import Deployment
from tests.support.observing import metric
from tests.support.proxy import Proxy
from tests.support.redis import RedisServer

SKEWS = [600, 3600, 86_400]  # each is longer than the games' move timeout


class Standalone(Deployment):
    def __init__(self, stack, random, patch):
        super().__init__(stack, random, patch)
        self._redis = stack.enter_context(RedisServer())
        self._proxies = [stack.enter_context(Proxy(self._redis.port)) for _ in range(2)]
        self._skews = [0, 0]
        for proxy in self._proxies:
            self._add_replica("--redis", proxy.url)

    def kill_replica(self):
        replica = self._random.choice(self.replicas)
        self.expect("a live replica to kill", lambda: replica.server.process.poll() is None)
        replica.server.kill()
        self.alive = [other.api for other in self.replicas if other is not replica]
        replica.start()
        self.alive = [each.api for each in self.replicas]

    def kill_redis(self):
        before = self._redis.client.info("server")["run_id"]
        self._redis.kill()
        self._redis.start()
        self.expect("a new Redis", lambda: self._redis.client.info("server")["run_id"] != before)

    def freeze_redis(self):
        """Writes that the replicas have given up on run when it thaws."""
        self._await_recovery()
        replica = self._random.choice(self.replicas)
        with self._redis.frozen():
            self.expect("a call to time out", lambda: not replica.reaches_redis())

    def partition(self):
        """Writes that the replica has given up on arrive when the network heals."""
        self._await_recovery()
        index = self._random.randrange(2)
        with self._proxies[index].partitioned():
            self.expect("a call to time out", lambda: not self.replicas[index].reaches_redis())
            self.expect("the other replica to serve", self.replicas[1 - index].reaches_redis)

    def set_clock_wrong(self):
        index = self._random.randrange(2)
        replica, before = self.replicas[index], self._skews[index]
        skews = [sign * each for each in SKEWS for sign in (1, -1) if sign * each != before]
        self._skews[index] = skew = self._random.choice(skews)
        replica.set_clock(skew)
        self.expect(
            "the replica to measure its skew",
            lambda: abs(metric(replica.server, "rapsheet_clock_skew_seconds") + skew) < 60,
        )
        self.expect("the replica to serve", replica.reaches_redis)

    def drop_reply(self):
        proxy = self._random.choice(self._proxies)
        before = proxy.replies_dropped
        proxy.drop_next_reply()
        self.expect("a reply to drop", lambda: proxy.replies_dropped > before)

    def drop_answer(self):
        before = self.answers_lost
        self.answers_to_lose.release()
        self.expect("an answer to drop", lambda: self.answers_lost > before)

    def flush_scripts(self):
        def misses():
            return self._redis.client.info("errorstats").get("errorstat_NOSCRIPT", {}).get("count")

        before = misses()
        self._redis.client.script_flush()
        self.expect("a script to be missed", lambda: misses() != before)

    FAULTS = (
        ("replica killed", kill_replica),
        ("replica cut off from Redis", partition),
        ("replica's clock set wrong", set_clock_wrong),
        ("replica's answer to a commit dropped", drop_answer),
        ("Redis killed", kill_redis),
        ("Redis frozen", freeze_redis),
        ("Redis's reply to a commit dropped", drop_reply),
        ("Redis's scripts flushed", flush_scripts),
    )
