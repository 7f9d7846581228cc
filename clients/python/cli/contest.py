"""A series of games between bots, without a server, and its score."""

from collections import deque
from dataclasses import dataclass
from random import Random
from time import process_time

from google.protobuf.message import Message

from rapsheet.domain.catalog import GameType
from rapsheet.domain.rules import Bot, Position
from rapsheet.domain.table.lobby.create import Terms
from rapsheet.domain.table.simulate import simulate
from rapsheet.v1.game_pb2 import Result


@dataclass
class Contestant:
    """A bot that counts its wins, decisions and CPU time."""

    name: str
    bot: Bot
    wins: int = 0
    decisions: int = 0
    cpu_seconds: float = 0

    def __call__(self, position: Position, random: Random) -> Message:
        began = process_time()
        move = self.bot(position, random)
        self.cpu_seconds += process_time() - began
        self.decisions += 1
        return move

    @property
    def ms_per_decision(self) -> float:
        return 1000 * self.cpu_seconds / max(self.decisions, 1)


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
        seated[seat].wins += 1
    return result
