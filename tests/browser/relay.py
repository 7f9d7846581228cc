"""An HTTP relay between a browser and a real server, which may change the API's answers."""

from contextlib import closing, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from tests.support.api import ENDPOINTS

PASSED_HEADERS = "content-type", "authorization", "connect-protocol-version", "rapsheet-language"


class HttpRelay(ThreadingHTTPServer):
    """Set `meddle` to a function of a method's name and a response, which it may change."""

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), RelayHandler)
        self.meddle = lambda name, response: None
        self.upstream = server.http_url.removeprefix("http://")
        self.http_url = f"http://127.0.0.1:{self.server_port}"
        Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class RelayHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        headers = {name: self.headers[name] for name in PASSED_HEADERS if name in self.headers}
        with closing(HTTPConnection(self.server.upstream)) as upstream, suppress(OSError):
            upstream.request(self.command, self.path, body, headers)
            answer = upstream.getresponse()
            self.send_response(answer.status)
            self.send_header("content-type", kind := answer.headers["content-type"])
            self.end_headers()
            if kind == "application/connect+proto":
                self.pass_stream(answer)
            else:
                data = answer.read()
                self.wfile.write(self.changed(data) if kind == "application/proto" else data)

    do_GET = do_POST

    def pass_stream(self, answer):
        """Each message has a byte of flags and four of length. A flagged one ends the stream."""
        while prefix := answer.read(5):
            data = answer.read(int.from_bytes(prefix[1:]))
            data = data if prefix[0] else self.changed(data)
            self.wfile.write(prefix[:1] + len(data).to_bytes(4) + data)

    def changed(self, data):
        name = self.path.rpartition("/")[2]
        response = ENDPOINTS[name].response_type.FromString(data)
        self.server.meddle(name, response)
        return response.SerializeToString()

    def log_message(self, *_):
        pass
