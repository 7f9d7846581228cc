"""How verifying and replaying grow with a game's length: python benchmarks/audit.py"""

import subprocess
import sys
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from google.protobuf.message import Message

from rapsheet.domain.audit.export import Header, write_export
from rapsheet.domain.rules import Position
from rapsheet.domain.table.decide import decide
from rapsheet.domain.table.entry import Entry
from rapsheet.domain.table.lobby.create import Terms
from rapsheet.domain.table.simulate import simulate
from rapsheet.domain.table.state import SERVER
from rapsheet.games.chase.v1.chase_pb2 import Options
from rapsheet.support.plugins import installed_games
from rapsheet.v1.table_pb2 import Void

CHASE = installed_games().newest("chase")
SEATS = 4
FACTORS = (0, 1, 10, 20, 40, 80)  # 0 shows what starting Python costs
RUNS = 3
# A child counts its parent's memory as its own, so a small process starts the command.
MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""


def usual_length() -> int:
    """The median count of events in a game between greedy bots."""
    bots = [CHASE.rules.bots["greedy"]] * SEATS
    games = [list(simulate(CHASE, Terms(), bots, Random(seed))) for seed in range(21)]
    return int(median(commits[-1].after.version for commits in games))


def dawdle(position: Position, random: Random) -> Message:
    """Drives anywhere but to Ede."""
    scene = position.view.scene
    elsewhere = [move for move in position.moves if getattr(move, "destination", None) != scene]
    return random.choice(elsewhere or position.moves)


def export_of(length: int) -> str:
    """A game that is voided once it has that many events."""
    terms = Terms(options=Options(max_rounds=1000))
    for seed in range(20):
        entries: list[Entry] = []
        for _, added, table in simulate(CHASE, terms, [dawdle] * SEATS, Random(seed)):
            entries += added
            if table.version >= length and not table.finished:
                entries += decide(table, SERVER, Void(), table.time).entries
                key = Ed25519PrivateKey.generate()
                return "\n".join(write_export(Header(table.id, "chase"), entries, key))
    raise SystemExit(f"No game reached {length} events.")


def cost(command: str, path: Path) -> str:
    """The least CPU time and peak memory of a few runs."""
    words = [sys.executable, "-c", MEASURE, sys.executable, "-m", "rapsheet", command, str(path)]
    runs = [subprocess.check_output(words).split() for _ in range(RUNS)]
    megabyte = 2**20 if sys.platform == "darwin" else 2**10
    seconds, memory = min(float(run[0]) for run in runs), min(int(run[1]) for run in runs)
    return f"{seconds:.2f} s | {memory / megabyte:.0f} MB"


def main() -> None:
    usual = usual_length()
    print("| Length | Events | File | `verify` CPU | memory | `replay` CPU | memory |")
    print("|---|---|---|---|---|---|---|")
    with TemporaryDirectory() as folder:
        path = Path(folder) / "game.jsonl"
        for factor in FACTORS:
            path.write_text(text := export_of(factor * usual))
            size = f"{len(text.splitlines()) - 2:,} | {len(text) / 2**20:.1f} MB"
            print(f"| {factor} x | {size} | {cost('verify', path)} | {cost('replay', path)} |")


if __name__ == "__main__":
    main()
