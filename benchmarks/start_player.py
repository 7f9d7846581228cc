"""How often round 1's start player wins a Duel between strong bots.

Usage: python benchmarks/start_player.py [GAMES]
"""

import math
import sys
from collections import Counter
from random import Random

from rapsheet.domain.catalog import GameType
from rapsheet.domain.table.lobby.create import Terms
from rapsheet.domain.table.simulate import simulate
from rapsheet.games.duel.v1.duel_pb2 import RoundStarted
from rapsheet.support.plugins import installed_games


def outcome(duel: GameType, seed: int) -> str:
    commits = list(simulate(duel, Terms(), [duel.rules.bots["strong"]] * 2, Random(seed)))
    events = (entry.payload for commit in commits for entry in commit.entries)
    first_round = next(event for event in events if isinstance(event, RoundStarted))
    result = commits[-1].after.seating.result
    if not result or not result.winners:
        return "Draw"
    return "Start player" if first_round.start_seat in result.winners else "Second player"


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 2000
    duel = installed_games().newest("duel")
    for name, count in Counter(outcome(duel, seed) for seed in range(games)).most_common():
        share = count / games
        error = math.sqrt(share * (1 - share) / games)
        print(f"{name}: {count:,} of {games:,}, {share:.1%} (standard error {error:.1%})")
