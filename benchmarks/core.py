"""What the pure core costs, without gRPC or Redis. Usage: python benchmarks/core.py"""

import time
from collections.abc import Callable
from random import Random

from google.protobuf.duration_pb2 import Duration

from rapsheet.domain.catalog import GameType
from rapsheet.domain.rules import SPECTATOR, random_bot
from rapsheet.domain.table.decide import decide
from rapsheet.domain.table.evolve import fold, table_before
from rapsheet.domain.table.lobby.create import Terms
from rapsheet.domain.table.show.games import show_event, show_game
from rapsheet.domain.table.simulate import simulate
from rapsheet.support.plugins import installed_games
from rapsheet.v1.game_pb2 import Clock

GAMES = 30
TERMS = {
    "plain": Terms(),
    "with a clock": Terms(
        clock=Clock(bank=Duration(seconds=86_400), increment=Duration(seconds=2))
    ),
}


def microseconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return (time.process_time() - began) * 1e6


def measure(game_type: GameType, terms: Terms) -> dict[str, float]:
    """Seeded games between two random bots, gone through again with warm caches."""
    rules, random = game_type.rules, Random(1)
    games = [list(simulate(game_type, terms, [random_bot] * 2, random)) for _ in range(GAMES)]
    commits = [commit for game in games for commit in game if commit.before.on_turn]
    moves = [
        (before, envelope.actor, game_type.moves[packed.type_url].FromString(packed.value))
        for before, entries, _ in commits
        if (packed := (envelope := entries[0].envelope).command)
    ]
    logs = [(game[0].after.id, [e.record for c in game for e in c.entries]) for game in games]

    def decide_all() -> None:
        for table, actor, move in moves:
            decide(table, actor, move, table.time)

    def show_all() -> None:
        for _, entries, table in commits:
            player = table.on_turn.player_id if table.on_turn else ""
            show_game(table, player, table.sight_of(player), {})
            for entry in entries:
                show_event(entry, rules, SPECTATOR)

    def fold_all() -> None:
        for game_id, records in logs:
            fold(table_before(installed_games(), game_id, records[0]), records)

    events = sum(len(records) for _, records in logs)
    return {
        "moves a game": len(moves) / GAMES,
        "events a game": events / GAMES,
        "µs to decide, draw and hash a move": microseconds(decide_all) / len(moves),
        "µs to show its events, view and legal moves": microseconds(show_all) / len(moves),
        "µs to parse and fold an event": microseconds(fold_all) / events,
    }


if __name__ == "__main__":
    for name in installed_games().names:
        for kind, terms in TERMS.items():
            print(f"{name}, {kind}")
            for label, figure in measure(installed_games().newest(name), terms).items():
                print(f"{figure:9.1f}  {label}")
