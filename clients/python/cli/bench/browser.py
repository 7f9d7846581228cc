"""Calls GameService as the web table does: Connect over HTTP/1.1, with binary protobuf.

It writes requests by hand, since a full HTTP client costs more CPU than the server that it loads.
"""

import asyncio
import gzip
import json
import struct
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from functools import partial
from typing import Any

import httptools
from google.protobuf.message import Message

from rapsheet.domain.refusal import Refusal, Unavailable
from rapsheet.v1 import game_service_pb2 as pb

Metadata = Sequence[tuple[str, str]]
Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]

ENVELOPE = struct.Struct(">BI")  # a streamed message's flags and length
END_OF_STREAM = 2


class _Response:
    """Collects a response through httptools' callbacks."""

    def __init__(self) -> None:
        self.parser = httptools.HttpResponseParser(self)
        self.body = bytearray()
        self.gzipped = self.complete = False

    def on_header(self, name: bytes, value: bytes) -> None:
        self.gzipped |= (name, value) == (b"content-encoding", b"gzip")

    def on_body(self, data: bytes) -> None:
        self.body += data

    def on_message_complete(self) -> None:
        self.complete = True

    def content(self) -> bytes:
        """The whole body. Raises the refusal that it holds, if any."""
        body = gzip.decompress(self.body) if self.gzipped else bytes(self.body)
        if self.parser.get_status_code() != 200:
            raise _refusal(json.loads(body))
        return body


class BrowserStub:
    """One browser's connections, with the methods of a gRPC stub that a player needs."""

    def __init__(self, http_url: str) -> None:
        self._origin = http_url
        self._address = http_url.removeprefix("http://")
        self._idle: list[Connection] = []
        self.CreateGame = partial(self._call, "CreateGame", pb.CreateGameResponse)
        self.JoinGame = partial(self._call, "JoinGame", pb.JoinGameResponse)
        self.SubmitMove = partial(self._call, "SubmitMove", pb.SubmitMoveResponse)

    async def WatchGame(
        self, request: pb.WatchGameRequest, metadata: Metadata
    ) -> AsyncGenerator[pb.WatchGameResponse, None]:
        data = request.SerializeToString()
        body = ENVELOPE.pack(0, len(data)) + data
        async with aclosing(self._post("WatchGame", "connect+proto", body, metadata)) as progress:
            async for response in progress:
                if response.complete:
                    response.content()
                while message := _take_message(response.body):
                    flags, data = message
                    if not flags & END_OF_STREAM:
                        yield pb.WatchGameResponse.FromString(data)
                    elif error := json.loads(data).get("error"):
                        raise _refusal(error)

    def close(self) -> None:
        while self._idle:
            self._idle.pop()[1].close()

    async def _call(
        self, method: str, response_type: type[Message], request: Message, metadata: Metadata
    ) -> Any:
        body = request.SerializeToString()
        *_, response = [each async for each in self._post(method, "proto", body, metadata)]
        return response_type.FromString(response.content())

    async def _post(
        self, method: str, content_type: str, body: bytes, metadata: Metadata
    ) -> AsyncGenerator[_Response, None]:
        """Yields the response each time that more of it has arrived."""
        lines = [
            f"POST /rapsheet.v1.GameService/{method} HTTP/1.1",
            f"host: {self._address}",
            f"origin: {self._origin}",
            "accept-encoding: gzip",
            "connect-protocol-version: 1",
            *([] if content_type.startswith("connect+") else ["connect-timeout-ms: 10000"]),
            f"content-type: application/{content_type}",
            f"content-length: {len(body)}",
            *map(": ".join, metadata),
        ]
        reader, writer = await self._connect()
        response = _Response()
        try:
            writer.write("\r\n".join([*lines, "", ""]).encode() + body)
            while not response.complete:
                if not (data := await reader.read(2**16)):
                    raise ConnectionResetError
                response.parser.feed_data(data)
                yield response
        except ConnectionError:  # the server may close an idle connection just as we send on it
            raise Unavailable("NO_ANSWER", "The server closed the connection.") from None
        finally:
            if response.complete:
                self._idle.append((reader, writer))
            else:
                writer.close()

    async def _connect(self) -> Connection:
        while self._idle:
            reader, writer = self._idle.pop()
            if not (reader.at_eof() or writer.is_closing()):
                return reader, writer
            writer.close()
        host, _, port = self._address.rpartition(":")
        return await asyncio.open_connection(host, int(port))


def _take_message(buffer: bytearray) -> tuple[int, bytes] | None:
    if len(buffer) < ENVELOPE.size:
        return None
    flags, length = ENVELOPE.unpack_from(buffer)
    if len(buffer) < (end := ENVELOPE.size + length):
        return None
    data = bytes(buffer[ENVELOPE.size : end])
    del buffer[:end]
    return flags, data


def _refusal(error: dict[str, Any]) -> Refusal:
    kind = Unavailable if error["code"] == "unavailable" else Refusal
    return kind(error["code"].upper(), error["message"])
