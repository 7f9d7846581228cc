"""uvicorn's HTTP/1.1 connection, with limits on a request's time and headers, and on connections.

uvicorn has none, so a client could hold a descriptor for ever, or fill the memory.
"""

import asyncio
from http import HTTPStatus

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser
from uvicorn import Config
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.server import ServerState

from rapsheet.service.core.sharing import Shares
from rapsheet.service.core.telemetry import log, may_log
from rapsheet.service.transport import limits

# httptools buffers a header until it ends, so its size is checked after each piece of input.
PIECE_BYTES = 4096
HEADER_ADVICE = (
    f"Keep headers to {limits.MAX_HEADER_BYTES} bytes and {limits.MAX_HEADER_LINES} lines."
)


class BoundedHttpProtocol(HttpToolsProtocol):
    _request_timer: asyncio.TimerHandle | None = None
    _in_request = False
    _header_bytes = 0  # since the last byte of a body, so trailers count too

    def __init__(
        self, config: Config, state: ServerState, shares: Shares["BoundedHttpProtocol"]
    ) -> None:
        super().__init__(config, state, {})
        self._shares = shares

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_request_timer()
        if surplus := self._shares.add(
            limits.quota_address(self.client[0] if self.client else ""), self
        ):
            advice = "This server has no room for a connection; try later."
            surplus._refuse(HTTPStatus.SERVICE_UNAVAILABLE, advice)

    def connection_lost(self, exc: Exception | None) -> None:
        self._shares.remove(self)
        self._stop_request_timer()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        try:
            for start in range(0, len(data), PIECE_BYTES):
                piece = data[start : start + PIECE_BYTES]
                self._header_bytes += len(piece)
                self._parse(piece)
                if self._header_bytes > limits.MAX_HEADER_BYTES or self._has_too_many_headers():
                    raise HttpParserError
        except HttpParserError:
            if self._header_bytes > limits.MAX_HEADER_BYTES or self._has_too_many_headers():
                return self._refuse(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, HEADER_ADVICE)
            return self._refuse(HTTPStatus.BAD_REQUEST, "The request is not valid HTTP/1.1.")
        if self._in_request:
            self._start_request_timer()
        elif self.cycle and self.cycle.response_complete:  # as when a refused body ends late
            self.timeout_keep_alive_task = self.loop.call_later(
                self.timeout_keep_alive, self.timeout_keep_alive_handler
            )
        return None

    def on_message_begin(self) -> None:
        self._in_request = True
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        if self._has_too_many_headers():
            raise HttpParserError
        if not self.parser.should_upgrade():
            super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._header_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        if not self.parser.should_upgrade():
            self._in_request = False
            self._header_bytes = 0
            self._stop_request_timer()
            super().on_message_complete()

    def _parse(self, data: bytes) -> None:
        """Ignores an offer to upgrade, such as Java's and `curl --http2`'s to HTTP/2.

        httptools drops the body of such a request, so it is parsed again without the offer.
        """
        try:
            self.parser.feed_data(data)
        except HttpParserUpgrade as upgrade:
            method = self.parser.get_method()
            if method == b"CONNECT":
                raise HttpParserError from None
            lines = [b"%s %s HTTP/%s" % (method, self.url, self.parser.get_http_version().encode())]
            lines += [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
            self.parser = HttpRequestParser(self)
            self._parse(b"\r\n".join([*lines, b"", data[upgrade.args[0] :]]))

    def _has_too_many_headers(self) -> bool:
        return len(self.headers or ()) > limits.MAX_HEADER_LINES

    def _start_request_timer(self) -> None:
        if self._request_timer is None:
            advice = f"Send a whole request within {limits.REQUEST_SECONDS} seconds."
            self._request_timer = self.loop.call_later(
                limits.REQUEST_SECONDS, self._refuse, HTTPStatus.REQUEST_TIMEOUT, advice
            )

    def _stop_request_timer(self) -> None:
        if self._request_timer:
            self._request_timer.cancel()
            self._request_timer = None

    def _refuse(self, status: HTTPStatus, advice: str) -> None:
        """Answers, unless that would corrupt another answer, and drops the connection."""
        if may_log(f"HTTP {status.value}"):
            log.info("Closed an HTTP connection.", status=status.value, cause=advice)
        cycle = self.cycle
        answered = self.pipeline or (cycle and cycle.response_started)
        if not answered or (cycle.response_complete and cycle.scope is not self.scope):
            head = f"HTTP/1.1 {status.value} {status.phrase}\r\ncontent-type: text/plain\r\n"
            head += f"content-length: {len(advice)}\r\nconnection: close\r\n\r\n"
            self.transport.write((head + advice).encode())
        self.transport.abort()  # `close` would wait for a client that does not read
