"""Every game's summary, on shelves so that any filter reads only the games that it lists.

An index entry is a shelf, and then the game's place: when it was created, and its id.
"""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import NamedTuple

from rapsheet.projections.model import (
    Change,
    Index,
    Projection,
    Put,
    Unindex,
    Update,
    on_turn,
    participants,
)
from rapsheet.v1.game_pb2 import (
    GAME_STATUS_FINISHED,
    GAME_STATUS_OPEN,
    GAME_STATUS_RUNNING,
    GameSummary,
)

STATUSES = GAME_STATUS_FINISHED, GAME_STATUS_RUNNING, GAME_STATUS_OPEN  # the fullest first
TIME_DIGITS = 11


def fold(update: Update) -> Iterator[Change]:
    game = update.game
    before, after = set(), set()
    if update.previous_turn:
        before.add(_turn_shelf(update.previous_turn, game.game_type))
    if waited_for := on_turn(game):
        after.add(_turn_shelf(waited_for, game.game_type))
    # Nobody comes or goes while a game runs, so a passing turn moves it on no other shelf.
    if not update.previous_status == game.status == GAME_STATUS_RUNNING:
        players = participants(game)
        after |= _shelves(game, game.status, players)
        if update.previous_status:
            before |= _shelves(game, update.previous_status, players | update.left)
    yield Put(game.id, game.SerializeToString())
    place = place_of(game)
    yield from (Unindex(shelf + place) for shelf in before - after)
    yield from (Index(shelf + place) for shelf in after)


PROJECTION = Projection("games", 1, fold)


class Search(NamedTuple):
    """Who asks, and for what. An empty filter lets every game through."""

    caller: str
    admin: bool = False
    game_type: str = ""
    status: int = 0
    player: str = ""
    my_turn: bool = False

    def shelves(self, installed: list[str]) -> list[str]:
        """Where the games that the caller may see are. None of them is on two of these."""
        game_types = [self.game_type] if self.game_type else installed
        if self.my_turn:
            return [_turn_shelf(self.caller, game_type) for game_type in game_types]
        owners = [self.player or "public"]
        if self.admin:
            owners.append(_pair(self.player, self.player) if self.player else "private")
        elif self.caller:
            owners.append(_pair(self.caller, self.player or self.caller))
        return [
            _shelf(owner, game_type, status)
            for owner in owners
            for status in ([self.status] if self.status else STATUSES)
            for game_type in game_types
        ]

    def matches(self, game: GameSummary) -> bool:
        """A game can change between the reading of its shelf and of its summary."""
        if self.status not in (0, game.status) or (self.my_turn and on_turn(game) != self.caller):
            return False
        if game.private and not self.admin and self.caller not in participants(game):
            return False
        return not self.player or self.player in participants(game)


def place_of(game: GameSummary) -> str:
    created = game.create_time
    return f"{created.seconds * 1000 + created.nanos // 10**6:0{TIME_DIGITS}x}{game.id}"


def game_at(place: str) -> str:
    return place[TIME_DIGITS:]


def _shelves(game: GameSummary, status: int, players: set[str]) -> set[str]:
    if game.private:
        owners = ["private", *(_pair(*two) for two in combinations_with_replacement(players, 2))]
    else:
        owners = ["public", *players]
    return {_shelf(owner, game.game_type, status) for owner in owners}


def _pair(one: str, other: str) -> str:
    """The owner of the private games that both take part in."""
    return "+" + "+".join(sorted({one, other}))


def _shelf(owner: str, game_type: str, status: int) -> str:
    return f"{owner}/{game_type}/{status}/"


def _turn_shelf(player: str, game_type: str) -> str:
    return f"{player}/{game_type}/turn/"
