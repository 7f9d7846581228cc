"""How many replicas must confirm a write, so that no failover can lose it.

Waiting for one of several is not enough: the other may be the one that is promoted. So a write
waits for all that are online. One that drops out is still counted, which pauses writes, until it
is clear that it has not been promoted and would not be.
"""

import math
from collections.abc import Mapping
from time import monotonic

from rapsheet.service.redis.topology import Address, Outlook

LONGEST_LAG_SECONDS = 2  # a replica reports each second; after a longer silence it has dropped out
# How long a replica that has dropped out is always waited for: news of a promotion takes a moment.
GRACE_SECONDS = 1.0
# How long a new primary waits for the old one's other replicas, which a second failover would
# promote. Most follow within a second. One that must copy everything is not waited for to the end.
JOIN_SECONDS = 10.0


class Replicas:
    """One primary's replicas. `wanted` is a fixed number, or None to go by what is online."""

    def __init__(self, wanted: int | None) -> None:
        self.connected = 0  # online or not
        self._wanted = wanted
        self._history = ""  # the primary's replication id, which a restart or a promotion changes
        self._offset = 0  # the primary's
        self._unconfirmed = 0  # the offset of the last write that too few confirmed
        self._online: dict[Address, int] | None = None  # their offsets; None if INFO is denied
        self._syncing: set[Address] = set()
        self._counted: dict[Address, float] = {}  # when each was last heard from
        self._joining: set[Address] = set()  # those of them that have yet to follow this primary
        self._reviewed = False
        self._promoted = False  # the primary was a replica before
        self._syncs = self._syncs_reviewed = 0  # how many the primary has begun

    @property
    def needed(self) -> int:
        return len(self._counted) if self._wanted is None else self._wanted

    @property
    def alone(self) -> bool:
        return self._wanted is None and not self._counted

    @property
    def came_and_went(self) -> bool:
        """Whether a replica may have synced and dropped out unseen. It could then be promoted."""
        return self.alone and not self.connected and self._syncs != self._syncs_reviewed

    @property
    def missing(self) -> list[Address]:
        return [address for address in self._counted if address not in (self._online or ())]

    @property
    def strangers(self) -> list[Address]:
        """Syncing replicas that are not counted, though they may have synced before a restart.

        While none is online, such a one could replace the primary, with its old data.
        """
        if self._wanted is not None or self._online or self._promoted:
            return []
        return [address for address in self._syncing if address[1] and address not in self._counted]

    @property
    def needs_review(self) -> bool:
        return self._wanted is None and bool(self._unknown or self.missing or self.strangers)

    @property
    def _unknown(self) -> bool:
        return not self._reviewed or self.came_and_went

    @property
    def shortage(self) -> str:
        """Why no write could be confirmed now. Empty if one could."""
        if self._online is None:
            return ""
        if self._wanted is None and self._unknown:
            return "It is not known yet which replicas Redis could promote."
        ready = sum(offset >= self._unconfirmed for offset in self._online.values())
        if ready >= self.needed:
            return ""
        return (
            f"{ready} of {self.needed} replicas of Redis are online and up to date, so a failover "
            "could lose a write. Bring the others back, or lower --wait-replicas."
        )

    def observe(self, info: Mapping[str, str]) -> None:
        """Takes in the primary's `INFO replication`, perhaps with its `INFO stats`."""
        if "sync_full" in info:
            self._syncs = int(info["sync_full"]) + int(info.get("sync_partial_ok", 0))
        if (history := info.get("master_replid", "")) != self._history:
            self._history, self._unconfirmed, self._reviewed = history, 0, False
            # A promoted primary begins alone. A restarted one's replicas could still replace it.
            self._promoted = info.get("second_repl_offset", "-1") != "-1"
            if self._promoted:
                self._counted = {}
        self._offset = int(info.get("master_repl_offset", 0))
        self._online, self._syncing = {}, set()
        self.connected = int(info.get("connected_slaves", 0))
        for number in range(self.connected):
            line = info.get(f"slave{number}", "")
            fields = dict(each.partition("=")[::2] for each in line.split(","))
            address, lag = (fields.get("ip", ""), int(fields.get("port", 0))), fields.get("lag", 0)
            if fields.get("state") != "online" or not address[1]:  # `redis-cli --rdb` has port 0
                self._syncing.add(address)
            elif int(lag) <= LONGEST_LAG_SECONDS:
                self._online[address] = int(fields.get("offset", 0))
                self._counted[address] = monotonic() - int(lag)
                self._joining.discard(address)

    def note_unconfirmed(self) -> None:
        """Too few have confirmed a write, so further ones pause until enough have caught up."""
        self._unconfirmed = self._offset

    def to_ask(self, outlook: Outlook) -> list[Address]:
        """The uncounted replicas that alone can say whether they have ever synced."""
        unseen = self._reviewed and self.came_and_went
        return list(outlook.candidates or ()) if unseen else self.strangers

    def review(self, outlook: Outlook, resyncing: Mapping[Address, float] = {}) -> None:
        """Stops counting the missing replicas that can no longer take the primary's place.

        `resyncing` has those of `to_ask` that have synced before, and the seconds since then.
        """
        now = monotonic()
        if self.came_and_went:
            self._syncs_reviewed = self._syncs
        for address, seconds in resyncing.items():
            self._counted.setdefault(address, now - seconds)
        if not self._reviewed:  # a process that has just started has not seen them drop out
            self._reviewed = True
            for address, each in (outlook.candidates or {}).items():
                if each.follows and (each.was_linked or address not in self._syncing):
                    self._counted.setdefault(address, now - each.silent_seconds)
            self._joining = set(outlook.survivors - self._counted.keys())
            self._counted |= dict.fromkeys(self._joining, now)
        for address in self.missing if outlook.settled else ():
            if now - self._counted[address] > self._patience_with(address, outlook):
                del self._counted[address]

    def _patience_with(self, address: Address, outlook: Outlook) -> float:
        """For how many seconds of silence a missing replica is still counted."""
        if address in outlook.promoted:
            return outlook.eligible_seconds
        if not self._would_be_chosen(address, outlook):
            return GRACE_SECONDS
        return min(outlook.eligible_seconds, JOIN_SECONDS if address in self._joining else math.inf)

    def _would_be_chosen(self, address: Address, outlook: Outlook) -> bool:
        """Whether a failover now could pick this replica, rather than one that is online."""
        candidates = outlook.candidates
        if candidates is None:
            return not self._online
        if not self._online:
            return any(each.priority < math.inf for each in candidates.values())
        if (own := candidates.get(address)) is None:
            return False
        # Among equal priorities, the replica with the most data wins.
        best = min(candidates[a].priority if a in candidates else 0 for a in self._online)
        return own.priority < best and (own.reachable or best == math.inf)
