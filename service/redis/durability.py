"""The settings with which Redis keeps every acknowledged write, and how to tell an operator."""

import shlex
from collections.abc import Mapping

from rapsheet.service.redis.topology import Address

REQUIRED = {
    "appendonly": "yes",
    "appendfsync": "always",
    # With `yes`, Redis keeps half of a torn transaction, and completes it at the next restart.
    "aof-load-truncated": "no",
    "no-appendfsync-on-rewrite": "no",
}
POLICY = "maxmemory-policy"
READ_SETTINGS = "CONFIG", "GET", *REQUIRED, POLICY


def durability_fault(address: Address, found: Mapping[str, str]) -> str:
    """Why a node with these settings may lose writes, and what to paste. Empty if it cannot."""
    if not found.keys() >= REQUIRED.keys():
        return "\n".join(
            [
                "Redis hides its settings, so it may be one that loses acknowledged moves.",
                "For an ACL user, allow +config|get and +info. On a hosted Redis, check that it",
                "keeps every write through a crash, as these settings do:",
                *_lines(REQUIRED | {POLICY: "noeviction"}),
                "Then add --durability unchecked.",
            ]
        )
    wrong = {name: value for name, value in REQUIRED.items() if found[name] != value}
    if found.get(POLICY, "").startswith("allkeys-"):
        wrong[POLICY] = "noeviction"
    if not wrong:
        return ""
    host, port = address
    node = f"-h {shlex.quote(host)} -p {port}" if port else f"-s {shlex.quote(host)}"
    # CONFIG SET comes first: a Redis that is restarted with `appendonly yes` ignores its snapshot.
    return "\n".join(
        [
            "Redis is set to lose acknowledged moves. Run this, and the same on its replicas:",
            f"  redis-cli {node} CONFIG SET " + " ".join(map(" ".join, wrong.items())),
            "Then add these lines to its redis.conf, so that they outlast a restart:",
            *_lines(wrong),
            "To serve anyway, add --durability unchecked.",
        ]
    )


def eviction_policy(nodes: list[dict[str, str]], prefix: str) -> str:
    """A node's eviction policy that begins with `prefix`, or ""."""
    policies = (node.get("maxmemory_policy", "") for node in nodes)
    return next((policy for policy in policies if policy.startswith(prefix)), "")


def _lines(settings: Mapping[str, str]) -> list[str]:
    return [f"  {name} {value}" for name, value in settings.items()]
