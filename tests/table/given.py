"""Sets tables of the example game up by commands, and reads off what a command leads to."""

from contextlib import contextmanager

import pytest

from rapsheet.domain.catalog import GameType
from rapsheet.domain.table.create import Terms, create
from rapsheet.domain.table.decide import decide
from rapsheet.v1.game_pb2 import Scenario
from rapsheet.v1.table_pb2 import Join
from tests.kit.pig import Pig


class PigWithACampaign(Pig):
    def scenarios(self, content):
        return [Scenario(id="market", opponents=["greedy", "random"])]


PIG = GameType(PigWithACampaign())
HOST, GAME_ID, SEED, NOON = "host", "game-1", bytes(range(32)), 1_800_000_000_000


class Given:
    def __init__(self, seat_count=2, *players, **terms):
        commit = create(PIG, GAME_ID, HOST, Terms(seat_count, **terms), SEED, NOON)
        self.table, self.entries = commit.after, list(commit.entries)
        for player in players:
            self.do(player, Join())

    def do(self, actor, command, now=None):
        """The events that the command leads to."""
        commit = decide(self.table, actor, command, self.table.time if now is None else now)
        self.table = commit.after
        self.entries += commit.entries
        return [entry.payload for entry in commit.entries]


@contextmanager
def refused(kind, reason):
    with pytest.raises(kind) as caught:
        yield
    assert caught.value.reason == reason
