"""One run: clients play, faults strike, and then the records are checked."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle
from random import Random
from typing import NamedTuple

import grpc

from tests.chaos import checks
from tests.chaos.clients import GIVEN_UP_SECONDS, Table
from tests.chaos.deployment import FAULTS, Deployment
from tests.support.api import refusal_of
from tests.support.observing import log_lines, patiently
from tests.support.waiting import eventually

GAME_TYPES = ["chase", "duel"]
MOVES_BETWEEN_FAULTS = 10, 60


class Report(NamedTuple):
    faults: Counter
    figures: dict
    problems: list


def run(faults, seed, tables=8, env=None):
    """The seed fixes the faults and the clients' choices. Dice and timing differ in every run."""
    random, stop = Random(seed), threading.Event()
    schedule = [FAULTS[number % len(FAULTS)] for number in range(faults)]
    random.shuffle(schedule)
    with ExitStack() as stack:
        deployment = Deployment(stack, env)
        clients = [Table(deployment, random.random(), stop) for _ in range(tables)]
        with ThreadPoolExecutor(tables) as threads:
            playing = [
                threads.submit(table.run, cycle(GAME_TYPES[:: (-1) ** number]))
                for number, table in enumerate(clients)
            ]
            try:
                struck = _strike(deployment, schedule, random, clients, playing)
            finally:
                stop.set()
        problems = [f"a client gave up: {_why(e)}" for each in playing if (e := each.exception())]
        records = [record for table in clients for record in table.records]
        problems += _check(deployment, records, all_ended=not problems)
    return Report(struck, _figures(clients, records), problems)


def _strike(deployment, schedule, random, clients, playing):
    def broken():
        return any(each.done() for each in playing)

    def moves():
        return sum(table.moves for table in clients)

    struck = Counter()
    for fault in schedule:
        due = moves() + random.randint(*MOVES_BETWEEN_FAULTS)
        eventually(lambda due=due: moves() >= due or broken(), GIVEN_UP_SECONDS)
        if broken():
            break
        deployment.inflict(fault, random, broken)
        struck[fault] += 1
    return struck


def _check(deployment, records, all_ended):
    api, problems = deployment.apis[0], []
    for record in records:
        found = [*checks.check_answers(record)]
        if all_ended:
            found += checks.check_log(record, patiently(lambda r=record: api.events(r.game_id)))
            found += checks.check_export(record, api)
        problems += [f"game {record.game_id}: {problem}" for problem in found]
    if all_ended and not problems:
        problems += checks.check_read_models(records, api)
    for server in deployment.servers:
        errors = {line["event"] for line in log_lines(server, '"level": "error"')}
        problems += [f"a replica logged: {each}" for each in errors - {"Redis does not answer."}]
    return problems


def _figures(clients, records):
    return {
        "games": len(records),
        "games played to their end": sum(
            record.result is not None and record.result.reason != "resigned" for record in records
        ),
        "commands acknowledged": sum(len(dict(record.answers)) for record in records),
        "moves raced through both replicas": sum(table.races for table in clients),
        "calls sent again": sum(table.retries for table in clients),
        "events sent to watchers": sum(len(seen) for each in records for seen in each.watchers),
    }


def _why(error):
    return refusal_of(error) if isinstance(error, grpc.RpcError) else repr(error)
