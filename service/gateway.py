"""What happens around every call, whichever front end it came through.

A front end hands over the raw request and gets messages back, or a `Refusal` and nothing else.
"""

import asyncio
import random
import re
import time
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from typing import Any, NamedTuple

from google.protobuf.message import DecodeError, Message

from rapsheet.domain.refusal import Invalid, Refusal, Unavailable
from rapsheet.service.api.call import Call
from rapsheet.service.api.outcomes import as_refusal, record
from rapsheet.service.backend import Backend
from rapsheet.service.endpoints import Endpoint, find_endpoints
from rapsheet.service.streams import shutting_down

REQUEST_ID_FORM = re.compile(r"[\w.:-]{1,64}", re.ASCII)
LONGEST_CALL_SECONDS = 30
# The share of a caller's deadline that is used, so that the refusal still reaches them in time.
DEADLINE_SHARE = 0.9


class Origin(NamedTuple):
    """What a front end knows of a call."""

    authorization: str | None
    request_id: str | None
    address: str
    seconds_left: float | None


class Gateway:
    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self.endpoints = find_endpoints()
        self.draining = False
        self._in_flight = 0

    @property
    def ready(self) -> bool:
        return self.backend.monitor.redis_up and not self.draining

    async def answer(self, endpoint: Endpoint, data: bytes | Message, origin: Origin) -> Message:
        began, request_id = time.perf_counter(), _request_id(origin)
        request: Any = None
        seconds = LONGEST_CALL_SECONDS if origin.seconds_left is None else origin.seconds_left
        self._in_flight += 1
        try:
            async with asyncio.timeout(
                min(seconds * DEADLINE_SHARE, LONGEST_CALL_SECONDS)
            ) as limit:
                request = self._parse(endpoint, data)
                call = await self._admit(origin, request_id, limit.when())
                response: Message = await endpoint.handler(self.backend, call, request)
        except Exception as error:
            refusal = _too_late() if limit.expired() else as_refusal(error, request_id)
            seconds = time.perf_counter() - began
            record(endpoint.name, request_id, _game_id(request), refusal, seconds)
            raise refusal from None
        finally:
            self._in_flight -= 1
        game_id = _game_id(request) or getattr(getattr(response, "game", None), "id", "")
        record(endpoint.name, request_id, game_id, None, time.perf_counter() - began)
        return response

    async def stream(
        self, endpoint: Endpoint, data: bytes | Message | AsyncIterator[bytes], origin: Origin
    ) -> AsyncGenerator[Message, None]:
        """The front end must close this generator.

        A stuck reader's task is cancelled, with the `Refusal` as the cancellation's message.
        """
        request_id = _request_id(origin)
        request: Any = None
        refusal = None
        self._in_flight += 1
        try:
            if isinstance(data, bytes | Message):
                request = self._parse(endpoint, data)
            else:
                request = (self._parse(endpoint, each) async for each in data)
            call = await self._admit(origin, request_id, None)
            with self.backend.streams.open(call.payer) as stream:
                async with aclosing(
                    endpoint.handler(self.backend, call, request, stream)
                ) as source:
                    async for response in source:
                        stream.begin_sending()
                        yield response
                        stream.sending = False
        except Exception as error:
            refusal = as_refusal(error, request_id)
            raise refusal from None
        finally:
            self._in_flight -= 1
            record(endpoint.name, request_id, _game_id(request), refusal, None)

    async def drain(self, grace: float) -> None:
        """Takes no more calls, ends the streams, and lets the writes under way finish."""
        self.draining = True
        give_up = time.monotonic() + grace
        while self._in_flight and time.monotonic() < give_up:
            self.backend.streams.end_all()
            await asyncio.sleep(0.01)

    async def _admit(self, origin: Origin, request_id: str, deadline: float | None) -> Call:
        if self.draining:
            raise shutting_down()
        backend = self.backend
        try:
            identity = await backend.authenticator.identify(origin.authorization)
        except Refusal:
            backend.call_rate.spend(origin.address)
            raise
        call = Call(identity, origin.address, request_id, deadline)
        backend.call_rate.spend(call.payer)
        return call

    def _parse(self, endpoint: Endpoint, data: bytes | Message) -> Message:
        limit = self.backend.settings.max_message_bytes
        if (len(data) if isinstance(data, bytes) else data.ByteSize()) > limit:
            raise Invalid("TOO_LARGE", f"Keep a request to {limit} bytes.")
        try:
            return endpoint.request_type.FromString(data) if isinstance(data, bytes) else data
        except DecodeError:
            name = endpoint.request_type.DESCRIPTOR.name
            raise Invalid("MALFORMED", f"The request does not parse as a {name}.") from None


def _request_id(origin: Origin) -> str:
    if origin.request_id and REQUEST_ID_FORM.fullmatch(origin.request_id):
        return origin.request_id
    return random.randbytes(8).hex()


def _game_id(request: object) -> str:
    return getattr(request, "game_id", "")


def _too_late() -> Unavailable:
    message = "There was no outcome in time; send it again, with the same command_id if any."
    return Unavailable("TIMED_OUT", message)
