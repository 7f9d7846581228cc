"""What the commands, the Python SDK and the queries cost, here and in a `--baseline`."""

import asyncio
import os
import resource
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import IO

from benchmarks.run import Run
from rapsheet.client import Client
from rapsheet.client.local import LocalServer
from rapsheet.domain.table.lobby.create import Terms, arrange
from rapsheet.domain.table.local import simulate
from rapsheet.domain.table.recorder import Commit
from rapsheet.service.backend import Backend
from rapsheet.service.commands.common import run_on_backend
from rapsheet.service.log.event_store import NO_IDEMPOTENCY_KEY
from rapsheet.service.settings import Settings
from rapsheet.support.plugins import installed_games
from rapsheet.v1.table_pb2 import Arrange, Label, SeatHolder
from tests.support.waiting import eventually

HERE = Path(sys.executable)
AUDITED_GAMES = 1000
# Every installation runs from cached bytecode, as pip leaves it, whatever its own folders hold.
BYTECODE = TemporaryDirectory()
ENV = {**os.environ, "PYTHONPYCACHEPREFIX": BYTECODE.name, "PYTHONDONTWRITEBYTECODE": ""}
# Prints the CPU seconds for each of its moves. The first game only warms it up.
PLAYER = """
import random, sys, time
from rapsheet.client import Client

with Client(sys.argv[1]) as client:
    client.create_player("Red")
    for number in range(1 + int(sys.argv[2])):
        if number <= 1:
            began, moves = time.process_time(), 0
        game = client.create_game("duel", seat_count=2)
        client.join_game(game.id)
        client.add_bot(game.id, "random")
        with client.play(game.id) as table:
            for turn in table.turns():
                table.move(random.choice(turn.legal_moves))
                moves += 1
print((time.process_time() - began) / moves)
"""


def start_up(run: Run) -> None:
    def cpu_millis(python: Path, *arguments: str) -> float:
        return 1000 * median(_time(python, *arguments)[1] for _ in range(run.size(3, 1)))

    pythons = _pythons(run)
    for _ in range(run.rounds):
        floor = cpu_millis(HERE, "-c", "import typer, typer.rich_utils")
        for flag in "--version", "--help":
            costs = [cpu_millis(python, "-m", "rapsheet", flag) for python in pythons]
            figures = _compared("CPU, ms", costs) | {"Over typer with rich": costs[0] / floor}
            run.record(f"`rapsheet {flag}`", figures)


def sdk(run: Run) -> None:
    """The blocking client plays Duel against a bot of the server's, and checks every event."""
    with LocalServer() as server:
        arguments = "-c", PLAYER, server.address, str(run.size(8, 1))
        for _ in range(run.rounds):
            printed = [subprocess.check_output([python, *arguments]) for python in _pythons(run)]
            run.record("A move", _compared("CPU, ms", [1000 * float(each) for each in printed]))


