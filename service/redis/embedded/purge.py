"""Takes erased players out of the embedded Redis's files, by having its AOF written afresh."""

from pathlib import Path

from rapsheet.service.redis.embedded import control_socket

BEGUN, DONE = b"begun", b"done"


class AofPurge:
    """`key` says how far that has come. An erasure deletes it, which calls for another rewrite."""

    def __init__(self, folder: Path, socket: Path, key: str) -> None:
        self._folder = folder
        self._socket = socket
        self._key = key
        self._is_new = not any(folder.glob("appendonly*"))
        self._begun = False

    def step(self) -> bool:
        """Never waits for the rewrite. Returns False for as long as it is under way."""
        if self._is_new:
            self._is_new = self._ask("SET", self._key, DONE) is None
        if (state := self._ask("GET", self._key)) == DONE:
            return True
        info = self._ask("INFO", "persistence") or b""
        if b"aof_rewrite_in_progress:1" in info or b"aof_rewrite_scheduled:1" in info:
            return False
        begun, self._begun = self._begun, False
        if begun and state == BEGUN:
            if b"aof_last_bgrewrite_status:ok" in info:
                (self._folder / "torn.aof").unlink(missing_ok=True)
                self._ask("SET", self._key, DONE, "XX")
            return True  # one that has failed is tried again later
        self._begun = bool(self._ask("SET", self._key, BEGUN) and self._ask("BGREWRITEAOF"))
        return not self._begun

    def _ask(self, *command: str | bytes) -> bytes | None:
        return control_socket.ask(self._socket, *command)
