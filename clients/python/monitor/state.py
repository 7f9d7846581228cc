"""What the monitor remembers between runs, in one JSON file."""

import json
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta

from rapsheet.domain.audit.export import GAME_ID
from rapsheet.domain.ledger.merkle import Frontier
from rapsheet.domain.ledger.notes import SignedCheckpoint, parse_checkpoint, parse_verifier_key
from rapsheet.domain.ledger.ratings import RatingsFold, Skill
from rapsheet.support.files import write_atomically

Count = Annotated[int, Meta(ge=0, lt=2**32)]
GameId = Annotated[str, Meta(pattern=rf"^{GAME_ID.pattern}\Z")]
Hash = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
Mu = Annotated[float, Meta(gt=-1000, lt=1000)]
Sigma = Annotated[float, Meta(gt=0, lt=1000)]
StoredGames = dict[GameId, tuple[Count, Count, Hash]]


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
    verifier_key: str = ""  # the key that signed the checkpoint
    accepted: set[str] = field(default_factory=set)  # the keys of findings
    doubted: set[str] = field(default_factory=set)  # earlier games that the last run found wrong
    # The games from before `start_again`, until they are found again or accepted as lost.
    former_games: dict[str, EnteredGame] = field(default_factory=dict)
    ratings_outdated: bool = False  # from a file of format 1, whose rating formula differs
    # The fields below cover the entries checked so far, which may be fewer than the checkpoint's.
    frontier: Frontier = field(default_factory=Frontier)
    games: dict[str, EnteredGame] = field(default_factory=dict)
    ratings: RatingsFold = field(default_factory=RatingsFold)

    def start_again(self) -> None:
        """Forgets which entries were checked, so that all are checked again."""
        self.former_games |= self.games
        self.frontier, self.games, self.ratings = Frontier(), {}, RatingsFold()
        self.doubted, self.ratings_outdated = set(), False


class _StoredSkill(msgspec.Struct, array_like=True, omit_defaults=True):
    game_type: str
    player_id: str
    mu: Mu
    sigma: Sigma
    games: Count
    opponents: tuple[str, ...]
    ledger_size: Count
    last_played: Annotated[int, Meta(ge=0, lt=2**48)] = 0  # an outdated rating has none


class _StateFile(msgspec.Struct):
    format: Literal["rapsheet-monitor"]
    format_version: Annotated[int, Meta(ge=1, le=2)]  # format 1 used another rating formula
    checkpoint: str
    verifier_key: str
    accepted: list[str]
    doubted: list[str]
    checked: Count
    frontier: list[Hash]
    games: StoredGames
    ratings: list[_StoredSkill]
    former_games: StoredGames = {}
    checksum: str = ""  # version 1 has none

    def computed_checksum(self) -> str:
        """A hash of the values that the checkpoint does not cover, whatever the JSON's layout."""
        parts = self.games, self.former_games, self.ratings
        return sha256(msgspec.msgpack.encode(parts, order="sorted")).hexdigest()


def load_state(path: Path) -> MonitorState | None:
    """None if the file is missing or empty."""
    try:
        data = path.read_bytes()
        text = data.decode(json.detect_encoding(data)).strip()
        return _state_of(msgspec.json.decode(text, type=_StateFile, strict=False)) if text else None
    except FileNotFoundError:
        return None
    except OSError as error:
        raise BadState(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        advice = "Name another file; this one was left alone."
        message = f"{path} is no state of this monitor, or is unreadable: {error}. {advice}"
        raise BadState(message) from None


def save_state(state: MonitorState, path: Path) -> None:
    """A failure leaves the old file intact."""
    assert state.checkpoint
    stored = _StateFile(
        "rapsheet-monitor",
        1 if state.ratings_outdated else 2,
        state.checkpoint.note,
        state.verifier_key,
        sorted(state.accepted),
        sorted(state.doubted),
        state.frontier.size,
        [each.hex() for each in state.frontier.hashes],
        _stored_games(state.games),
        [_StoredSkill(*key, **skill._asdict()) for key, skill in state.ratings.skills.items()],
        _stored_games(state.former_games),
    )
    stored.checksum = stored.computed_checksum()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, json.dumps(msgspec.to_builtins(stored)).encode() + b"\n")
    except OSError as error:
        raise BadState(f"Cannot write {path}: {error.strerror}.") from None


def _state_of(stored: _StateFile) -> MonitorState:
    """Refuses a file that contradicts itself, since its damage would be blamed on the server."""
    if stored.format_version > 1 and stored.checksum != stored.computed_checksum():
        raise ValueError("its games or ratings have been changed")
    checkpoint = parse_checkpoint(stored.checkpoint)
    frontier = Frontier(stored.checked, [*map(bytes.fromhex, stored.frontier)])
    if not checkpoint.is_signed_by(parse_verifier_key(stored.verifier_key).public_key):
        raise ValueError("its checkpoint is not signed by its key")
    if (
        len(frontier.hashes) != frontier.size.bit_count()
        or frontier.size > checkpoint.size
        or (frontier.size == checkpoint.size and frontier.root != checkpoint.root)
    ):
        raise ValueError("its hashes do not fit its checkpoint")
    state = MonitorState(
        checkpoint,
        stored.verifier_key,
        set(stored.accepted),
        set(stored.doubted),
        _entered_games(stored.former_games),
        any(stored.format_version == 1 or not each.last_played for each in stored.ratings),
        frontier,
        _entered_games(stored.games),
    )
    state.ratings.skills = {
        row[:2]: Skill(*row[2:]) for row in map(msgspec.structs.astuple, stored.ratings)
    }
    return state


def _stored_games(games: dict[str, EnteredGame]) -> StoredGames:
    return {key: (index, version, head.hex()) for key, (index, version, head) in games.items()}


def _entered_games(games: StoredGames) -> dict[str, EnteredGame]:
    return {key: EnteredGame(*game[:2], bytes.fromhex(game[2])) for key, game in games.items()}