def auditors(run: Run) -> None:
    """Whole games for two, half Chase and half Duel. Each command gets a server with no cache."""
    count, random = run.size(AUDITED_GAMES, 4), Random(1)

    def play(name: str, bot: str) -> list[Commit]:
        game_type = installed_games().newest(name)
        return list(simulate(game_type, Terms(), [game_type.rules.bots[bot]] * 2, random))

    games = (play(*each) for each in [("chase", "greedy"), ("duel", "random")] * (count // 2))
    with _sites(run, games, count) as sites:
        for _ in range(run.rounds):
            with TemporaryDirectory() as folder:
                times = [_audit(site, Path(folder, str(n))) for n, site in enumerate(sites)]
            for command, (_, cpu) in times[0].items():
                figures = _compared("Wall, s", [each[command][0] for each in times])
                run.record(f"`{command}`, {count:,} games", figures | {"Its own CPU, s": cpu})


def queries(run: Run) -> None:
    """One player has ten times the arranged games of another. Each game has a label of its own."""
    few, many = sizes = run.size((500, 5000), (5, 50))
    players = {size: f"{size:020x}" for size in sizes}
    games = (_arranged(players[size], number) for size in sizes for number in range(size))
    asked = {"a player and a label": {"match": "0"}, "a player's newest game": {}}

    def millis(client: Client, size: int, labels: dict[str, str]) -> float:
        listing = partial(client.list_games, player_id=players[size], labels=labels, page_size=1)
        return 1000 * median(_seconds(lambda: next(listing())) for _ in range(run.size(40, 3)))

    with _sites(run, games, few + many) as sites, ExitStack() as stack:
        clients = [stack.enter_context(Client(site.address)) for site in sites]
        for _ in range(run.rounds):
            for name, labels in asked.items():
                small = millis(clients[0], few, labels)
                large = [millis(client, many, labels) for client in clients]
                figures = {f"{few:,} games, ms": small} | _compared(f"{many:,} games, ms", large)
                run.record(f"`ListGames`, {name}", figures | {"Growth": large[0] / small})


class Site(LocalServer):
    """A server of the installation that has this Python."""

    def __init__(self, python: Path, *options: str) -> None:
        super().__init__(*options)
        self.python = python

    def _launch(self, arguments: list[str], output: IO[bytes]) -> subprocess.Popen[bytes]:
        command = [str(self.python), "-m", "rapsheet", *arguments]
        return subprocess.Popen(command, stdout=output, stderr=output, env=self._env)


@contextmanager
def _sites(run: Run, games: Iterable[Sequence[Commit]], count: int) -> Iterator[list[Site]]:
    """A server for each installation, with these games in its read models and its ledger."""

    async def store_all(backend: Backend) -> None:
        async def store(commits: Sequence[Commit]) -> None:
            for commit in commits:
                await backend.events.append(commit, NO_IDEMPOTENCY_KEY)

        left = iter(games)
        while some := list(islice(left, 100)):
            await asyncio.gather(*map(store, some))

    def has_caught_up(client: Client) -> bool:
        listed = list(client.list_games(page_size=1000))
        finished = sum(game.HasField("result") for game in listed)
        return (len(listed), client.get_checkpoint().size) == (count, finished)

    with ExitStack() as stack:
        source = stack.enter_context(LocalServer("--no-projections"))
        source.stop()
        run_on_backend(Settings(data_dir=source.data_dir), store_all)
        sites = [Site(python) for python in _pythons(run)]
        for site in sites:
            shutil.copytree(source.data_dir, site.data_dir)
            with Client(stack.enter_context(site).address, patience=120) as client:
                eventually(partial(has_caught_up, client), seconds=120)
        yield sites


def _arranged(player: str, number: int) -> list[Commit]:
    random = Random(f"{player}/{number}")
    seats = [SeatHolder(player_id=each) for each in (player, random.randbytes(10).hex())]
    command = Arrange(seats=seats, labels=[Label(key="match", value=str(number))])
    game_id, seed = random.randbytes(10).hex(), random.randbytes(32)
    duel, created = installed_games().newest("duel"), int(time.time()) * 1000
    return [arrange(duel, game_id, Terms(seat_count=2), command, seed, created)]


def _audit(site: Site, folder: Path) -> dict[str, tuple[float, float]]:
    commands: dict[str, list[str | Path]] = {
        "export --all": ["-o", folder, "--server", site.address],
        "verify": [folder],
        "audit": ["--data-dir", site.data_dir],
        "monitor": ["--state", folder / "monitor.json", "--server", site.address],
    }
    times = {}
    for name, arguments in commands.items():
        if "--server" in arguments:
            site.stop()
            site.start()
        times[name] = _time(site.python, "-m", "rapsheet", *name.split(), *arguments)
    return times


def _time(*command: str | Path) -> tuple[float, float]:
    """A command's wall and CPU seconds, with its workers'."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    wall = _seconds(lambda: subprocess.run(command, env=ENV, capture_output=True, check=True))
    return wall, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def _seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def _pythons(run: Run) -> list[Path]:
    return [_compiled(python) for python in (HERE, run.baseline) if python]


@cache
def _compiled(python: Path) -> Path:
    for command in "audit --help", "monitor --help", "simulate duel --games 1":
        _time(python, "-m", "rapsheet", *command.split())
    return python


def _compared(column: str, values: Sequence[float]) -> dict[str, float]:
    ratio = {"Over the baseline": values[0] / values[1]} if values[1:] else {}
    return {column: values[0]} | ratio
