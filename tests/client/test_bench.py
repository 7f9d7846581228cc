"""`rapsheet bench` plays and reports. How fast it goes is no test's business."""

import json
import subprocess
import sys

import pytest


def bench(options):
    command = [sys.executable, "-m", "rapsheet", "bench", "--games", "2", "--warmup", "0"]
    return subprocess.run([*command, *options.split()], capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize(
    "options", ["--idle-games 2", "--unary --game-type chase --spectators 1 --workers 2"]
)
def test_it_prints_its_figures_as_one_json_object(options):
    result = bench(f"--json --seconds 3 {options}")

    assert result.returncode == 0, result.stderr
    figures = json.loads(result.stdout)
    assert figures["moves_per_s"] > 0
    assert figures["server_cpu_us_per_move"] > figures["redis_cpu_us_per_move"] >= 0
    assert figures["p99_ms"] >= figures["p50_ms"] > 0


def test_an_unknown_game_is_named():
    result = bench("--game-type chess")

    assert (result.returncode, result.stdout) == (1, "")
    assert "chess" in result.stderr
    assert "Traceback" not in result.stderr
