"""A Redis Cluster."""

import asyncio
import math
import random
from collections.abc import Sequence
from typing import Any, NamedTuple

from redis.crc import key_slot
from redis.exceptions import RedisError

from rapsheet.service.redis.connection import parse_pairs
from rapsheet.service.redis.topology import Address, Ask, Candidate, Outlook, Topology

# The settings that bound how stale a replica may be and still be promoted, as Redis ships them.
DEFAULTS = {
    "cluster-node-timeout": "15000",
    "cluster-replica-validity-factor": "10",
    "repl-ping-replica-period": "10",
}
FAILING = {"fail", "fail?"}


class ListedNode(NamedTuple):
    """A line of CLUSTER NODES."""

    id: str
    address: Address
    flags: set[str]
    primary: str  # its id, or "-"
    last_pong: int  # in Unix milliseconds
    connected: bool
    has_slots: bool


class ClusterTopology(Topology):
    """Keeps slots as ranges: redis-py's own map holds up the event loop at every refresh."""

    fails_over = True

    def __init__(self, options: dict[str, Any], timeout: float, seeds: list[Address]) -> None:
        super().__init__(options, timeout, seeds)
        self._replicas: list[Address] = []
        self._ranges: list[tuple[range, Address]] = []

    def address_of(self, key: str) -> Address:
        slot = key_slot(key.encode())
        for slots, address in self._ranges:
            if slot in slots:
                return address
        return self.primaries[0]  # which will say that nobody serves the slot

    async def refresh(self, ask: Ask) -> None:
        # Ask in a random order, so that one node with an outdated view is not always believed.
        primaries = random.sample(self.primaries, len(self.primaries))
        for address in dict.fromkeys([*primaries, *self._replicas, *self._seeds]):
            reply = await ask(address, ("CLUSTER", "SLOTS"))
            if reply and not isinstance(reply, RedisError):
                return self._read_slots(reply, address[0])
        raise reply or RedisError("the Cluster has no slots assigned.")

    async def outlook(self, primary: Address, missing: Sequence[Address]) -> Outlook | None:
        primaries = self.primaries
        settings, now, promoted, *replies = await asyncio.gather(
            self._ask_once(primary, ("CONFIG", "GET", *DEFAULTS)),
            self._ask_once(primary, ("TIME",)),
            self._promoted(missing),
            *[self._ask_once(each, ("CLUSTER", "NODES")) for each in primaries],
        )
        views = dict(zip(primaries, map(_parse_nodes, replies), strict=True))
        own = views.get(primary, [])
        if (myself := next((node for node in own if "myself" in node.flags), None)) is None:
            return None
        opinions = [node for view in views.values() for node in view if node.id == myself.id]
        settled = 2 * len(opinions) > len(views) and all(
            node.has_slots and not node.flags & FAILING for node in opinions
        )
        candidates = {
            node.address: _candidate(node, now) for node in own if node.primary == myself.id
        }
        timeout, factor, period = map(int, (DEFAULTS | parse_pairs(settings)).values())
        eligible = (factor + 1) * timeout / 1000 + period if factor else math.inf
        return Outlook(settled, eligible, candidates, promoted)

    def _read_slots(self, reply: list[Any], asked: str) -> None:
        self._ranges, self._replicas = [], []
        for first, last, *nodes in reply:
            # A node that does not know its own address gives none.
            found = [(host.decode() if host else asked, port) for host, port, *_ in nodes]
            self._ranges.append((range(first, last + 1), found[0]))
            self._replicas += found[1:]
        self.primaries = sorted({address for _, address in self._ranges})


def _parse_nodes(reply: Any) -> list[ListedNode]:
    nodes = []
    for line in reply.decode().splitlines() if reply else ():
        name, place, flags, primary, _, pong, _, link, *slots = line.split()
        host, _, port = place.partition("@")[0].rpartition(":")
        state = set(flags.split(",")), primary, int(pong), link == "connected", bool(slots)
        nodes.append(ListedNode(name, (host, int(port)), *state))
    return nodes


def _candidate(node: ListedNode, now: Any) -> Candidate:
    """`now` is the reply to TIME. Without one, the node counts as having only just gone silent."""
    reachable = node.connected and not node.flags & FAILING
    return Candidate(
        priority=math.inf if "nofailover" in node.flags else 1,
        reachable=reachable,
        follows=True,
        silent_seconds=0 if reachable or not now else max(0, int(now[0]) - node.last_pong / 1000),
    )
