"""`rapsheet bench` plays and reports. How fast it goes is no test's business."""

import asyncio
import json
from contextlib import closing
from urllib.request import urlopen

import pytest
from prometheus_client.parser import text_string_to_metric_families

from rapsheet.client.cli.bench.browser import BrowserStub
from rapsheet.client.cli.bench.capacity import MAX_GAMES, SMALLEST_STEP, find_capacity
from rapsheet.client.cli.bench.generator import Workload, generate_load
from rapsheet.client.cli.bench.load import BenchFailed
from rapsheet.client.cli.bench.servers import bench_replicas, read_usage
from rapsheet.domain.refusal import Refusal
from rapsheet.v1.game_service_pb2 import CreateGameRequest, WatchGameRequest
from tests.support.commands import rapsheet_process

pytestmark = pytest.mark.slow


def bench(options):
    return rapsheet_process("bench", "--games", "2", "--warmup", "0", *options.split())


@pytest.mark.parametrize(
    "options",
    [
        "--idle-games 2 --pace 10ms",
        "--unary --game-type chase --spectators 1 --workers 2",
        "--browser --replicas 2 --spectators 1",
    ],
)
def test_it_prints_its_figures_as_one_json_object(options):
    result = bench(f"--json --seconds 3 {options}")

    assert result.exit_code == 0, result.stderr
    figures = json.loads(result.stdout)
    assert figures["moves_per_s"] > 0
    assert figures["server_cpu_us_per_move"] > figures["redis_cpu_us_per_move"] >= 0
    assert figures["p99_ms"] >= figures["p50_ms"] > 0


@pytest.fixture(scope="module")
def replicas():
    with bench_replicas(2) as servers:
        yield servers


def calls_answered(server, method):
    with urlopen(f"{server.http_url}/metrics") as page:
        families = text_string_to_metric_families(page.read().decode())
    return sum(
        sample.value
        for family in families
        for sample in family.samples
        if sample.name.endswith("_total") and method in sample.labels.values()
    )


async def test_a_games_two_browsers_move_on_different_replicas(replicas):
    async with generate_load(replicas, Workload(browser=True)) as generator:
        await generator.set_games(3)
        await generator.set_games(1)
        assert generator.games == 1
        async with asyncio.timeout(60):
            while len(generator.latencies) < 200:  # more than one whole Duel
                await asyncio.sleep(0.05)

    assert all(calls_answered(server, "SubmitMove") > 0 for server in replicas)
    assert read_usage(*replicas).memory_bytes > 1.5 * read_usage(replicas[1]).memory_bytes


async def test_a_browser_raises_the_refusals_of_calls_and_streams(replicas):
    with closing(BrowserStub(replicas[0].http_url)) as browser:
        with pytest.raises(Refusal, match="Bearer TOKEN"):
            await browser.CreateGame(CreateGameRequest(game_type="duel"), metadata=())
        with pytest.raises(Refusal, match="no such game"):
            await anext(browser.WatchGame(WatchGameRequest(game_id="missing"), metadata=()))


class Model:
    """Stands in for the load generator, with figures that follow from the number of games."""

    def __init__(self, slow_from, games_a_core):
        self.games = 32
        self._slow_from, self._games_a_core = slow_from, games_a_core

    async def set_games(self, count):
        self.games = count

    async def measure(self, warmup, seconds):
        p99 = 500 if self.games >= self._slow_from else 5
        return {"games": self.games, "p99_ms": p99, "cores_used": self.games / self._games_a_core}


@pytest.mark.parametrize(
    ("slow_from", "games_a_core", "cores", "most"),
    [
        (900, 1000, 1, 900),
        (400, 1000, 1, 400),
        (33, 1000, 1, 32),
        (9999, 1000, 1, 1000),
        (9999, 1000, 2, 1000),
    ],
)
async def test_the_capacity_is_just_within_both_limits(slow_from, games_a_core, cores, most):
    figures = await find_capacity(Model(slow_from, games_a_core), cores, 0, 1)

    assert most / SMALLEST_STEP - 1 <= figures["games_per_core"] <= most
    assert figures["limit_found"]


async def test_a_search_that_meets_no_limit_says_so():
    figures = await find_capacity(Model(10**6, 10**6), 1, 0, 1)

    assert (figures["games"], figures["limit_found"]) == (MAX_GAMES, False)


async def test_a_server_that_is_too_slow_from_the_start_has_no_capacity():
    with pytest.raises(BenchFailed, match="Even 32 games had a p99 of 500 ms"):
        await find_capacity(Model(1, 1000), 1, 0, 1)


@pytest.mark.parametrize(
    ("options", "cause"), [("--pace soon", "not a duration"), ("--seconds 1h", "0.1 to 600")]
)
def test_a_bad_time_is_refused_with_its_cause(options, cause):
    result = bench(options)

    assert result.exit_code == 2
    assert cause in result.stderr


def test_an_unknown_game_is_named():
    result = bench("--game-type chess")

    assert (result.exit_code, result.stdout) == (2, "")
    assert "chess" in result.stderr
    assert "Traceback" not in result.stderr
