"""Real servers on free loopback ports. Both kinds take the options of `rapsheet serve`."""

import asyncio
import tempfile
from contextlib import AsyncExitStack, ExitStack
from functools import cache
from pathlib import Path
from threading import Thread
from types import SimpleNamespace

import redis
import uvloop

from rapsheet.client.local import LocalServer
from rapsheet.service.core import child_process
from rapsheet.service.core.clock import Clock
from rapsheet.service.runtime.server import serving
from rapsheet.service.settings import Settings
from tests.support.logs import log_file
from tests.support.processes import Process, fork_server
from tests.support.redis import IN_MEMORY, RedisServer
from tests.support.seeds import RANDOMNESS

# A busy machine can hold up Redis for longer than the default allows.
PATIENT = "--redis-timeout", "30"
SET_BACK = "#!lua flags=allow-oom\nreturn redis.call('DECRBY', KEYS[1], ARGV[1])"

# A bot's process is forked as well, rather than import the product anew.
child_process.multiprocessing = SimpleNamespace(get_context=lambda _: fork_server())


class Server:
    """A server in this process. Without `--redis` it has a `RedisServer` of its own.

    `server.clock.advance(seconds)` skips time. After `stop`, `start` brings it back on its ports.
    """

    def __init__(self, *options, clock=None, catalog=None):
        self.clock, self._catalog = clock or Clock(), catalog
        self._settings = {"port": 0, "http_port": 0} | _by_name([*PATIENT, *map(str, options)])
        self._running = AsyncExitStack()

    def __enter__(self):
        with ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=IN_MEMORY)))
            self.log_path = folder / "server.log"
            self._log = stack.enter_context(self.log_path.open("w"))
            if "redis" not in self._settings:
                assert "data_dir" not in self._settings, "the embedded Redis needs a ServerProcess"
                self._settings["redis"] = stack.enter_context(RedisServer()).url
            self.redis_url = self._settings["redis"]
            self.data_dir = Path(self._settings.setdefault("data_dir", folder / "data"))
            self.start()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        with self._stack:
            self.stop()

    def start(self):
        hooks = {"clock": self.clock, "catalog": self._catalog, "randomness": RANDOMNESS}
        server = serving(Settings(**self._settings), self.redis_url, **hooks)
        port, http_port, *_ = self._run(self._running.enter_async_context(server))
        self._settings |= {"port": port, "http_port": http_port}
        self.address, self.http_url = f"127.0.0.1:{port}", f"http://127.0.0.1:{http_port}"

    def stop(self):
        self._run(self._running.aclose())

    def stay_down_for(self, seconds):
        self.stop()
        self.lose_time(seconds)
        self.start()

    def lose_time(self, seconds):
        """Skips time as an outage does. No server may be able to write to Redis meanwhile."""
        self.clock.advance(seconds)
        with redis.from_url(self.redis_url) as client:  # the beats go by Redis's own clock
            for key in client.keys("*:uptime"):
                client.eval(SET_BACK, 1, key, round(seconds * 1000))

    def _run(self, work):
        async def logged():
            log_file.set(self._log)  # which the tasks that it starts inherit
            return await work

        return asyncio.run_coroutine_threadsafe(logged(), _event_loop()).result()


class ServerProcess(LocalServer):
    """`rapsheet serve` in a `Process`, for tests of signals, crashes, metrics, variables, workers
    and the embedded Redis.
    """

    def __init__(self, *options, env=None, **named):
        super().__init__(*PATIENT, *options, env=env)
        self._named = named

    def _launch(self, arguments, output):
        return Process(*arguments, env=self._env, output=output, **self._named)


@cache
def _event_loop():
    """Runs all the servers, beside the test."""
    loop = uvloop.new_event_loop()
    Thread(target=loop.run_forever, daemon=True).start()
    return loop


def _by_name(options):
    settings, words = {}, iter(options)
    for word in words:
        name = word.removeprefix("--").replace("-", "_")
        field = Settings.model_fields[bare := name.removeprefix("no_")]
        settings[bare] = name == bare if field.annotation is bool else next(words)
    assert not {"workers", "log_level"} & settings.keys(), "that option needs a ServerProcess"
    return settings
