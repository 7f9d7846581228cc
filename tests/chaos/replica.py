"""One server of a deployment: its process, its clock and its log."""

import json
import mmap
import os

import grpc

from rapsheet.client.local import LocalServer, ServerFailed
from tests.support.api import Api, refusal_of
from tests.support.observing import health
from tests.support.redis import free_port

PARTITIONS = "--partitions", "4"
OPTIONS = "--redis-timeout", "1", *PARTITIONS, "--guest-rate", "100000"
START_ATTEMPTS = 5
NO_SUCH_GAME = "0" * 20

# Python runs this in the server before anything else. It cannot shift the clock of gRPC's C core,
# so the Python half of gRPC, which works out a call's deadline, keeps the true time too.
PRELUDE = """
import mmap, time, types
from grpc._cython import cygrpc
cygrpc.time = types.SimpleNamespace(**vars(time))
with open({clock!r}, "r+b") as file:
    skew = memoryview(mmap.mmap(file.fileno(), 8)).cast("q")
true_time, true_time_ns = time.time, time.time_ns
time.time = lambda: true_time() + skew[0]
time.time_ns = lambda: true_time_ns() + skew[0] * 10**9
"""


class Replica:
    def __init__(self, stack, folder, options, patch):
        """`patch` is Python source that the server runs first."""
        folder.mkdir()
        (clock := folder / "clock").write_bytes(bytes(8))
        with clock.open("r+b") as file:
            self._skew = memoryview(mmap.mmap(file.fileno(), 8)).cast("q")
        (folder / "sitecustomize.py").write_text(PRELUDE.format(clock=str(clock)) + patch)
        path = os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))
        ports = "--port", free_port(), "--http-port", free_port()
        self.server = LocalServer(*OPTIONS, *ports, *options, env={"PYTHONPATH": path})
        stack.push(self.server)
        self.api = stack.enter_context(Api(f"127.0.0.1:{ports[1]}"))
        self._alarms, self._read = [], 0
        self.start()

    def start(self):
        for attempts_left in reversed(range(START_ATTEMPTS)):
            try:
                self.server.start()
                break
            except ServerFailed as failure:  # a busy machine can exceed the short Redis timeout
                if not attempts_left or "Timeout" not in str(failure):
                    raise
        health(self.api)  # which waits for the channel to connect

    def set_clock(self, seconds_ahead):
        """The clock stays wrong, through restarts too."""
        self._skew[0] = seconds_ahead

    def reaches_redis(self):
        return self.refusal("GetGame", game_id=NO_SUCH_GAME).code == "NOT_FOUND"

    def refusal(self, name, **fields):
        """The call's refusal, or None."""
        try:
            getattr(self.api, name)(timeout=30, **fields)
        except grpc.RpcError as error:
            return refusal_of(error)
        return None

    def alarms(self, containing=""):
        """The warnings and errors in its log, and any traceback that was printed as plain text."""
        with self.server.log_path.open("rb") as log:
            log.seek(self._read)
            text = log.read()
        *lines, unfinished = text.split(b"\n")
        self._read += len(text) - len(unfinished)
        for line in lines:
            if line.startswith(b"Traceback"):
                self._alarms.append({"level": "error", "event": "a bare traceback"})
            elif line.startswith(b"{") and b'"level": "info"' not in line:
                self._alarms.append(json.loads(line))
        return [each for each in self._alarms if containing in str(each)]
