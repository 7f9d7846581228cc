"""Runs every call, from any transport: checks size, token and limits, then calls the handler.

A transport passes in the raw request. It gets messages back, or a `Refusal` and no other error.
"""

import asyncio
import random
import re
import time
from collections.abc import AsyncGenerator, AsyncIterator, Mapping
from contextlib import aclosing, closing
from typing import Any, NamedTuple

from google.protobuf.message import DecodeError, Message
from msgspec.structs import replace

from rapsheet.domain.language import LANGUAGE_HEADER, choose_language
from rapsheet.domain.refusal import Forbidden, Invalid, Refusal, Unauthenticated, Unavailable
from rapsheet.service.api.admission.lengths import LengthLimits
from rapsheet.service.api.admission.meter import Admission
from rapsheet.service.api.call import Call, RateLimits
from rapsheet.service.api.endpoints import Endpoint, find_endpoints
from rapsheet.service.api.outcomes import as_refusal, record
from rapsheet.service.api.streams import Streams, shutting_down
from rapsheet.service.backend import Backend
from rapsheet.service.core.errors import ANY_FAILURE
from rapsheet.service.core.pacing import attempts
from rapsheet.service.locales import text

REQUEST_ID_FORM = re.compile(r"[\w.:-]{1,64}", re.ASCII)
LONGEST_CALL_SECONDS = 30
# The share of a caller's deadline that is used, so that the refusal still reaches them in time.
DEADLINE_SHARE = 0.9

Body = bytes | Message | AsyncIterator[bytes]


class RequestMetadata(NamedTuple):
    """What a transport knows of a call, besides its body."""

    address: str
    seconds_left: float | None
    headers: Mapping[str, str]
    protocol: str = "grpc"

    @property
    def language(self) -> str:
        return choose_language(self.headers.get(LANGUAGE_HEADER))


