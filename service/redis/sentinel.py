"""A Redis under Sentinel."""

import asyncio
import math
from collections.abc import Mapping, Sequence
from typing import Any

from redis.exceptions import RedisError

from rapsheet.service.redis.connection import Access, BatchingConnection, parse_pairs
from rapsheet.service.redis.topology import Address, Ask, Candidate, Outlook, Topology, send_plainly

SENTINEL_OPTIONS = {"sentinel_username", "sentinel_password"}
# Sentinel promotes no replica that has been cut off for this many `down-after-milliseconds`.
VALIDITY_FACTOR = 10
SILENT_SECONDS = 2  # Sentinel pings each node every second

Report = Mapping[str, str]  # what one Sentinel says of one node


class SentinelTopology(Topology):
    fails_over = True

    def __init__(
        self, options: dict[str, Any], timeout: float, sentinels: list[Address], name: str
    ) -> None:
        login = {key.removeprefix("sentinel_"): options.pop(key, None) for key in SENTINEL_OPTIONS}
        super().__init__(options, timeout, sentinels)
        self._name = name
        self._login = login
        self._sentinels: list[BatchingConnection] = []

    async def refresh(self, ask: Ask) -> None:
        """Goes by the newest configuration, since Sentinels hear of a failover one by one."""
        reports = list(filter(None, map(parse_pairs, await self._ask_all("MASTER"))))
        newest = max(map(_epoch, reports), default=0)
        for report in reports:
            if _epoch(report) == newest and not {"s_down", "failover_in_progress"} & _flags(report):
                self.primaries = [_address(report)]
                return
        if reports and self.primaries is self._seeds:  # a first answer is better than none
            self.primaries = [_address(max(reports, key=_epoch))]
        elif not reports:
            raise RedisError(
                f"no Sentinel names a live primary for {self._name!r}. Check their addresses, "
                "that name, and sentinel_password."
            )

    async def outlook(self, primary: Address, missing: Sequence[Address]) -> Outlook | None:
        masters, listings = await asyncio.gather(self._ask_all("MASTER"), self._ask_all("REPLICAS"))
        answers = [
            (report, listing)
            for report, listing in zip(map(parse_pairs, masters), listings, strict=True)
            if report and isinstance(listing, list)
        ]
        if not (own := [each for each in answers if _address(each[0]) == primary]):
            return None
        reports = [report for report, _ in own]
        settled = (
            2 * len(answers) > len(masters)
            and all(_flags(report) == {"master"} for report in reports)
            and max(map(_epoch, reports)) == max(_epoch(report) for report, _ in answers)
        )
        replicas = [parse_pairs(each) for _, listing in own for each in listing]
        # Where Sentinels differ, the one that heard from a replica last counts.
        replicas.sort(key=_silence, reverse=True)
        candidates = {_address(each): _candidate(each, primary) for each in replicas}
        down_after = max(int(report["down-after-milliseconds"]) for report in reports) / 1000
        others = [address for address, each in candidates.items() if not each.follows]
        roles = await self._replication_field(list({*missing, *others}), "role")
        # One that answers Sentinel, but not us, may have been promoted by a Sentinel that is slow.
        promoted = frozenset(
            address
            for address in missing
            if roles[address] == "master" or not (roles[address] or _is_silent(candidates, address))
        )
        survivors = frozenset(address for address in others if roles[address] == "slave")
        return Outlook(settled, (VALIDITY_FACTOR + 1) * down_after, candidates, promoted, survivors)

    async def close(self) -> None:
        for sentinel in self._sentinels:
            await sentinel.close()

    async def _ask_all(self, subject: str) -> list[Any]:
        self._sentinels = self._sentinels or [
            BatchingConnection(
                self.connection(address, db=0, **self._login), self.timeout / 4, send_plainly
            )
            for address in self._seeds
        ]
        command = "SENTINEL", subject, self._name
        return await asyncio.gather(
            *[each.call(command, "", Access.READ) for each in self._sentinels]
        )


def _candidate(replica: Report, primary: Address) -> Candidate:
    return Candidate(
        priority=int(replica["slave-priority"]) or math.inf,
        reachable=not {"s_down", "disconnected"} & _flags(replica),
        follows=int(replica["master-port"]) == primary[1],
        silent_seconds=_silence(replica),
        was_linked=int(replica["master-link-down-time"]) >= 0,
    )


def _is_silent(candidates: Mapping[Address, Candidate], address: Address) -> bool:
    found = candidates.get(address)
    return not (found and found.reachable and found.silent_seconds < SILENT_SECONDS)


def _silence(replica: Report) -> float:
    return max(int(replica["master-link-down-time"]), int(replica["last-ok-ping-reply"])) / 1000


def _address(report: Report) -> Address:
    return report["ip"], int(report["port"])


def _flags(report: Report) -> set[str]:
    return set(report["flags"].split(","))


def _epoch(report: Report) -> int:
    return int(report["config-epoch"])
