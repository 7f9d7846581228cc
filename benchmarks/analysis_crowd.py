"""What a crowd that asks for analyses costs the players and their bots."""

import asyncio
import time
from functools import partial
from random import Random
from statistics import median

from benchmarks.run import Run
from rapsheet.client.cli.bench import load
from rapsheet.client.cli.bench.generator import Workload, generate_load
from rapsheet.client.cli.bench.servers import bench_server
from rapsheet.client.local import LocalServer
from rapsheet.v1 import game_service_pb2 as pb

LEAD_IN_SECONDS = 1
PAUSE_SECONDS = 0.05  # before each move against the bot


def delays(run: Run) -> None:
    """Each round has new games, so no analysis is cached. Both players ask for each."""
    games, seconds = run.size((16, 4), (8, 0.5))

    async def measure(server: LocalServer) -> None:
        async with load.open_channel(server.address) as channel:
            rival, *pair = [await load.new_player(channel) for _ in range(3)]
            await _ask(pair[0], await _finished_duel(pair, 0))  # starts the analysis process
            for _ in range(run.rounds):
                pairs = [[await load.new_player(channel) for _ in range(2)] for _ in range(games)]
                ids = [await _finished_duel(pair, n) for n, pair in enumerate(pairs)]
                calm = await _latencies(server, rival, seconds)
                asks = [
                    _ask(each, id_) for two, id_ in zip(pairs, ids, strict=True) for each in two
                ]
                crowd = asyncio.gather(*asks)
                loaded = await _latencies(server, rival, seconds)
                if crowd.done():
                    raise load.BenchFailed("The analyses ended before the measurement did.")
                await crowd
                for name, before in calm.items():
                    after = loaded[name]
                    run.record(name, {"Calm": before, "Loaded": after, "Ratio": after / before})

    with bench_server() as server:
        run.wait(measure(server))


async def _ask(player: load.Player, game_id: str) -> None:
    await load.send(player, "GetAnalysis", pb.GetAnalysisRequest(game_id=game_id))


async def _finished_duel(players: list[load.Player], seed: int) -> str:
    game_id = await load.start_game(players, "duel")
    play = partial(load.play_on_stream, game_id=game_id, random=Random(seed), acknowledged=id)
    await asyncio.gather(*map(play, players))
    return game_id


async def _latencies(server: LocalServer, rival: load.Player, seconds: float) -> dict[str, float]:
    thinking: list[float] = []
    async with generate_load([server], Workload(pace=0.5)) as players, asyncio.TaskGroup() as group:
        await players.set_games(32)
        duels = group.create_task(_play_the_bot(rival, thinking))
        moves = await players.measure(LEAD_IN_SECONDS, seconds)
        duels.cancel()
    figures = {f"A move's {key}, ms": moves[f"{key}_ms"] for key in ("p50", "p99")}
    return figures | {"A bot's move, p50, ms": 1000 * median(thinking)}


async def _play_the_bot(player: load.Player, thinking: list[float]) -> None:
    """Plays Duels against `strong`, and notes how long each update took that it had to cause."""
    random, create = Random(0), pb.CreateGameRequest(game_type="duel", opponents=["strong"])
    while True:
        create.command_id = str(time.time_ns())
        game_id = (await load.send(player, "CreateGame", create)).game.id
        join = pb.JoinGameRequest(command_id="join", game_id=game_id, client_seed=bytes(32))
        await load.send(player, "JoinGame", join)
        since, watch = None, pb.WatchGameRequest(game_id=game_id)
        async for update in player.games.WatchGame(watch, metadata=player.metadata):
            if not update.HasField("game"):
                continue
            if since:
                thinking.append(time.perf_counter() - since)
            since = None if update.game.legal_moves else time.perf_counter()
            if update.game.legal_moves:
                await asyncio.sleep(PAUSE_SECONDS)
                await load.send(player, "SubmitMove", load.random_move(update.game, random))
