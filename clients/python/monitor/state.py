"""What the monitor remembers between runs, in one JSON file."""

import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from rapsheet.domain.ledger.merkle import Frontier
from rapsheet.domain.ledger.notes import SignedCheckpoint, parse_checkpoint
from rapsheet.domain.ledger.ratings import RatingsFold, Skill
from rapsheet.object_store import sync_path

FORMAT = {"format": "rapsheet-monitor", "format_version": 1}


class BadState(Exception):
    """The state's file cannot be read or written. The message says why."""


class EnteredGame(NamedTuple):
    """A public game's entry. If it has ended twice, the later one."""

    entry_index: int
    version: int
    head_hash: bytes


@dataclass
class MonitorState:
    checkpoint: SignedCheckpoint | None = None  # the newest that was seen
    verifier_key: str = ""
    accepted: set[str] = field(default_factory=set)  # the keys of findings
    doubted: set[str] = field(default_factory=set)  # earlier games that the last run found wrong
    # The rest follows from the entries that have been checked, which may be fewer.
    frontier: Frontier = field(default_factory=Frontier)
    games: dict[str, EnteredGame] = field(default_factory=dict)
    ratings: RatingsFold = field(default_factory=RatingsFold)


def load_state(path: Path) -> MonitorState:
    """A missing or empty file is a first run."""
    try:
        data = path.read_bytes()
    except FileNotFoundError:
        return MonitorState()
    except OSError as error:
        raise BadState(f"Cannot read {path}: {error.strerror}.") from None
    try:
        return _parse(data) if data.strip() else MonitorState()
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        message = f"{path} is no state of this monitor. Name another file; this one was left alone."
        raise BadState(message) from None


def save_state(state: MonitorState, path: Path) -> None:
    """A failure leaves the old file intact."""
    fields = FORMAT | {
        "checkpoint": state.checkpoint and state.checkpoint.note,
        "verifier_key": state.verifier_key,
        "accepted": sorted(state.accepted),
        "doubted": sorted(state.doubted),
        "checked": state.frontier.size,
        "frontier": [each.hex() for each in state.frontier.hashes],
        "games": {key: [*game[:2], game.head_hash.hex()] for key, game in state.games.items()},
        "ratings": [[*key, *skill] for key, skill in state.ratings.skills.items()],
    }
    target = path.resolve()
    draft = target.with_name(f".rapsheet-{os.getpid()}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("w") as file:
                file.write(json.dumps(fields) + "\n")
            sync_path(draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BadState(f"Cannot write {path}: {error.strerror}.") from None


def _parse(data: bytes) -> MonitorState:
    fields = json.loads(data)
    frontier = Frontier(int(fields["checked"]), [*map(bytes.fromhex, fields["frontier"])])
    state = MonitorState(
        parse_checkpoint(fields["checkpoint"]),
        str(fields["verifier_key"]),
        set(map(str, fields["accepted"])),
        set(map(str, fields["doubted"])),
        frontier,
    )
    for game_id, (index, version, head_hash) in fields["games"].items():
        state.games[game_id] = EnteredGame(int(index), int(version), bytes.fromhex(head_hash))
    for game_type, player_id, mu, sigma, games, opponents, size in fields["ratings"]:
        skill = Skill(float(mu), float(sigma), int(games), tuple(opponents), int(size))
        state.ratings.skills[game_type, player_id] = skill
    assert state.checkpoint
    whole = len(frontier.hashes) == frontier.size.bit_count()
    if FORMAT.items() - {(k, fields[k]) for k in FORMAT} or not whole:
        raise ValueError("another format")
    if not 0 <= frontier.size <= state.checkpoint.size:
        raise ValueError("more entries than the checkpoint has")
    return state
