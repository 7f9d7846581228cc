"""Each game is entered once, whenever the sequencer dies."""

import time
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Event

import pytest

from rapsheet.client import Client
from tests.ledger.scenes import all_entries, audit, entered, monitor
from tests.support.commands import json_of, output_of
from tests.support.site import KEYS
from tests.support.topologies import redis_cluster
from tests.support.waiting import eventually

KILLS = 4


@pytest.fixture(params=["one Redis", "a Cluster"])
def redis_url(request, start_redis, stack):
    if request.param == "one Redis":
        return start_redis().url
    return f"redis+cluster://{stack.enter_context(redis_cluster()).hosts}"


def end_games(addresses, stop):
    ended = []
    with Client(addresses, patience=120) as client:
        client.create_player("Host")
        while not stop.wait(0.03):
            ended.append(client.cancel_game(client.create_game("duel", 2).id).id)
    return ended


@pytest.mark.slow
def test_each_game_is_entered_once(redis_url, start_process, connect, tmp_path):
    where, random, stop = ("--redis", redis_url, "--partitions", "4"), Random(17), Event()
    servers = [start_process(*where, *KEYS) for _ in range(2)]
    apis = [connect(server) for server in servers]
    with ThreadPoolExecutor(1) as pool:
        load = pool.submit(end_games, [server.address for server in servers], stop)
        try:
            # While one is down the other takes the lease, so the next kill is the sequencer's.
            for number in range(KILLS):
                victim, survivor = servers[number % 2], apis[1 - number % 2]
                time.sleep(random.random() * 0.5)
                victim.kill()
                size = survivor.GetCheckpoint().size
                eventually(lambda api=survivor, size=size: api.GetCheckpoint().size > size)
                victim.start()
        finally:
            stop.set()
    ended = load.result()
    eventually(lambda: apis[0].GetCheckpoint().size >= len(ended))
    before = all_entries(apis[0])
    assert monitor(servers[1].address, tmp_path / "state")[0] == 0
    for server in servers:
        server.stop()

    output_of("reindex", *where)
    servers[0].start()
    ended += entered(apis[0].guest())
    eventually(lambda: json_of("ledger", "status", *where)["lag_commits"] == 0)

    after = all_entries(apis[0])
    assert after[:-1] == before
    assert sorted(entry.game_id for entry in after) == sorted(ended)
    assert audit(*where)["findings"] == []
    assert monitor(servers[0].address, tmp_path / "state")[0] == 0
