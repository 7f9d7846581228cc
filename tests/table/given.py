"""Sets tables of the example game up by commands, and reads off what a command leads to."""

from contextlib import contextmanager
from random import Random

import pytest

from rapsheet.domain.catalog import GameType
from rapsheet.domain.table.lobby.create import Terms, create
from rapsheet.domain.table.local import LocalTable
from rapsheet.domain.table.show.games import show_game
from rapsheet.domain.table.state import SERVER
from rapsheet.domain.table.time.timeouts import timeout_command
from rapsheet.v1.game_pb2 import (
    PROPOSAL_KIND_ABORT,
    PROPOSAL_KIND_DRAW,
    PROPOSAL_KIND_PAUSE,
    Clock,
    Scenario,
)
from rapsheet.v1.table_pb2 import AnswerProposal, Join, Propose
from tests.kit.pig import Pig


class PigWithACampaign(Pig):
    def scenarios(self, content):
        return [Scenario(id="market", opponents=["greedy", "random"])]


PIG = GameType(PigWithACampaign())
HOST, GAME_ID, SEED, NOON = "host", "game-1", bytes(range(32)), 1_800_000_000_000
SECOND = 1000
DRAW, ABORT = Propose(kind=PROPOSAL_KIND_DRAW), Propose(kind=PROPOSAL_KIND_ABORT)
PAUSE, YES, NO = Propose(kind=PROPOSAL_KIND_PAUSE), AnswerProposal(accept=True), AnswerProposal()


def clock(per_turn=0, bank=0, increment=0, on_expiry=0, bot=""):
    """In seconds."""
    made = Clock(on_expiry=on_expiry, bot=bot)
    for name, seconds in ("per_turn", per_turn), ("bank", bank), ("increment", increment):
        if seconds:
            getattr(made, name).FromMilliseconds(round(seconds * SECOND))
    return made


class Given(LocalTable):
    def __init__(self, seat_count=2, *players, game_type=PIG, seed=SEED, **terms):
        commit = create(game_type, GAME_ID, HOST, Terms(seat_count, **terms), seed, NOON)
        super().__init__(commit.after, commit.entries, Random(0))
        for player in players:
            self.do(player, Join())

    def do(self, actor, command, now=None):
        """The events that the command leads to."""
        commit = self.apply(actor, command, self.table.time if now is None else now)
        return [entry.payload for entry in commit.entries]

    def move(self, move=None, after=0, seat=None):
        """Makes a move, by default the first listed, `after` so many seconds."""
        table = self.table
        position = table.position(seat)
        holder = table.seating.seats[position.seat]
        actor = SERVER if table.bot_of(position.seat) else holder.player_id
        return self.do(actor, move or position.moves[0], table.time + after * SECOND)

    def finish_turn(self, after=0):
        seat = self.table.waiting_for
        self.move(after=after)
        while self.table.waiting_for == seat:
            self.move()

    def time_out(self):
        return self.do(SERVER, timeout_command(self.table), self.table.deadline)

    def shown(self, player=""):
        return show_game(self.table, player, self.table.sight_of(player), {})

    def seconds_left(self):
        return [seat.time_left.seconds for seat in self.shown().seats]


def under_way(*players, **terms):
    """Every player has had a turn, and it is the first one's again."""
    players = players or ("red", "blue")
    game = Given(len(players), *players, **terms)
    for _ in players:
        game.finish_turn()
    return game


@contextmanager
def refused(kind, reason):
    with pytest.raises(kind) as caught:
        yield
    assert caught.value.reason == reason
