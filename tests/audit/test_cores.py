"""Commands that use several cores say what they say on one, and end cleanly whatever happens."""

import os
import signal
from concurrent.futures import wait
from contextlib import aclosing, contextmanager
from random import Random
from unittest.mock import patch

import psutil
import pytest

from rapsheet.domain.refusal import NotFound
from rapsheet.support import cores
from tests.audit.logs import played
from tests.audit.process_id import process_id
from tests.audit.test_commands import tampered, two_endings
from tests.support.api import play
from tests.support.commands import json_of, rapsheet, rapsheet_process
from tests.support.plugins import with_games
from tests.support.processes import Process
from tests.support.waiting import eventually

AT_ONCE = "from tests.audit.test_cores import workers_at_once as w; (kept := w()).__enter__()"


@contextmanager
def workers_at_once():
    """Has two workers do all but the first item, however little there is to do."""
    start, started = cores._Workers._start, []

    def start_and_wait(workers, count):
        start(workers, count)
        started.append(wait(workers._starting))

    limits = {"SAMPLE_SECONDS": 0, "WORTH_A_WORKER": 1e-9, "usable_cores": lambda: 2}
    with patch.multiple(cores, **limits), patch.object(cores._Workers, "_start", start_and_wait):
        yield
    assert started


def test_a_short_job_starts_no_worker():
    assert {pid for _, pid in cores.map_on_cores(process_id, range(100))} == {os.getpid()}


def test_results_come_in_order_and_an_error_comes_in_its_place():
    with workers_at_once():
        results = cores.map_on_cores(process_id, [*range(40), "refused", 41])
        items, pids = zip(*[next(results) for _ in range(40)], strict=True)

        with pytest.raises(NotFound):
            next(results)

    assert list(items) == [*range(40)]
    assert [psutil.pid_exists(pid) for pid in {*pids} - {os.getpid()}] == [False, False]


async def test_what_was_fetched_before_a_failure_is_still_given():
    async def fetch(key):
        return 10 // key

    with workers_at_once():
        fetched = cores.fetch_and_map_on_cores(fetch, process_id, [1, 2, 5, 0, 1])
        async with aclosing(fetched):
            assert [(await anext(fetched))[0] for _ in range(3)] == [10, 5, 2]
            with pytest.raises(ZeroDivisionError):
                await anext(fetched)


@pytest.mark.slow
def test_verify_finds_the_same(tmp_path):
    one, other, _ = two_endings()
    texts = [one.text(), tampered(one), "", played("chase").running().text(), other.text()]
    for number, text in enumerate(texts):
        (tmp_path / f"{number}.jsonl").write_text(text)
    alone = rapsheet("verify", tmp_path)

    with workers_at_once():
        assert rapsheet("verify", tmp_path) == alone
    assert "a fork" in alone.stdout


@pytest.mark.slow
def test_audit_monitor_and_export_find_the_same(start_redis, start_server, connect, tmp_path):
    redis = start_redis()
    api = connect(server := start_server("--redis", redis.url))
    for number in range(5):
        game_id, players = api.start_game()
        play(game_id, players, Random(number), moves=3)
        fresh = [players[0].Resign(game_id=game_id).freshness_token]
        api.ListGames(freshness_tokens=fresh)
        api.GetGameProof(game_id=game_id)
    redis.client.delete(*redis.client.keys(f"*:game:{game_id}"))

    def outcomes(folder):
        folder.mkdir()
        where = "--server", server.address
        return [
            rapsheet("audit", "--redis", redis.url)[:2],
            rapsheet("monitor", "--state", "state.json", *where, cwd=folder)[:2],
            rapsheet("export", "--all", "-o", "games", *where, cwd=folder),
            {path.name: path.read_text() for path in (folder / "games").glob("*.jsonl")},
        ]

    alone = outcomes(tmp_path / "alone")
    with workers_at_once():
        assert outcomes(tmp_path / "spread") == alone
    assert ([each[0] for each in alone[:3]], len(alone[3])) == ([1, 1, 2], 4)


@pytest.mark.slow
def test_simulate_plays_the_same_games():
    arguments = "simulate", "chase", "--options", '{"maxRounds": 2}', "--games", 6
    times = dict.fromkeys(["seconds", "ms_per_decision"])
    alone = json_of(*arguments)

    with workers_at_once():
        assert json_of(*arguments) | times == alone | times


@pytest.mark.slow
def test_workers_have_the_plug_ins_and_a_broken_one_is_named_once(tmp_path):
    env = with_games(tmp_path, pig="rapsheet_pig:Pig", broken="nowhere:Game")

    done = rapsheet_process("simulate", "pig", "--games", 5, env=env, patch=AT_ONCE)

    assert (done.exit_code, done.stderr.count("is left out")) == (0, 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ending", "exit_code", "says"),
    [("Ctrl-C", 130, ""), ("a worker dies", 2, f"rapsheet: {cores.DIED}")],
)
def test_an_early_end_is_clean(ending, exit_code, says):
    with Process("simulate", "duel", "--games", 100_000, patch=AT_ONCE) as process:

        def find_workers():
            children = psutil.Process(process.pid).children()
            found = [each for each in children if "--multiprocessing-fork" in each.cmdline()]
            return len(found) == 2 and found

        workers = eventually(find_workers)
        for each in [*workers, process] if ending == "Ctrl-C" else workers[:1]:
            each.send_signal(signal.SIGINT if ending == "Ctrl-C" else signal.SIGKILL)
        _, errors = process.communicate()

    assert (process.returncode, errors.strip()) == (exit_code, says)
    assert not any(each.is_running() for each in workers)
