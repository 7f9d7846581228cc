"""A real Redis on a free loopback port, which a test may stop, kill and start again."""

import socket
import subprocess
import tempfile
from pathlib import Path

import redis

from rapsheet.service.own_redis import TETHER
from rapsheet.service.redis_binary import find_redis
from tests.support.waiting import eventually


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class RedisServer:
    def __init__(self, *options, program=None, password=None):
        self.port = free_port()
        self.url = f"redis://{f':{password}@' if password else ''}127.0.0.1:{self.port}"
        self.client = redis.Redis.from_url(self.url, protocol=2, socket_timeout=10)
        self.process = None
        self._temporary = tempfile.TemporaryDirectory(prefix="redis-")
        self.folder = Path(self._temporary.name)
        self._command = [
            *("/bin/sh", "-c", TETHER, "sh", program or find_redis(download=True)),
            *("--port", str(self.port), "--bind", "127.0.0.1", "--save", ""),
            *("--appendonly", "yes", "--appendfsync", "always"),
            *(("--requirepass", password) if password else ()),
            *map(str, options),
        ]

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        self.client.close()
        self._temporary.cleanup()

    def start(self):
        with (self.folder / "redis.log").open("ab") as log:
            self.process = subprocess.Popen(
                self._command, cwd=self.folder, stdin=subprocess.PIPE, stdout=log, stderr=log
            )
        eventually(self.client.ping, ignoring=redis.RedisError)

    def kill(self):
        if self.process.returncode is None:
            self.process.kill()
            self.process.communicate()
