"""A series of games between bots, without a server, and its score."""

from collections import deque
from dataclasses import dataclass
from random import Random
from time import process_time
from typing import NamedTuple

from google.protobuf.message import Message

from rapsheet.domain.catalog import GameType
from rapsheet.domain.rules import Bot, Position
from rapsheet.domain.table.lobby.create import Terms
from rapsheet.domain.table.local import simulate
from rapsheet.support.plugins import installed_games
from rapsheet.v1.game_pb2 import Result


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

    def __init__(self, bot: Bot) -> None:
        self.bot, self.score = bot, Score()

    def __call__(self, position: Position, random: Random) -> Message:
        began = process_time()
        move = self.bot(position, random)
        self.score.cpu_seconds += process_time() - began
        self.score.decisions += 1
        return move


class Series(NamedTuple):
    """All that decides its games. The game and the bots are named, so that it pickles."""

    game_type: str
    terms: Terms
    bots: list[str]
    seed: int

    def play(self, number: int) -> tuple[Result, list[Score]]:
        game_type = installed_games().newest(self.game_type)
        contestants = [Contestant(game_type.rules.bots[name]) for name in self.bots]
        result = play_round(game_type, self.terms, contestants, self.seed, number)
        return result, [each.score for each in contestants]


def play_round(
    game_type: GameType, terms: Terms, contestants: list[Contestant], seed: int, number: int
) -> Result:
    """Plays game `number` of a series. Seats rotate by one each game, except in a scenario."""
    shift = 0 if terms.scenario else number % len(contestants)
    seated = contestants[shift:] + contestants[:shift]
    (last,) = deque(simulate(game_type, terms, seated, Random(f"{seed}/{number}")), maxlen=1)
    result = last.after.seating.result
    assert result is not None
    for seat in result.winners:
        seated[seat].score.wins += 1
    return result