class Gateway:
    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self.endpoints = find_endpoints()
        self.streams = Streams(backend.settings)
        self.draining = False
        self._lengths = LengthLimits(backend.settings)
        self._limits = RateLimits(backend.settings)
        self._admission = Admission(backend.settings, backend.slicer)
        self._in_flight = 0
        backend.profiles.standings.listeners.append(self._review_streams)

    @property
    def ready(self) -> bool:
        return self.backend.monitor.redis_up and not self.draining

    async def answer(
        self, endpoint: Endpoint, data: bytes | Message, metadata: RequestMetadata
    ) -> Message:
        """Runs a unary call."""
        began, request_id = time.perf_counter(), _request_id(metadata)
        request: Any = None
        seconds = LONGEST_CALL_SECONDS if metadata.seconds_left is None else metadata.seconds_left
        seconds = min(seconds * DEADLINE_SHARE, LONGEST_CALL_SECONDS)
        self._in_flight += 1
        try:
            async with asyncio.timeout(seconds) as limit:
                request = self._parse(endpoint, data)
                call = await self._identify(endpoint, metadata, request_id, limit.when())
                with closing(self._admission.admit(call, endpoint)) as meter:
                    call = replace(call, meter=meter.charge)
                    response: Message = await endpoint.handler(call, request)
                    if meter.events:
                        await meter.pay()
        except ANY_FAILURE as error:
            refusal = _timed_out() if limit.expired() else as_refusal(error, request_id)
            seconds = time.perf_counter() - began
            record(endpoint.name, request_id, _game_id(request), refusal, seconds)
            raise refusal.translated(metadata.language) from None
        finally:
            self._in_flight -= 1
        game_id = _game_id(request) or getattr(getattr(response, "game", None), "id", "")
        record(endpoint.name, request_id, game_id, None, time.perf_counter() - began)
        return response

    async def stream(
        self, endpoint: Endpoint, data: Body, metadata: RequestMetadata
    ) -> AsyncGenerator[bytes, None]:
        """Runs a streaming call, and yields its serialised responses.

        The transport must close this generator. If the client stops reading, the task is cancelled
        with a `Refusal` as the message.
        """
        request_id = _request_id(metadata)
        request: Any = None
        refusal = None
        self._in_flight += 1
        try:
            if isinstance(data, bytes | Message):
                request = self._parse(endpoint, data)
            else:
                request = (self._parse(endpoint, each) async for each in data)
            call = await self._identify(endpoint, metadata, request_id, None)
            with (
                closing(self._admission.admit(call, endpoint)) as meter,
                self.streams.open(
                    call.quota_key, call.address, meter.done_reading, call.identity
                ) as stream,
            ):
                call = replace(call, meter=meter.charge)
                if not endpoint.barred_by_ban:
                    stream.earlier_ban = await self.backend.authenticator.ban_of(call.identity)
                source = endpoint.handler(call, request, stream)
                async with aclosing(source):
                    async for response in source:
                        if meter.events:
                            await meter.pay()
                        meter.refusable = False
                        stream.begin_sending()
                        yield response if type(response) is bytes else response.SerializeToString()
                        stream.sending = False
        except ANY_FAILURE as error:
            refusal = as_refusal(error, request_id)
            raise refusal.translated(metadata.language) from None
        finally:
            self._in_flight -= 1
            record(endpoint.name, request_id, _game_id(request), refusal, None)

    async def drain(self, grace: float) -> None:
        """Takes no more calls, ends the streams, and lets the writes under way finish."""
        self.draining = True
        async for _ in attempts(grace):
            if not self._in_flight:
                return
            self.streams.end_all()

    async def _review_streams(self, player_ids: set[str]) -> None:
        """Ends the streams that these players' new standing does not allow.

        A ban ends all that are open, which tells the player of it. They may then read again.
        """
        authenticator = self.backend.authenticator
        for stream in self.streams.of_players(player_ids):
            try:
                is_new = await authenticator.ban_of(stream.identity) != stream.earlier_ban
                await authenticator.confirm(stream.identity, writing=is_new)
            except (Unauthenticated, Forbidden) as refusal:
                stream.end(refusal)

    async def _identify(
        self, endpoint: Endpoint, metadata: RequestMetadata, request_id: str, deadline: float | None
    ) -> Call:
        if self.draining:
            raise shutting_down()
        authorization = metadata.headers.get("authorization")
        signing_out = endpoint.name == "SignOutEverywhere"
        try:
            identity = await self.backend.authenticator.identify(
                authorization, signing_out, endpoint.barred_by_ban
            )
        except Refusal:
            self._limits.calls.spend(metadata.address)
            raise
        address, language = metadata.address, metadata.language
        call = Call(self.backend, identity, address, request_id, deadline, self._limits, language)
        self._limits.calls.spend(call.quota_key)
        return call

    def _parse(self, endpoint: Endpoint, data: bytes | Message) -> Message:
        limit = self.backend.settings.max_message_bytes
        if (len(data) if isinstance(data, bytes) else data.ByteSize()) > limit:
            raise Invalid("TOO_LARGE", text("Keep a request to {limit} bytes.", limit=limit))
        try:
            request = endpoint.request_type.FromString(data) if isinstance(data, bytes) else data
        except DecodeError:
            name = endpoint.request_type.DESCRIPTOR.name
            raise Invalid("MALFORMED", f"The request does not parse as a {name}.") from None
        self._lengths.check(request)
        return request


def _request_id(metadata: RequestMetadata) -> str:
    given = metadata.headers.get("x-request-id") or ""
    return given if REQUEST_ID_FORM.fullmatch(given) else random.randbytes(8).hex()


def _game_id(request: object) -> str:
    return getattr(request, "game_id", "")


def _timed_out() -> Unavailable:
    message = text("There was no outcome in time; send it again, with the same command_id if any.")
    return Unavailable("TIMED_OUT", message)
