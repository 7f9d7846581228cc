"""Row `hold`: the longest that one call or background task holds the event loop."""

import asyncio
import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import grpc

from benchmarks.ratios.audience import SPECTATORS, watch_game
from benchmarks.ratios.fixtures import LOBBY_GAMES, reconnect
from benchmarks.ratios.rows import Sample
from benchmarks.ratios.session import NO_RATE_LIMITS, Session
from benchmarks.ratios.stepped_game import SteppedGame
from rapsheet.client.cli.bench import load
from rapsheet.client.local import LocalServer
from rapsheet.v1 import game_service_pb2 as pb
from rapsheet.v1 import query_service_pb2 as queries
from rapsheet.v1.admin_service_pb2 import WatchFeedRequest
from rapsheet.v1.admin_service_pb2_grpc import AdminServiceStub
from rapsheet.v1.query_service_pb2_grpc import QueryServiceStub

HEARTBEAT_SECONDS = 3


class Holds:
    """Reads the log of probe/sitecustomize.py."""

    def __init__(self, log: Path) -> None:
        self.longest_ms: dict[str, float] = {}
        self.crowded_turn_ms: dict[str, float] = {}
        self.env = {"PYTHONPATH": str(Path(__file__).parent / "probe"), "LOOP_HOLD_LOG": str(log)}
        self._log = log
        log.touch()

    @asynccontextmanager
    async def during(self, case: str, crowd: bool = False) -> AsyncIterator[None]:
        """Counts the longest turn of the loop or, where a `crowd` of calls shares it, of a task."""
        self._log.write_text("")
        yield
        await asyncio.sleep(0.1)  # for the tick after the last turn
        figures = [float(seconds) * 1000 for seconds in self._log.read_text().split()]
        turn, step = max(figures[::2]), max(figures[1::2])
        self.longest_ms[case] = step if crowd else turn
        if crowd:
            self.crowded_turn_ms[f"{case}, all tasks of a turn (ms, not counted)"] = turn


async def measure(session: Session) -> AsyncIterator[Sample]:
    fixtures, admin_token = await session.fixtures(), ""
    with session.server() as plain:
        for _ in range(session.runs):
            holds = Holds(session.folder / "holds.log")
            env = NO_RATE_LIMITS | holds.env | {"RAPSHEET_HEARTBEAT": str(HEARTBEAT_SECONDS)}
            with session.server(fixtures=fixtures, env=env) as server:
                admin_token = admin_token or _admin_token(session, server)
                async with load.open_channel(server.address) as channel:
                    await _read(holds, channel, fixtures.largest, admin_token)
                    await _play_to_the_end(holds, channel, fixtures.largest)
            worst = max(holds.longest_ms, key=holds.longest_ms.__getitem__)
            details = {f"{case} (ms)": ms for case, ms in holds.longest_ms.items()}
            details |= holds.crowded_turn_ms
            details["Events in the game"] = fixtures.largest.game.version
            move_ms = await session.move_cost(plain) / 1000
            yield Sample("hold", holds.longest_ms[worst], move_ms, details, worst)


async def _read(
    holds: Holds, channel: grpc.aio.Channel, table: SteppedGame, admin_token: str
) -> None:
    player, head = reconnect(table.players[0], channel), table.game
    async with holds.during("Loading the game"):
        await load.send(player, "GetGame", pb.GetGameRequest(game_id=head.id))
    async with holds.during("ListEvents"):
        for after in range(0, head.version, 1000):
            page = pb.ListEventsRequest(game_id=head.id, after_version=after)
            await load.send(player, "ListEvents", page)
    async with holds.during("GetGame at a past version"):
        for version in 100, head.version // 2, head.version - 500:
            past = pb.GetGameRequest(game_id=head.id, at_version=version)
            await load.send(player, "GetGame", past)
    async with holds.during("A repeated command"):
        mover, move = table.moves[-250]
        await load.send(reconnect(mover, channel), "SubmitMove", move)
    async with holds.during("WatchGame from 0"):
        request = pb.WatchGameRequest(game_id=head.id)
        watch = player.games.WatchGame(request, metadata=player.metadata)
        while (await watch.read()).game.version < head.version:
            pass
        watch.cancel()
    async with holds.during("WatchFeed from the start"):
        admin = [("authorization", f"Bearer {admin_token}")]
        feed, events = AdminServiceStub(channel).WatchFeed(WatchFeedRequest(), metadata=admin), 0
        async for news in feed:
            events += sum(len(each.events) for each in news.commits if each.game_id == head.id)
            if events >= head.version:
                break
        feed.cancel()
    async with holds.during(f"ListGames of {LOBBY_GAMES:,}"):
        listing = queries.ListGamesRequest(page_size=LOBBY_GAMES)
        listed = await load.send(_asking(player, channel), "ListGames", listing)
        assert len(listed.games) == LOBBY_GAMES


async def _play_to_the_end(holds: Holds, channel: grpc.aio.Channel, stored: SteppedGame) -> None:
    players = [reconnect(player, channel) for player in stored.players]
    table = await SteppedGame(players).connect(stored.game.id)
    async with watch_game(table.game, channel) as audience:
        # Each stream's heartbeat counts from this move, so they all fall due in one sweep.
        async with holds.during(f"A move shown to {SPECTATORS:,} spectators", crowd=True):
            await table.move()
            await audience.read_to(table.game.version)
        async with holds.during(f"A heartbeat sweep of {SPECTATORS:,} streams", crowd=True):
            await audience.read_one()
    await asyncio.sleep(0.5)  # for the server to close those streams
    async with holds.during("The game's ending, with the statistics"):
        while table.game.waiting_for:
            await table.move()
        mover, last_move = table.moves[-1]
        token = (await load.send(mover, "SubmitMove", last_move)).freshness_token
        request = queries.GetStatisticsRequest(game_type="chase", freshness_tokens=[token])
        await load.send(_asking(mover, channel), "GetStatistics", request)
    async with holds.during("ExportGame"):
        export = pb.ExportGameRequest(game_id=table.game.id)
        async for _ in players[0].games.ExportGame(export, metadata=players[0].metadata):
            pass


def _asking(player: load.Player, channel: grpc.aio.Channel) -> load.Player:
    return player._replace(games=QueryServiceStub(channel))


def _admin_token(session: Session, server: LocalServer) -> str:
    command = [session.python, "-m", "rapsheet", "token", "--admin", "--data-dir"]
    return subprocess.check_output([*command, server.data_dir], text=True).strip()
