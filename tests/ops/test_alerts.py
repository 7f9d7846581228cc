"""The alert rules, run by promtool on series of the metrics that a server really has."""

import json
import os
import re
import shutil

import pytest
import yaml

from tests.frontends.node import ROOT, run
from tests.support.observing import http_get

RULES_FILE = ROOT / "deploy/prometheus/alerts.yaml"
RULES = [
    rule for group in yaml.safe_load(RULES_FILE.read_text())["groups"] for rule in group["rules"]
]
MINUTES = 20
FIRING = 'count by (alertname) (ALERTS{alertstate="firing"})'

needs_promtool = pytest.mark.skipif(
    not shutil.which("promtool") and not os.environ.get("CI"), reason="promtool is not installed"
)


def gauge(name, healthy, faulty):
    return {name: f"{healthy}+0x{MINUTES}"}, {name: f"{faulty}+0x{MINUTES}"}


def counter(name):
    """An old count is no news; one more is."""
    return {name: f"3+0x{MINUTES}"}, {name: "3+0x14 4+0x5"}


def slow(name, bound, labels=""):
    """A histogram with all but one in 1,000 within the bound, and one with only half."""
    buckets = {
        bound: ("0+999x20", "0+500x20"),
        "10": ("0+1000x20",) * 2,
        "+Inf": ("0+1000x20",) * 2,
    }
    return [
        {f'{name}_bucket{{le="{le}",{labels}}}': values[case] for le, values in buckets.items()}
        for case in (0, 1)
    ]


CALLS = {'rapsheet_calls_total{code="OK"}': "0+100x20"}
# For each alert, series that must leave it quiet and series that must fire it. A sample a minute.
CASES = {
    "RapsheetAbsent": ({}, {"rapsheet_redis_up": "1 stale"}),
    "RapsheetReplicaDown": ({"up": "1+0x9 0 0 1+0x8"}, {"up": "1+0x9 0+0x10"}),
    "RapsheetCallsFailing": (
        CALLS | {'rapsheet_calls_total{code="NOT_FOUND"}': "0+100x20"},
        CALLS | {'rapsheet_calls_total{code="UNAVAILABLE"}': "0+10x20"},
    ),
    "RapsheetMovesSlow": slow("rapsheet_call_seconds", "0.5", 'method="Play.move"'),
    "RapsheetRedisDown": ({"rapsheet_redis_up": "1+0x19 0"}, {"rapsheet_redis_up": "1+0x17 0 0 0"}),
    "RapsheetRedisMemoryHigh": gauge("rapsheet_redis_memory_ratio", 0.79, 0.81),
    "RapsheetRedisFull": (
        {"rapsheet_redis_memory_ratio": "0+0x17 0.89+0x2"},
        {"rapsheet_redis_memory_ratio": "0+0x17 0.91+0x2"},
    ),
    "RapsheetDiskFilling": gauge("rapsheet_disk_used_ratio", 0.84, 0.86),
    "RapsheetWritesPaused": gauge("rapsheet_writes_paused", 0, 1),
    "RapsheetRedisEvicting": gauge("rapsheet_redis_evicting", 0, 1),
    "RapsheetHistoryLost": counter("rapsheet_lost_history_total"),
    "RapsheetFeedDamaged": counter("rapsheet_damaged_feed_reads_total"),
    "RapsheetJobFailing": counter('rapsheet_job_failures_total{name="guests"}'),
    "RapsheetTimersFailing": counter("rapsheet_timer_failures_total"),
    "RapsheetTimersLate": slow("rapsheet_timer_lag_seconds", "2.5"),
    "RapsheetBotsFailing": (
        {"rapsheet_bot_failures_total": "0+0x14 2+0x5"},
        {"rapsheet_bot_failures_total": "0+1x20"},
    ),
    "RapsheetProjectionHalted": gauge('rapsheet_projection_halted{projection="games"}', 0, 1),
    "RapsheetProjectionBehind": gauge('rapsheet_projection_lag_seconds{projection="games"}', 5, 61),
    "RapsheetWebhooksBehind": gauge("rapsheet_webhook_lag_seconds", 60, 301),
    "RapsheetWebhooksGivenUp": counter("rapsheet_webhooks_given_up_total"),
    "RapsheetArchiveUnavailable": gauge("rapsheet_archive_unavailable", 0, 1),
    "RapsheetArchiveDamaged": counter("rapsheet_archive_damaged_reads_total"),
    "RapsheetArchiveFailing": counter("rapsheet_archive_failures_total"),
    "RapsheetArchiveBehind": gauge("rapsheet_archive_lag_seconds", 600, 3601),
    "RapsheetLedgerHalted": gauge("rapsheet_ledger_halted", 0, 1),
    "RapsheetLedgerFailing": counter("rapsheet_ledger_failures_total"),
}


def scenario(series, firing):
    """A promtool test in which two replicas show these series, and exactly those alerts fire."""
    inputs = []
    running = dict.fromkeys(["rapsheet_build_info", "rapsheet_redis_up"], f"1+0x{MINUTES}")
    for selector, values in (running | series).items():
        name, _, labels = selector.removesuffix("}").partition("{")
        for replica in "ab":
            target = f'job="games",instance="{replica}",pod="{replica}"'
            inputs.append({"series": f"{name}{{{target},{labels}}}", "values": values})
    expected = [{"labels": f'{{alertname="{name}"}}', "value": n} for name, n in firing.items()]
    check = {"expr": FIRING, "eval_time": f"{MINUTES}m", "exp_samples": expected}
    return {"interval": "1m", "input_series": inputs, "promql_expr_test": [check]}


@needs_promtool
@pytest.mark.slow
def test_each_alert_fires_on_its_fault_and_only_then(tmp_path):
    tests = []
    for alert in (rule["alert"] for rule in RULES):
        healthy, faulty = CASES[alert]
        count = 2 if alert in ("RapsheetReplicaDown", "RapsheetDiskFilling") else 1  # one a replica
        tests.append(scenario(healthy, {}) | {"name": f"{alert}, healthy"})
        tests.append(scenario(faulty, {alert: count}) | {"name": f"{alert}, faulty"})
    (tmp_path / "test.json").write_text(
        json.dumps({"rule_files": [str(RULES_FILE)], "tests": tests})
    )

    assert "SUCCESS" in run("promtool", "test", "rules", "test.json", cwd=tmp_path)


@needs_promtool
def test_promtool_takes_the_rules():
    checked = run("promtool", "check", "rules", "--lint-fatal", RULES_FILE, cwd=ROOT)

    assert f"{len(CASES)} rules found" in checked


def test_the_rules_name_only_metrics_that_a_server_has(server):
    shown = re.findall(r"^# TYPE (\w+)", http_get(server, "/metrics")[1], re.MULTILINE)

    named = {name for rule in RULES for name in re.findall(r"rapsheet_\w+", rule["expr"])}

    assert {name.removesuffix("_bucket") for name in named} <= set(shown)
