"""A real Redis on a free loopback port, which a test may stop, kill and start again."""

import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from functools import cache
from itertools import count
from pathlib import Path
from random import Random

import redis

from rapsheet.service.redis.embedded.binary import find_redis
from rapsheet.service.redis.embedded.supervisor import EXIT_WITH_PARENT
from tests.support.waiting import eventually

# Redis waits for the disk at every write, so its files are kept in memory where there is room.
IN_MEMORY = (
    "/dev/shm" if Path("/dev/shm").is_dir() and shutil.disk_usage("/dev/shm").free > 2**31 else None
)

# Below the ports that the system hands out, so that none is given away while its Redis is down.
_ports = count(Random().randrange(20_000, 31_000))


def free_port():
    for port in _ports:
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            break
    return port


@cache
def _default_program():
    return find_redis(download=True).path


def _tls_only(port, cert, key):
    return (
        *("--port", "0", "--tls-port", str(port), "--tls-auth-clients", "no"),
        *("--tls-cert-file", cert, "--tls-key-file", key, "--tls-ca-cert-file", cert),
        *("--tls-cluster", "yes", "--tls-replication", "yes"),
    )


class RedisServer:
    def __init__(self, *options, program=None, password=None, config=None, tls=None):
        """`config` is the text of a configuration file, and `tls` a certificate and its key."""
        self.port = free_port()
        place = f"{f':{password}@' if password else ''}127.0.0.1:{self.port}"
        self.url = f"rediss://{place}?ssl_ca_certs={tls[0]}" if tls else f"redis://{place}"
        self.client = redis.Redis.from_url(
            self.url,
            protocol=2,
            socket_timeout=10,
            **({"ssl_check_hostname": False} if tls else {}),
        )
        self.process = None
        self._temporary = tempfile.TemporaryDirectory(prefix="redis-", dir=IN_MEMORY)
        self.folder = Path(self._temporary.name)
        (self.folder / "redis.conf").write_text(config or "")
        self._command = [
            *(
                "/bin/sh",
                "-c",
                EXIT_WITH_PARENT,
                "sh",
                program or _default_program(),
                "redis.conf",
            ),
            *(_tls_only(self.port, *tls) if tls else ("--port", str(self.port))),
            *("--bind", "127.0.0.1", "--save", ""),
            *("--appendonly", "yes", "--appendfsync", "always", "--aof-load-truncated", "no"),
            *("--repl-diskless-sync-delay", "0"),
            *(("--requirepass", password, "--masterauth", password) if password else ()),
            *map(str, options),
        ]

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        self.client.close()
        self._temporary.cleanup()

    def start(self, *options):
        command = [*self._command, *map(str, options)]
        with (self.folder / "redis.log").open("ab") as log:
            self.process = subprocess.Popen(
                command, cwd=self.folder, stdin=subprocess.PIPE, stdout=log, stderr=log
            )
        eventually(self.client.ping, ignoring=redis.RedisError)

    def kill(self):
        if self.process.returncode is None:
            self.process.kill()
            self.process.communicate()

    @contextmanager
    def frozen(self):
        """Its connections stay open, and it answers nothing."""
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    @contextmanager
    def full(self):
        """It refuses writes, and has refused a server's own when the block begins."""
        self.client.config_resetstat()
        self.client.config_set("maxmemory", 1)
        eventually(lambda: self.client.info("errorstats").get("errorstat_OOM"))
        yield
        self.client.config_set("maxmemory", 0)

    def follow(self, port):
        """Becomes a replica of the Redis at that port."""
        self.client.replicaof("127.0.0.1", port)
        eventually(lambda: self.client.info("replication")["master_link_status"] == "up")

    def await_replicas(self):
        """Returns once the one replica has all that was written."""
        written = self.client.info("replication")["master_repl_offset"]

        def caught_up():
            self.client.wait(2, 10)  # for too many, so that Redis asks how far it has come
            replica = self.client.info("replication").get("slave0", {})
            return replica.get("state") == "online" and replica["offset"] >= written

        eventually(caught_up)
