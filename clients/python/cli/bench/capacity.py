"""Finds how many games at human pace a server carries."""

from math import ceil

from rapsheet.client.cli.bench.generator import Figures, LoadGenerator
from rapsheet.client.cli.bench.load import BenchFailed

HUMAN_PACE = 3.0
MAX_P99_MS = 100
MAX_GAMES = 20_000
MAX_STEPS = 12
# Games are added in large steps until this share of the cores is in use, and then in small ones.
NEARLY_FULL = 0.7
SMALLEST_STEP, LARGEST_STEP = 1.15, 4.0


async def find_capacity(
    generator: LoadGenerator, cores: int, warmup: float, seconds: float
) -> Figures:
    """Adds games until the p99 or the CPU is over its limit, and returns the last step within both.

    `limit_found` is false if the steps ran out first, so that the server may carry more.
    """
    carried: Figures = {}
    for step in range(1, MAX_STEPS + 1):
        figures = await generator.measure(warmup, seconds)
        if not is_carried(figures, cores):  # one pause of the machine is enough to spoil a p99
            figures = await generator.measure(0, seconds)
        if limit_found := not is_carried(figures, cores):
            break
        carried = figures
        if step == MAX_STEPS or generator.games >= MAX_GAMES:
            break
        await generator.add_games(next_count(figures, cores) - generator.games)
    if not carried:
        raise BenchFailed(
            f"Even {generator.games} games had a p99 of {figures['p99_ms']} ms on "
            f"{figures['cores_used']} cores; give fewer --games or a slower --pace."
        )
    return carried | {"games_per_core": carried["games"] // cores, "limit_found": limit_found}


def is_carried(figures: Figures, cores: int) -> bool:
    return figures["p99_ms"] < MAX_P99_MS and figures["cores_used"] <= cores


def next_count(figures: Figures, cores: int) -> int:
    room = NEARLY_FULL * cores / max(figures["cores_used"], 0.01)
    return min(ceil(figures["games"] * min(max(room, SMALLEST_STEP), LARGEST_STEP)), MAX_GAMES)
