"""A series of games between bots, without a server, and its score."""

from collections import deque
from dataclasses import dataclass
from random import Random
from time import process_time
from typing import NamedTuple

from google.protobuf.message import Message

from rapsheet.client.audit.keys import TEST_KEY
from rapsheet.domain.audit.export import Header, write_export
from rapsheet.domain.catalog import GameType
from rapsheet.domain.dice import SEED_BYTES
from rapsheet.domain.rules import Bot, Position
from rapsheet.domain.table.lobby.create import Terms, arrange
from rapsheet.domain.table.local import START_TIME, LocalTable
from rapsheet.support.plugins import installed_games
from rapsheet.v1.game_pb2 import Result
from rapsheet.v1.table_pb2 import Arrange, SeatHolder


@dataclass
class Score:
    wins: int = 0
    decisions: int = 0
    cpu_seconds: float = 0

    def add(self, other: "Score") -> None:
        self.wins += other.wins
        self.decisions += other.decisions
        self.cpu_seconds += other.cpu_seconds

    @property
    def ms_per_decision(self) -> float:
        return 1000 * self.cpu_seconds / max(self.decisions, 1)


class Contestant:
    """A bot that keeps its score."""

    def __init__(self, name: str, bot: Bot) -> None:
        self.name, self.bot, self.score = name, bot, Score()

    def __call__(self, position: Position, random: Random) -> Message:
        began = process_time()
        move = self.bot(position, random)
        self.score.cpu_seconds += process_time() - began
        self.score.decisions += 1
        return move


class Played(NamedTuple):
    """One game of a series."""

    game_id: str
    result: Result
    scores: list[Score]  # in the order of the series' bots
    export: str  # empty unless the series is `exported`


class Series(NamedTuple):
    """All that decides its games. The game and the bots are named, so that it pickles."""

    game_type: str
    terms: Terms
    bots: list[str]
    seed: int
    exported: bool = False

    def play(self, number: int) -> Played:
        game_type = installed_games().newest(self.game_type)
        contestants = [Contestant(name, game_type.rules.bots[name]) for name in self.bots]
        game = play_round(game_type, self.terms, contestants, self.seed, number)
        assert game.result is not None
        header = Header(game.table.id, game_type.rules.name)
        lines = write_export(header, game.entries, TEST_KEY) if self.exported else []
        export = "".join(f"{line}\n" for line in lines)
        return Played(game.table.id, game.result, [each.score for each in contestants], export)


def play_round(
    game_type: GameType, terms: Terms, contestants: list[Contestant], seed: int, number: int
) -> LocalTable:
    """Plays game `number` of a series. Seats rotate by one each game, except in a scenario."""
    shift = 0 if terms.scenario else number % len(contestants)
    seated = contestants[shift:] + contestants[:shift]
    seats = [SeatHolder(bot=each.name) for each in seated]
    if terms.scenario:  # its first seat must be a player's
        seats[0] = SeatHolder(player_id="player-0")
    random = Random(f"{seed}/{number}/{_setting(game_type, terms, seated)}")
    game_id, secret = random.randbytes(10).hex(), random.randbytes(SEED_BYTES)
    command = Arrange(seats=seats, start=True)
    created = arrange(game_type, game_id, terms, command, secret, START_TIME)
    game = LocalTable(created.after, created.entries, random)
    deque(game.play(seated), maxlen=0)
    assert game.result is not None
    for seat in game.result.winners:
        seated[seat].score.wins += 1
    return game


def _setting(game_type: GameType, terms: Terms, seated: list[Contestant]) -> str:
    """What tells one series from another with the same seed, so that they share no game id.

    `verify` would take two games with one id for a fork.
    """
    messages = terms.options, terms.content and terms.content.message
    chosen = [each and each.SerializeToString(deterministic=True) for each in messages]
    rules, bots = game_type.rules, [each.name for each in seated]
    return repr((rules.name, rules.version, terms.scenario, bots, chosen))
