"""A TCP proxy in front of a test's Redis, which can lose an append's reply or hold traffic."""

import re
import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress

# Only the append script is given a feed and then the due times.
APPEND = re.compile(rb":feed\r\n\$\d+\r\n[^\r]+:due\r\n")


class Proxy(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, redis_port):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.redis_port = redis_port
        self.port = self.server_address[1]
        self.url = f"redis://127.0.0.1:{self.port}"
        self.replies_dropped = 0
        self.armed = threading.Semaphore(0)
        self.connected = threading.Event()
        self.connected.set()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def drop_next_reply(self):
        """Redis runs the next append, and its caller's connection is cut in place of the reply."""
        self.armed.release()

    @contextmanager
    def partitioned(self):
        """Nothing passes either way. What was sent meanwhile arrives afterwards, as TCP has it."""
        self.connected.clear()
        try:
            yield
        finally:
            self.connected.set()


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        caller, address = self.request, ("127.0.0.1", self.server.redis_port)
        with suppress(OSError), socket.create_connection(address) as redis:
            for end in (caller, redis):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            appending = False
            while True:
                source = select.select([caller, redis], [], [])[0][0]
                if not (data := source.recv(2**20)):
                    return
                self.server.connected.wait()
                if source is caller:
                    appending = bool(APPEND.search(data))
                    redis.sendall(data)
                elif appending and _is_commit(data) and self.server.armed.acquire(blocking=False):
                    self.server.replies_dropped += 1
                    return
                else:
                    caller.sendall(data)


def _is_commit(replies):
    """An append that was stored answers with its position in the feed."""
    return re.search(rb"(^|\r\n):[1-9]\d*\r\n", replies)
