"""What the monitor reports."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


class LedgerFinding(NamedTuple):
    """`kind` is one of the words that docs/auditing.md lists."""

    kind: str
    what: str
    evidence: Mapping[str, object] = {}
    game_id: str | None = None

    @property
    def headline(self) -> str:
        return f"game {self.game_id}: {self.what}" if self.game_id else self.what

    @property
    def key(self) -> str:
        """Identifies the fault across runs, so that it can be accepted."""
        return f"{self.kind}: {self.headline}"


@dataclass
class MonitorReport:
    origin: str = ""
    size: int = 0  # of the newest checkpoint
    previous_size: int = 0  # how many entries earlier runs had checked
    games_verified: int = 0
    rules_unchecked: int = 0  # of those, the games whose rules are not installed here
    private_entries: int = 0
    rated_games: int = 0
    ratings_checked: int = 0
    accepted: int = 0  # findings that were accepted, now or earlier
    findings: list[LedgerFinding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
