"""Admission by cost: a caller pays for the stored events that it reads.

A caller past their share gets `RATE_LIMITED`. A server past its capacity answers `OVERLOADED`,
to reads before writes. Each process counts for itself.
"""

import asyncio

from rapsheet.domain.refusal import Unavailable
from rapsheet.service.api.call import Call, rate_limited
from rapsheet.service.api.endpoints import Endpoint
from rapsheet.service.core.pacing import SLICE, TimeSlicer
from rapsheet.service.core.settings import CoreSettings
from rapsheet.service.core.sharing import TokenBuckets
from rapsheet.service.locales import text

BURST_SECONDS = 10  # of --read-rate, which a caller may use at once
CREDIT_SECONDS = 10  # of --read-rate, which writes and streams may use beyond that
LONGEST_PAUSE_SECONDS = 2  # for which an answer is held back until it is paid for
LONGEST_BACKLOG_SECONDS = 0.8
COUNTED_EVENTS = 1000  # of one read in the backlog: a longer one takes turns with the others
ALWAYS_ADMITTED_EVENTS = 2000
LONG_READS = {"ListEvents", "ExportGame"}  # refused before their game is loaded, which is cheaper


def overloaded() -> Unavailable:
    return Unavailable("OVERLOADED", text("This server is too busy; send this again in a moment."))


class Backlog:
    """Work that has been admitted and is not done yet."""

    def __init__(self) -> None:
        self.total = 0
        self._by_caller: dict[str, int] = {}
        self._by_address: dict[str, int] = {}

    def add(self, call: Call, amount: int) -> None:
        self.total += amount
        for parts, key in (self._by_caller, call.quota_key), (self._by_address, call.address):
            if part := parts.pop(key, 0) + amount:
                parts[key] = part

    def seen_by(self, call: Call) -> float:
        """The total, with the caller's part counted extra: a caller can fill half, an address 80%.

        An address can make any number of guests, but may also be a proxy with everyone behind it.
        """
        own, address = self._by_caller.get(call.quota_key, 0), self._by_address.get(call.address, 0)
        return self.total + max(own, address / 4)


class Admission:
    def __init__(self, settings: CoreSettings, slicer: TimeSlicer) -> None:
        self.buckets = TokenBuckets(settings.read_rate, settings.read_rate * BURST_SECONDS)
        self.calls = Backlog()
        self.events = Backlog()
        self._max_calls = settings.max_calls
        self._slicer = slicer

    def admit(self, call: Call, endpoint: Endpoint) -> "CallMeter":
        """Refuses the call, or returns its meter, which must be closed."""
        if endpoint.name in LONG_READS:
            self.check_credit(call, CREDIT_SECONDS * endpoint.streams_responses)
            self.check_long_read(call)
        if not endpoint.streams_responses:
            limit = self._max_calls / 2 if endpoint.only_reads else self._max_calls
            if self.calls.seen_by(call) >= limit:
                raise overloaded()
        return CallMeter(self, call, endpoint)

    def check_credit(self, call: Call, credit: float) -> None:
        """Refuses a caller whose bucket needs more than `credit` seconds to get out of debt."""
        if (wait := self.buckets.wait_for(call.quota_key) - credit) > 0:
            raise rate_limited(text("events read"), wait)

    def check_long_read(self, call: Call) -> None:
        """Refuses a read that would wait too long behind those under way."""
        wait = self.events.seen_by(call) / SLICE * self._slicer.slice_seconds
        longest = min(LONGEST_BACKLOG_SECONDS, call.seconds_left / 2)
        if self.events.total > ALWAYS_ADMITTED_EVENTS and wait > longest:
            raise overloaded()


class CallMeter:
    """Charges one call for its reads. Only the first read can be refused, to waste no work."""

    def __init__(self, admission: Admission, call: Call, endpoint: Endpoint) -> None:
        self.events = 0  # read since the call last paid
        self.refusable = True
        self._admission = admission
        self._call = call
        self._caller = call.quota_key
        self._only_reads = endpoint.only_reads
        self._unary = not endpoint.streams_responses
        admission.calls.add(call, self._unary)

    def charge(self, events: int) -> None:
        admission, caller = self._admission, self._caller
        if self.refusable:
            credit = 0 if self._only_reads and self._unary else CREDIT_SECONDS
            admission.check_credit(self._call, credit)
            if self._only_reads and events > SLICE:
                admission.check_long_read(self._call)
            self.refusable = False
        if not self._call.identity.admin:
            admission.buckets.take(caller, events)
        self._set_events(self.events + events)

    async def pay(self) -> None:
        """Waits until the caller is out of debt, unless this is the answer to a write.

        So a caller who sends one call after another is slowed down, and is not refused.
        """
        self.done_reading()
        wait = self._admission.buckets.wait_for(self._caller)
        if self._unary:
            longest = LONGEST_PAUSE_SECONDS if self._only_reads else 0
            wait = min(wait, longest, self._call.seconds_left / 2)
        if wait > 0:
            await asyncio.sleep(wait + 0.002)  # the loop may wake a millisecond early

    def done_reading(self) -> None:
        """Takes the call's reads out of the backlog. They are still paid for."""
        if self.events:
            self._set_events(0)

    def close(self) -> None:
        self._admission.calls.add(self._call, -self._unary)
        self.done_reading()

    def _set_events(self, events: int) -> None:
        change = min(events, COUNTED_EVENTS) - min(self.events, COUNTED_EVENTS)
        self._admission.events.add(self._call, change)
        self.events = events
