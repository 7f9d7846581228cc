"""Redis memory for a finished Duel, and the time to load one that is not cached.

Usage: python benchmarks/storage.py
"""

import asyncio
import time
from random import Random
from statistics import median

import uvloop

from rapsheet.client.cli.bench import load
from rapsheet.client.cli.bench.servers import bench_server
from rapsheet.client.local import LocalServer
from rapsheet.service.backend import Backend, open_backend
from rapsheet.service.redis.embedded.data_dir import redis_for_command
from rapsheet.service.settings import Settings

TABLES = 25
GAMES_A_TABLE = 12


async def play_duels(address: str, count: int, seed: int) -> list[str]:
    async with load.open_channel(address) as channel:
        game_ids, random = [], Random(seed)
        for _ in range(count):
            players = [await load.new_player(channel) for _ in range(2)]
            game_id = await load.start_game(players, "duel")
            await asyncio.gather(*[load.play_on_stream(p, game_id, random, float) for p in players])
            game_ids.append(game_id)
        return game_ids


async def settled_memory(backend: Backend) -> int:
    await asyncio.sleep(2)  # for the projections
    (node,) = await backend.database.info("memory")
    return int(node["used_memory"])


async def main(server: LocalServer, redis_url: str) -> None:
    settings = Settings()
    async with open_backend(redis_url, settings) as backend:
        await play_duels(server.address, 2, 0)
        before = await settled_memory(backend)
        tables = [play_duels(server.address, GAMES_A_TABLE, seed) for seed in range(TABLES)]
        game_ids = [game_id for table in await asyncio.gather(*tables) for game_id in table]
        used = await settled_memory(backend) - before
        print(
            f"{used / len(game_ids) / 1000:.1f} KB of Redis a finished Duel, with two new players"
        )

        games, seconds = backend.games, []
        for game_id in game_ids:
            began = time.perf_counter()
            await games.load(game_id)
            seconds.append(time.perf_counter() - began)
        print(f"{median(seconds) * 1000:.2f} ms to read and fold one (median of {len(game_ids)})")


if __name__ == "__main__":
    with bench_server() as server, redis_for_command(Settings(data_dir=server.data_dir)) as url:
        uvloop.run(main(server, url))
