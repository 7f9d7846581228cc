"""Finds how many games at human pace a server carries."""

from math import ceil, isqrt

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
    """Adds games until the p99 or the CPU is over its limit, then bisects for the most games.

    `limit_found` is false if the steps ran out first, so that the server may carry more.
    """
    carried: Figures = {}
    too_many = 0
    for step in range(1, MAX_STEPS + 1):
        figures = await generator.measure(warmup, seconds)
        if not is_carried(figures, cores):  # one pause of the machine is enough to spoil a p99
            figures = await generator.measure(0, seconds)
        if is_carried(figures, cores):
            carried = figures
        else:
            too_many = generator.games
        most = int(carried.get("games", 0))
        if not most or step == MAX_STEPS or 0 < too_many <= ceil(most * SMALLEST_STEP):
            break
        count = max(isqrt(most * too_many), most + 1) if too_many else next_count(figures, cores)
        if count == generator.games:
            break
        await generator.set_games(count)
    if not carried:
        raise BenchFailed(
            f"Even {generator.games} games had a p99 of {figures['p99_ms']} ms on "
            f"{figures['cores_used']} cores; give fewer --games or a slower --pace."
        )
    return carried | {"games_per_core": carried["games"] // cores, "limit_found": too_many > 0}


def is_carried(figures: Figures, cores: int) -> bool:
    return figures["p99_ms"] < MAX_P99_MS and figures["cores_used"] <= cores


def next_count(figures: Figures, cores: int) -> int:
    room = NEARLY_FULL * cores / max(figures["cores_used"], 0.01)
    return min(ceil(figures["games"] * min(max(room, SMALLEST_STEP), LARGEST_STEP)), MAX_GAMES)
