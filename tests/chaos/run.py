"""Plans a run as rounds. In each, clients play on a new deployment while its faults strike."""

import shutil
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

import grpc

from tests.chaos import checks
from tests.chaos.clients import Table
from tests.chaos.deployment import NoEffect
from tests.chaos.embedded import Embedded
from tests.chaos.failover import OnCluster, UnderSentinel, UnderSentinelWithTwoReplicas
from tests.chaos.restored import Restored
from tests.chaos.standalone import Standalone
from tests.support.api import refusal_of

DEPLOYMENTS = [
    Standalone,
    Embedded,
    UnderSentinel,
    UnderSentinelWithTwoReplicas,
    OnCluster,
    Restored,
]
KINDS = [name for deployment in DEPLOYMENTS for name, _ in deployment.FAULTS]
GAME_TYPES = ["chase", "duel"]
MOVES_BETWEEN_FAULTS = 4, 16
MOST_OF_A_KIND_IN_A_ROUND = 20  # which keeps the AOF, and so each restart, short


class Round(NamedTuple):
    deployment: type
    faults: list
    seed: float


@dataclass
class Report:
    faults: Counter = field(default_factory=Counter)  # those whose effect was seen
    figures: Counter = field(default_factory=Counter)
    problems: list = field(default_factory=list)
    pauses: list = field(default_factory=list)

    def add(self, other):
        self.faults.update(other.faults)
        self.figures.update(other.figures)
        self.problems += other.problems
        self.pauses += other.pauses


def plan(faults, seed, kinds=KINDS):
    """The kinds take equal shares. The seed fixes their order and the clients' choices."""
    random, rounds = Random(seed), []
    waiting = islice(cycle(kinds), faults)
    while share := list(islice(waiting, MOST_OF_A_KIND_IN_A_ROUND * len(kinds))):
        random.shuffle(share)
        for deployment in DEPLOYMENTS:
            if own := [name for name in share if name in dict(deployment.FAULTS)]:
                rounds.append(Round(deployment, own, random.random()))
    return sorted(rounds, key=lambda each: -len(each.faults))  # so that no long round comes last


def play_round(round_, tables=4, patch="", keep_logs=False):
    """`patch` is Python source that each server runs first, to show that a check can fail.

    With `keep_logs`, the servers' logs outlive a round that has found a problem.
    """
    random, stop, report = Random(round_.seed), threading.Event(), Report()
    with ExitStack() as stack:
        deployment, began = round_.deployment(stack, random, patch), time.time()
        deployment.tables = [Table(deployment, random.random(), stop) for _ in range(tables)]
        with ThreadPoolExecutor(tables) as threads:
            playing = [
                threads.submit(table.run, cycle(GAME_TYPES[:: (-1) ** number]))
                for number, table in enumerate(deployment.tables)
            ]
            try:
                _strike(deployment, round_.faults, random, report)
            finally:
                stop.set()
                deployment.full_speed.set()
        failures = [error for each in playing if (error := each.exception())]
        report.problems += [f"a client gave up: {_why(error)}" for error in failures]
        records = [record for table in deployment.tables for record in table.records]
        report.problems += checks.check_all(deployment, records, began, not report.problems)
        if report.problems and keep_logs:
            report.problems[-1] += f" (logs: {_keep_logs(deployment)})"
    report.pauses = deployment.pauses
    report.figures.update(_figures(deployment.tables, records))
    return report


def _strike(deployment, faults, random, report):
    for fault in faults:
        try:
            deployment.play(random.randint(*MOVES_BETWEEN_FAULTS))
            dict(deployment.FAULTS)[fault](deployment)
        except NoEffect as error:
            report.problems.append(f"{fault}: {error}")
            return
        report.faults[fault] += 1


def _keep_logs(deployment):
    folder = tempfile.mkdtemp(prefix="chaos-logs-")
    for name, path in deployment.logs().items():
        shutil.copy(path, f"{folder}/{name}.log")
    return folder


def _figures(tables, records):
    return {
        "games": len(records),
        "games played to their end": sum(
            record.result is not None and record.result.reason != "resigned" for record in records
        ),
        "commands acknowledged": sum(len(dict(each.answers + each.lost)) for each in records),
        "commands lost in a restore's window, and reported": sum(
            len(dict(each.lost)) for each in records
        ),
        "moves raced through both replicas": sum(table.races for table in tables),
        "calls sent again": sum(table.retries for table in tables),
        "events sent to watchers": sum(len(seen) for each in records for seen in each.watchers),
    }


def _why(error):
    return refusal_of(error) if isinstance(error, grpc.RpcError) else repr(error)
