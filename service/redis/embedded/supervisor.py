"""Runs the embedded Redis as a child process, and keeps it running."""

import math
import os
import re
import signal
import subprocess
import threading
import time
from pathlib import Path
from typing import IO

from rapsheet.service.core.errors import StartupError
from rapsheet.service.core.telemetry import log
from rapsheet.service.redis.embedded import aof, control
from rapsheet.service.redis.embedded.binary import Program, note_writer, noted_writer
from rapsheet.service.redis.embedded.control import AofPurge, disk_space

# Redis replaces the shell, and is sent SIGTERM when our end of its standard input closes. The
# kernel closes that however we die, so no orphan stays behind.
EXIT_WITH_PARENT = 'exec 3<&0; (read -r _ <&3; kill $$) & exec "$@"'
CHECK_SECONDS = 0.2
LONGEST_PAUSE_SECONDS = 10
PURGE_SECONDS = 300  # between two looks for erasures
LAST_PURGE_SECONDS = 10  # at a stop; the next start finishes a longer one
REWRITE_AT = "auto-aof-rewrite-percentage"
FOREIGN_FILES = "Can't handle RDB format|Unknown command|Unknown RDB|Wrong signature"

OPTIONS = {
    "port": "0",
    "unixsocketperm": "700",
    "appendonly": "yes",
    "aof-load-truncated": "no",  # Redis's own repair is unsafe: see aof.py
    "save": "",
    "maxmemory-policy": "noeviction",
}
# Each is applied in order, so that no write is ever acknowledged without an fsync.
WRITABLE = {"appendfsync": "always", "min-replicas-to-write": "0", "maxmemory": "0"}
# For a full disk. The first refuses writes as a full Redis does, and the second refuses deletions.
# Keys still expire, and with `always` Redis would exit when it failed to record that.
READ_ONLY = {"maxmemory": "1", "min-replicas-to-write": "1", "appendfsync": "everysec"}


