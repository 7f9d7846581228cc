"""A real HTTP receiver on a free loopback port, which records what it is sent."""

import json
import threading
import time
from base64 import b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from standardwebhooks import Webhook

from tests.support.waiting import eventually

SECRET = "whsec_" + b64encode(bytes(range(32))).decode()


class Delivery(NamedTuple):
    path: str
    headers: dict
    body: bytes
    time: float

    @property
    def id(self):
        return self.headers["webhook-id"]

    @property
    def type(self):
        return json.loads(self.body)["type"]

    @property
    def data(self):
        return json.loads(self.body)["data"]

    @property
    def game_id(self):
        return self.data["game"]["id"]


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        headers = {name.lower(): value for name, value in self.headers.items()}
        body = self.rfile.read(int(headers["content-length"]))
        delivery, receiver = Delivery(self.path, headers, body, time.monotonic()), self.server
        receiver.attempts.append(delivery)
        answer = receiver.answer(delivery)
        status, extra = answer if isinstance(answer, tuple) else (answer, {})
        receiver.connections.add(self.client_address)
        if 200 <= status < 300:
            receiver.accepted.append(delivery)
        self.send_response(status)
        for name, value in ({"content-length": str(len(receiver.body))} | extra).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(receiver.body)

    def log_message(self, *_):
        pass


class Receiver(ThreadingHTTPServer):
    """Set `answer` to a function that gives a delivery's status, or its status and headers."""

    request_queue_size = 128

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}/hooks"
        self.attempts, self.accepted = [], []
        self.answer = lambda _: 204
        self.body, self.connections = b"", set()
        self.released = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *_):
        self.released.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A sender that has timed out or was killed has closed its connection."""

    def hang(self, _):
        self.released.wait()
        return 503

    def heard(self, game_id):
        """The game's accepted webhooks, less repeats. Their signatures must hold."""
        first = {}
        for delivery in [each for each in self.accepted if each.game_id == game_id]:
            Webhook(SECRET).verify(delivery.body, delivery.headers)
            first.setdefault(delivery.id, delivery)
        return list(first.values())

    def story(self, game_id):
        """Waits for the game's end, and returns the type and version of each of its webhooks."""
        eventually(lambda: any(each.type == "game.finished" for each in self.heard(game_id)))
        return [(each.type, each.data["version"]) for each in self.heard(game_id)]
