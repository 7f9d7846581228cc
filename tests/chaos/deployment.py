"""Two replicas on one Redis, and the faults that befall them."""

import threading

from rapsheet.client.local import LocalServer
from tests.chaos.clients import GIVEN_UP_SECONDS
from tests.support.api import Api
from tests.support.observing import health
from tests.support.proxy import Proxy
from tests.support.redis import RedisServer
from tests.support.waiting import eventually


class Deployment:
    def __init__(self, stack, env):
        self.redis = stack.enter_context(RedisServer())
        self.proxy = stack.enter_context(Proxy(self.redis.port))
        self.servers = [
            stack.enter_context(LocalServer("--redis", self.proxy.url, env=env)) for _ in range(2)
        ]
        self.apis = [stack.enter_context(Api(server.address)) for server in self.servers]
        self.alive = list(self.apis)  # what a load balancer would offer
        self.answers_to_lose = threading.Semaphore(0)
        self.answers_lost = 0

    def inflict(self, fault, random, broken):
        """Returns once the fault has struck and the dead are back, or something is `broken`."""
        match fault:
            case "replica killed":
                self._kill_replica(random.randrange(len(self.servers)))
            case "Redis killed":
                self.redis.kill()
                self.redis.start()
            case "Redis's reply to a commit dropped":
                before = self.proxy.replies_dropped
                self.proxy.drop_next_reply()
                eventually(
                    lambda: self.proxy.replies_dropped > before or broken(), GIVEN_UP_SECONDS
                )
            case "replica's answer to a commit dropped":
                before = self.answers_lost
                self.answers_to_lose.release()
                eventually(lambda: self.answers_lost > before or broken(), GIVEN_UP_SECONDS)
            case "scripts flushed":
                self.redis.client.script_flush()

    def _kill_replica(self, index):
        server, api = self.servers[index], self.apis[index]
        assert server.process.poll() is None, "a replica died by itself"
        server.kill()
        self.alive = [other for other in self.apis if other is not api]
        server.start()
        health(api)  # which waits for the channel to connect
        self.alive = list(self.apis)


FAULTS = [
    "replica killed",
    "Redis killed",
    "Redis's reply to a commit dropped",
    "replica's answer to a commit dropped",
    "scripts flushed",
]
