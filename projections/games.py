"""Every game's summary, indexed so that any filter reads only the games that it lists.

An index entry is a prefix that names a filter, then the game's sort key: its creation time and id.
"""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import combinations_with_replacement
from typing import NamedTuple

from rapsheet.domain.chain import frame
from rapsheet.domain.table.results import CALLED_OFF
from rapsheet.projections.model import (
    Change,
    Index,
    Projection,
    Put,
    Unindex,
    Update,
    participants,
    players_on_turn,
)
from rapsheet.v1.game_pb2 import (
    GAME_STATUS_FINISHED,
    GAME_STATUS_OPEN,
    GAME_STATUS_RUNNING,
    GameSummary,
)

# The one with the most games first.
STATUSES = GAME_STATUS_FINISHED, GAME_STATUS_RUNNING, GAME_STATUS_OPEN
TIME_DIGITS = 11
GAME_TYPES = "@types/"  # the index prefix of every game type that has games, installed or not


def fold(update: Update) -> Iterator[Change]:
    game = update.game
    anyone = game.simultaneous or game.result.reason in CALLED_OFF  # see `Update.previous_turn`
    earlier = participants(game) | update.left if anyone else {update.previous_turn}
    before = {_turn_prefix(player, game.game_type) for player in earlier if player}
    after = {_turn_prefix(player, game.game_type) for player in players_on_turn(game)}
    # While a game runs and is not casual, its seats are fixed and only the turn prefixes change.
    if game.casual or not update.previous_status == game.status == GAME_STATUS_RUNNING:
        players = participants(game)
        after |= _prefixes(game, game.status, players)
        if game.casual:  # remember who lost a seat: they are no longer listed, but did play
            after |= {_former_prefix(player) for player in update.left}
        if update.previous_status:
            before |= _prefixes(game, update.previous_status, players | update.left)
    yield Put(game.id, game.SerializeToString())
    if not update.previous_status:
        yield Index(GAME_TYPES + game.game_type)
    sort_key = sort_key_of(game)
    yield from (Unindex(prefix + sort_key) for prefix in before - after)
    yield from (Index(prefix + sort_key) for prefix in after)


PROJECTION = Projection("games", 2, fold)


class Search(NamedTuple):
    """Who asks, and for what. An empty filter lets every game through."""

    caller: str
    admin: bool = False
    game_type: str = ""
    status: int = 0
    player: str = ""
    my_turn: bool = False
    labels: Sequence[tuple[str, str]] = ()  # the index of the first label is the one that is read
    rules_version: int = 0
    lost_seat: bool = False  # finds only the casual games that `player` no longer takes part in

    def index_prefixes(self, known: list[str], version: int = PROJECTION.version) -> list[str]:
        """The index prefixes to read in a model of that version. No game is under two of them."""
        if self.lost_seat:
            return [_former_prefix(self.player)]
        game_types = [self.game_type] if self.game_type else known
        if self.my_turn:
            return [_turn_prefix(self.caller, game_type) for game_type in game_types]
        label = label_owner(*self.labels[0]) if self.labels else ""
        # Version 1, which serves until it is rebuilt, does not index a player's games by label.
        own_label = label if version > 1 else ""
        on_version = _on_version(self.rules_version)
        owners = [self.player + own_label if self.player else label or f"public{on_version}"]
        if self.admin and self.player:
            owners.append(_pair(self.player, self.player) + own_label)
        elif self.admin:
            owners.append(_private(label) if label else f"private{on_version}")
        elif self.caller:
            owners.append(_pair(self.caller, self.player or self.caller) + own_label)
        return [
            _prefix(owner, game_type, status)
            for owner in owners
            for status in ([self.status] if self.status else STATUSES)
            for game_type in game_types
        ]

    def matches(self, game: GameSummary) -> bool:
        """Checks the filters again, since a game can change after the index was read."""
        if self.lost_seat:
            return self.player not in participants(game)
        if self.my_turn and self.caller not in players_on_turn(game):
            return False
        if self.status not in (0, game.status) or self.rules_version not in (0, game.rules_version):
            return False
        if game.private and not self.admin and self.caller not in participants(game):
            return False
        if game.rematch_of and self.status == GAME_STATUS_OPEN and not (self.admin or self.player):
            return False  # nobody else can join it, so it is no open table
        if any(game.labels.get(key) != value for key, value in self.labels):
            return False
        return not self.player or self.player in participants(game)


def player_prefixes(player: str) -> list[str]:
    """The index prefixes of all games in which the player takes part, or has lost a seat."""
    return [f"{player}/", f"{_pair(player, player)}/", _former_prefix(player)]


def sort_key_of(game: GameSummary) -> str:
    created = game.create_time
    return f"{created.seconds * 1000 + created.nanos // 10**6:0{TIME_DIGITS}x}{game.id}"


def game_id_of(sort_key: str) -> str:
    return sort_key[TIME_DIGITS:]


def label_owner(key: str, value: str) -> str:
    """The start of the index prefix for a label's games. It is hashed, as a label is free text."""
    return "#" + sha256(frame(key.encode(), value.encode())).hexdigest()[:16]


def _prefixes(game: GameSummary, status: int, players: set[str]) -> set[str]:
    labels = [label_owner(*label) for label in game.labels.items()]
    on_version = _on_version(game.rules_version)
    if game.private:
        people = {_pair(*two) for two in combinations_with_replacement(players, 2)}
        owners = ["private", f"private{on_version}", *map(_private, labels)]
    else:
        people, owners = players, ["public", f"public{on_version}", *labels]
    owners += [each + label for each in people for label in ["", *labels]]
    return {_prefix(owner, game.game_type, status) for owner in owners}


def _on_version(rules_version: int) -> str:
    return f"@{rules_version}" if rules_version else ""


def _private(label: str) -> str:
    """The start of the prefix for a label's private games. They sort beside its public ones."""
    return f"{label}+"


def _pair(one: str, other: str) -> str:
    """The start of the prefix for the private games in which both players take part."""
    return "+" + "+".join(sorted({one, other}))


def _prefix(owner: str, game_type: str, status: int) -> str:
    return f"{owner}/{game_type}/{status}/"


def _former_prefix(player: str) -> str:
    return f"-{player}/"


def _turn_prefix(player: str, game_type: str) -> str:
    return f"{player}/{game_type}/turn/"
