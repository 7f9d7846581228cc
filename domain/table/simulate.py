"""Plays whole games with bots, without a server. The same random source gives the same game."""

from collections.abc import Iterator, Sequence
from random import Random

from rapsheet.domain.catalog import GameType
from rapsheet.domain.dice import SEED_BYTES
from rapsheet.domain.rules import Bot
from rapsheet.domain.table.decide import decide
from rapsheet.domain.table.lobby.create import Terms, create
from rapsheet.domain.table.recorder import Commit
from rapsheet.v1.table_pb2 import Join

START_TIME = 1_800_000_000_000


def simulate(
    game_type: GameType, terms: Terms, bots: Sequence[Bot], random: Random
) -> Iterator[Commit]:
    """Yields each commit of a game. `bots` play the seats in order, a scenario's opponents too."""
    players = [f"player-{seat}" for seat in range(len(bots))]
    game_id, seed = random.randbytes(10).hex(), random.randbytes(SEED_BYTES)
    terms = terms._replace(seat_count=len(bots))
    commit = create(game_type, game_id, players[0], terms, seed, START_TIME)
    yield commit
    for player in players[: commit.after.seating.seats.count(None)]:
        join = Join(client_seed=random.randbytes(SEED_BYTES))
        commit = decide(commit.after, player, join, START_TIME)
        yield commit
    while occupant := commit.after.on_turn:
        table = commit.after
        position = table.position()
        move = bots[position.seat](position, random)
        commit = decide(table, occupant.player_id, move, table.time + 1000)
        yield commit
