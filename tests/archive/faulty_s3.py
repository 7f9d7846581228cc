"""An S3 server with the habits of those that cannot be run here. It keeps objects in memory."""

import threading
from base64 import b64encode
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        found = self.server.objects.get(self.path)
        self.answer(404 if found is None else 200, found or b"")

    def do_PUT(self):
        s3, data = self.server, self.rfile.read(int(self.headers["content-length"]))
        s3.authorization = self.headers["authorization"]
        checksum = b64encode(sha256(data).digest()).decode()
        if s3.object_lock and self.headers["x-amz-checksum-sha256"] != checksum:
            self.answer(400)
        elif self.headers["if-none-match"] and s3.if_none_match == "refuses":
            self.answer(501)
        elif self.path in s3.objects and s3.if_none_match == "honours":
            self.answer(412)
        else:
            s3.objects[self.path] = data
            self.answer(200)

    def answer(self, status, body=b""):
        self.send_response(503 if self.server.away else status)
        self.send_header("etag", '"1"')
        self.send_header("last-modified", self.date_time_string())
        self.send_header("content-length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class FaultyS3(ThreadingHTTPServer):
    if_none_match = "honours"  # or ignores, or refuses
    object_lock = away = False
    authorization = ""  # of the last PUT

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.objects = {}
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