class RedisSupervisor:
    """Restarts Redis if it stops, and makes it read-only for as long as its disk is full."""

    def __init__(
        self, program: Program, folder: Path, socket: Path, output: IO[str], purge: AofPurge
    ) -> None:
        self._purge = purge
        self._purge_at = 0.0
        self._program = program
        self._folder = folder
        self._socket = socket
        self._output = output
        self._process: subprocess.Popen[bytes] | None = None
        self._applied: dict[str, str] = {}
        self._disk_full = False
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._supervise, daemon=True)

    def start(self) -> None:
        # If no rapsheet has noted its Redis here, Redis may have made its own, unsafe repair.
        if noted_writer(self._folder) is None:
            self._repair()
        self._launch()
        note_writer(self._folder, self._program.release)
        self._finish_purge(math.inf)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join()
            self._finish_purge(LAST_PURGE_SECONDS)
        self._reap()

    def _supervise(self) -> None:
        try:
            self._keep_running()
        except BaseException as error:
            log.critical("Redis's supervisor has failed, so the server stops.", exc_info=error)
        finally:
            if not self._stopping.is_set():
                os._exit(1)

    def _keep_running(self) -> None:
        pause, failed_at = CHECK_SECONDS, -float("inf")
        while not self._stopping.wait(CHECK_SECONDS):
            if self._process and self._process.poll() is None:
                self._adapt_to_disk()
                if time.monotonic() >= self._purge_at:
                    self._step_purge()
                continue
            if (code := self._reap()) is not None:
                log.error("Redis has stopped; starting it again.", code=code)
            if code != -signal.SIGKILL:  # it failed by itself, and may well do so again
                again = time.monotonic() - failed_at < 3 * LONGEST_PAUSE_SECONDS
                pause = min(2 * pause, LONGEST_PAUSE_SECONDS) if again else CHECK_SECONDS
                failed_at = time.monotonic()
                if self._stopping.wait(pause):
                    return
            try:
                self._launch()
            except (OSError, StartupError) as error:
                log.error("Redis cannot be started; trying again.", cause=str(error))

    def _finish_purge(self, seconds: float) -> None:
        give_up = time.monotonic() + seconds
        while not self._step_purge() and time.monotonic() < give_up:
            time.sleep(0.02)

    def _step_purge(self) -> bool:
        """Returns whether no rewrite is under way. None is begun on a disk that it would fill."""
        if done := self._applied.get(REWRITE_AT) == "0" or self._purge.step():
            self._purge_at = time.monotonic() + PURGE_SECONDS
        return done

    def _launch(self) -> None:
        """Starts Redis. If that fails, as with a torn AOF, repairs the file and tries again."""
        for leftover in self._folder.glob("temp-rewriteaof-*"):
            leftover.unlink(missing_ok=True)
        logged = os.fstat(self._output.fileno()).st_size
        if not (self._run() or (self._repair() and self._run())):
            raise StartupError(self._why_it_failed(logged))

    def _run(self) -> bool:
        """Returns once Redis has loaded its data, or False if it exits instead."""
        self._applied = self._options_for_disk()
        options = OPTIONS | {"unixsocket": str(self._socket)} | self._applied
        arguments = [word for name, value in options.items() for word in (f"--{name}", value)]
        self._process = subprocess.Popen(
            ["/bin/sh", "-c", EXIT_WITH_PARENT, "sh", self._program.path, *arguments],
            cwd=self._folder,
            stdin=subprocess.PIPE,
            stdout=self._output,
            stderr=self._output,
            start_new_session=True,  # Ctrl-C must reach us alone: Redis has to stop last
        )
        while not control.is_ready(self._socket) and not self._stopping.wait(0.01):
            if self._process.poll() is not None:
                self._reap()
                return False
        return True

    def _reap(self) -> int | None:
        """Has Redis stop, if it has not, and returns its exit code."""
        process, self._process = self._process, None
        if process is None:
            return None
        process.communicate()
        return process.returncode

    def _repair(self) -> bool:
        if removed := aof.repair(self._folder):
            log.warning("Removed an unacknowledged, partial write from the AOF.", bytes=removed)
        return bool(removed)

    def _why_it_failed(self, logged: int) -> str:
        with (self._folder / "redis.log").open("rb") as file:
            file.seek(logged)
            text = file.read().decode(errors="replace")
        if re.search(FOREIGN_FILES, text):  # Redis's own advice, to "fix" them, would empty them
            return (
                f"{self._program.release} cannot read the files in {self._folder}. Leave them as "
                "they are, and put the Redis or Valkey that wrote them on PATH."
            )
        cause = f", and the disk of {self._folder} is full" if self._disk_full else ""
        return "\n".join([f"Redis did not start{cause}. Its log ends:", *text.splitlines()[-3:]])

    def _adapt_to_disk(self) -> None:
        for option, value in self._options_for_disk().items():
            if self._applied.get(option) != value:
                self._applied.pop(option, None)  # without an answer, its value is unknown
                if not control.configure(self._socket, option, value):
                    return
                self._applied[option] = value

    def _options_for_disk(self) -> dict[str, str]:
        if (space := disk_space(self._folder)) is None:
            return dict(self._applied or WRITABLE)
        was_full = self._disk_full
        # Writes resume only with room to spare, so that the mode does not flap.
        self._disk_full = space.free < space.write_reserve * (2 if was_full else 1)
        place = {"data_dir": str(self._folder), "free_bytes": space.free}
        if self._disk_full and not was_full:
            log.error("The disk is full: Redis takes no writes until there is room.", **place)
        elif was_full and not self._disk_full:
            log.info("The disk has room again: Redis takes writes.", **place)
        # A rewrite makes a second copy of the data, which must not be what fills the disk.
        rewrite = space.free > space.aof_size + space.game_reserve
        mode = READ_ONLY if self._disk_full else WRITABLE
        return mode | {REWRITE_AT: "100" if rewrite else "0"}
