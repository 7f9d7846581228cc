"""Whatever happens to runners and to Redis, each read model equals a plain fold of the logs."""

import asyncio
import signal
from contextlib import asynccontextmanager
from random import Random
from urllib.request import urlopen

import grpc
import pytest

from rapsheet.domain.catalog import Catalog
from rapsheet.domain.chain import event_hash
from rapsheet.projections import games, records
from rapsheet.projections.model import Add, Projection
from rapsheet.service.core.errors import StoreUnavailable
from rapsheet.service.core.jobs import running
from rapsheet.service.readmodels.runner import PassResult, installed_projections
from rapsheet.service.readmodels.status import StatusReporter
from rapsheet.storage.v1.storage_pb2 import StoredEvent
from rapsheet.v1.envelope_pb2 import Envelope
from rapsheet.v1.table_pb2 import Resign
from tests.projections.conftest import ProjectedSite
from tests.projections.waiting import start_waiting_call
from tests.projections.world import CATALOG
from tests.support.api import refused
from tests.support.redis import free_port
from tests.support.servers import ServerProcess
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

LEASE = "rapsheet:read.lease:live"


@asynccontextmanager
async def under_load(world):
    stop = asyncio.Event()

    async def play():
        while not stop.is_set():
            await world.random_game(pause=0.02)

    async with asyncio.TaskGroup() as group:
        for _ in range(4):
            group.create_task(play())
        yield
        stop.set()


async def until_a_pass_begins(site):
    async with asyncio.timeout(60):
        while not await site.store.database.call("EXISTS", LEASE):
            await asyncio.sleep(0.002)


async def until_running(process):
    while "Running the projections" not in await asyncio.to_thread(process.stderr.readline):
        assert process.poll() is None


def model_keys(site):
    return sorted(site.redis.client.keys("rapsheet:{read.*"))


def gauge(site, name, projection):
    line = f'rapsheet_projection_{name}{{projection="{projection}"}} '
    with urlopen(f"{site.server.http_url}/metrics") as answer:
        return float(answer.read().decode().partition(line)[2].split()[0])


async def test_runners_killed_at_random_under_load(site):
    random = Random(1)
    runners = [site.spawn("run"), site.spawn("run")]
    async with under_load(site.world):
        for _ in range(5):
            victim = runners.pop(0)
            await until_running(victim)
            await asyncio.sleep(random.uniform(0, 0.3))
            await until_a_pass_begins(site)
            await asyncio.sleep(random.uniform(0, 0.005))
            victim.send_signal(signal.SIGKILL)
            runners.append(site.spawn("run"))

    await site.check()


async def test_a_runner_frozen_past_its_lease_and_a_rebuild_changes_nothing(site):
    sleeper = site.spawn("run")
    await until_running(sleeper)
    async with under_load(site.world):
        for _ in range(2):
            await until_a_pass_begins(site)
            await asyncio.sleep(0.003)
            sleeper.send_signal(signal.SIGSTOP)
            await site.runner.next["records"].begin()
            await site.settle()
            sleeper.send_signal(signal.SIGCONT)
            await until_a_pass_begins(site)  # so the interrupted one has ended

    await site.check()
    sleeper.terminate()
    assert sleeper.wait() == 0


async def test_a_rebuild_under_load_leaves_the_old_model_serving(site):
    world, (red, blue, *_) = site.world, site.players
    await asyncio.gather(*[world.random_game() for _ in range(30)])
    await world.win(red, blue)
    await site.settle()
    before, keys = site.status(), model_keys(site)
    site.spawn("run")

    async with asyncio.timeout(200), under_load(world):
        rebuild, finished = site.spawn("rebuild"), [0]
        while rebuild.poll() is None:
            stats = await asyncio.to_thread(site.admin.GetPlayerStats, player_id=red)
            finished.append(stats.games_finished)
            await asyncio.sleep(0.05)

    printed, progress = rebuild.communicate()
    assert printed == "Rebuilt campaign, games, leaderboard, records, statistics.\n"
    assert "Building the read models: " in progress
    assert finished == sorted(finished) and finished[1] > 0
    for name, after in site.status().items():
        assert after["next"] is None
        assert after["live"]["generation"] != before[name]["live"]["generation"]
    assert model_keys(site) == keys
    await site.check()


async def test_a_batch_counts_once_and_not_at_all_in_a_replaced_generation(site):
    await site.settle()
    model = site.runner.live["records"]
    start = await model.checkpoint()
    end = start._replace(halts={0: "moved on"})

    assert await model.commit(start, end, [Add("row")])
    assert not await model.commit(start, end, [Add("row")])
    assert await model.counters(["row"]) == [1]

    await site.runner.next["records"].begin()
    await site.settle()
    assert not await model.commit(start, end, [Add("row")])
    assert await model.counters(["row"]) == [0]


async def test_a_commit_that_fails_writes_nothing(site):
    await site.settle()
    model = site.runner.live["records"]
    start = await model.checkpoint()
    site.redis.client.hset("rapsheet:{read.records}:live:rows", "text", "no number")

    with pytest.raises(StoreUnavailable):
        await model.commit(start, start._replace(halts={0: "x"}), [Add("row"), Add("text")])

    assert (await model.checkpoint(), await model.counters(["row"])) == (start, [0])


async def test_batches_of_any_size_give_the_same_models(site):
    async with under_load(site.world):
        for _ in range(100):
            await site.settle()
    await site.settle()
    keys = model_keys(site)

    def contents():
        client = site.redis.client
        rows = [client.hgetall(key) | {b"@checkpoint": b""} for key in keys if b"rows" in key]
        return rows, [client.zrange(key, 0, -1) for key in keys if b"index" in key]

    piecemeal = contents()
    site.redis.client.delete(*keys)
    await site.settle()

    assert contents() == piecemeal
    await site.check()


async def test_an_unreadable_event_halts_only_the_projection_that_reads_it(site):
    world, (red, blue, *_) = site.world, site.players
    await site.settle()
    game_id = await world.win(red, blue)
    client, key = site.redis.client, site.store.database.keys.game(game_id)
    entries = client.xrange(key)
    client.rename(key, "sound")
    previous = b""
    for number, (entry_id, fields) in enumerate(entries):
        if number == 5:
            envelope = Envelope(payload={"type_url": "type.googleapis.com/of.a.LaterRelease"})
            event = StoredEvent(public_bytes=envelope.SerializeToString())
            fields[b"event"] = event.SerializeToString()
        stored = StoredEvent.FromString(fields[b"event"])
        digests = [part.digest for part in stored.hidden_parts]
        previous = fields[b"hash"] = event_hash(game_id, previous, stored.public_bytes, digests)
        client.xadd(key, fields, entry_id)
    runner = site.spawn("run")

    assert site.api.GetPlayerStats(player_id=red, **world.fresh).games_won == 1
    with refused("UNAVAILABLE", "PROJECTION_HALTED"):
        site.api.GetStatistics(game_type="duel", **world.fresh)
    code, table, errors = site.command("status")
    assert code == 1 and table.count("halted") == 1
    assert game_id in errors and "of.a.LaterRelease" in errors
    eventually(lambda: gauge(site, "halted", "statistics") == 1)
    assert gauge(site, "lag_commits", "statistics") == 1
    assert gauge(site, "lag_seconds", "statistics") > 0
    code, _, errors = site.command("rebuild", "statistics")
    assert code == 1 and "of.a.LaterRelease" in errors

    client.rename("sound", key)

    eventually(lambda: gauge(site, "halted", "statistics") == 0)
    await site.check()
    runner.terminate()
    assert "A projection has halted." in runner.communicate()[1]


async def test_a_runner_that_lacks_the_rules_defers_a_game_to_one_that_has_them(site):
    await site.settle()
    for _ in range(20):
        await site.world.win(*site.players[:2])
    await site.world.win(*site.players[:2], game_type="chase")
    without_duel = Catalog([CATALOG.newest("chase").rules])

    await site.settle(site.runner_of(installed_projections(), without_duel))

    checkpoint = await site.runner.live["statistics"].checkpoint()
    assert (checkpoint.halts, checkpoint.deferred) == ({}, {"duel v1": 20})
    assert site.api.GetStatistics(game_type="chase", **site.world.fresh).games == 1
    await site.settle()
    assert not (await site.runner.live["statistics"].checkpoint()).deferred
    await site.check()


async def test_a_fold_that_fails_halts_just_before_that_commit(site):
    def fold(update):
        yield Add(update.game.id)
        assert not update.game.result.reason

    runner = site.runner_of([Projection("fragile", 1, fold)])
    await site.settle(runner)
    game_id = await site.world.win(*site.players[:2])

    await site.settle(runner)

    checkpoint = await runner.live["fragile"].checkpoint()
    assert sum(cursor.position for cursor in checkpoint.cursors) == 3
    assert "AssertionError" in checkpoint.halts[site.store.database.keys.partition_of(game_id)]
    assert await runner.live["fragile"].counters([game_id]) == [1]


async def test_a_fold_with_many_changes_is_committed_in_parts(site):
    def fold(update):
        return [Add(f"row {number}") for number in range(1500) if update.game.result.reason]

    runner = site.runner_of([Projection("wide", 1, fold)])
    await site.settle(runner)
    model, sizes = runner.live["wide"], []
    commit = model.commit
    model.commit = lambda old, new, changes: sizes.append(len(changes)) or commit(old, new, changes)
    while len(site.world.tables) < 50:  # so that some partition has four
        await site.world.win(*site.players[:2])

    await site.settle(runner)

    assert max(sizes) <= 7500 and await model.counters(["row 0", "row 1499"]) == [50, 50]


async def test_a_model_that_applied_lost_commits_rebuilds_itself(site):
    world, (red, blue, *_) = site.world, site.players
    game_id = await world.start(red, blue)
    table, client, keys = world.tables[game_id], site.redis.client, site.store.database.keys
    lost = keys.game(game_id), keys.feed(keys.partition_of(game_id))
    copies = [client.dump(key) for key in lost]
    await world.command(game_id, red, Resign())
    await site.settle()

    for key, copy in zip(lost, copies, strict=True):
        client.restore(key, 0, copy, replace=True)
    world.tables[game_id] = table
    await world.command(game_id, blue, Resign())
    await site.runner.follow()

    with refused("UNAVAILABLE", "PROJECTION_HALTED"):
        site.api.GetPlayerStats(player_id=red, **world.fresh)
    await site.settle()
    assert site.api.GetPlayerStats(player_id=red, **world.fresh).games_won == 1
    await site.check()


async def test_a_commit_that_is_applied_and_lost_between_two_polls_leaves_the_model(site):
    await site.settle()
    follow, followed = site.runner.follow, asyncio.Event()

    async def follow_and_tell():
        if (result := await follow()) is PassResult.DONE:
            followed.set()
        return result

    site.runner.follow = follow_and_tell
    reporter = StatusReporter(site.runner, site.store.follower, site.store.clock, [])
    client = site.redis.client
    async with running(*site.runner.jobs, reporter.job):
        await asyncio.wait_for(followed.wait(), 60)  # the loop now takes the model for current
        await site.world.create(site.players[0])
        await site.settle()
        assert site.api.ListGames().games

        client.delete(*client.keys("*:game:*"), *client.keys("*:feed"))

        await asyncio.to_thread(eventually, lambda: not site.api.ListGames().games)


async def test_a_lost_write_is_named_also_to_a_query_that_waited_for_the_first_build(site):
    asking = await start_waiting_call(site, site.api.ListGames, freshness_tokens=["0.1"])

    await site.settle()

    with refused("FAILED_PRECONDITION", "HISTORY_DIVERGED"):
        await asking


async def test_a_changed_projection_builds_itself_and_the_old_release_leaves_it_alone(site):
    world, (red, blue, *_) = site.world, site.players
    await world.win(red, blue)
    await site.settle()
    doubled = records.PROJECTION._replace(version=2, fold=lambda u: [*records.fold(u)] * 2)
    upgraded = site.runner_of([doubled, games.PROJECTION._replace(name="new")])

    await site.settle(upgraded)
    game_id = await world.win(red, blue)
    await site.settle()

    assert site.api.GetPlayerStats(player_id=red).games_won == 2
    await site.settle(upgraded)
    assert site.api.GetPlayerStats(player_id=red).games_won == 4
    assert await upgraded.live["new"].rows([game_id]) != [None]


async def test_a_server_rides_out_a_full_redis_and_an_outage(stack):
    async with ProjectedSite(stack, kind=ServerProcess).opened() as site:
        redis, server = site.redis, site.server
        red, blue, *_ = site.players
        site.api.ListGames()
        server.process.send_signal(signal.SIGSTOP)
        await site.world.win(red, blue)
        redis.client.config_set("maxmemory", 1)
        server.process.send_signal(signal.SIGCONT)

        eventually(lambda: "Redis is full" in server.log_path.read_text())
        assert site.api.GetPlayerStats(player_id=red).player_id == red
        redis.kill()
        eventually(lambda: "Redis does not answer" in server.log_path.read_text())
        redis.start()

        won = lambda: site.api.GetPlayerStats(player_id=red).games_won  # noqa: E731
        assert eventually(won, ignoring=grpc.RpcError) == 1


async def test_the_models_work_on_a_cluster(start_redis, stack):
    options = "--cluster-enabled", "yes"
    buses = [free_port(), free_port()]
    first, second = (start_redis(*options, "--cluster-port", bus) for bus in buses)
    first.client.execute_command("CLUSTER", "ADDSLOTSRANGE", 0, 8191)
    second.client.execute_command("CLUSTER", "ADDSLOTSRANGE", 8192, 16383)
    first.client.execute_command("CLUSTER", "MEET", "127.0.0.1", second.port, buses[1])
    for node in (first, second):
        eventually(lambda n=node: b"state:ok" in n.client.execute_command("CLUSTER", "INFO"))

    async with ProjectedSite(stack, redis=first).opened() as site:
        await asyncio.gather(*[site.world.random_game() for _ in range(15)])
        await site.check()
        assert site.command("rebuild")[0] == 0
        await site.check()


async def test_status_shows_the_lag(site):
    await site.settle()
    await site.world.win(*site.players[:2])

    live = site.status()["games"]["live"]

    assert (live["applied_commits"], live["lag_commits"], live["halts"]) == (0, 4, [])
    assert live["lag_seconds"] > 0
    assert await site.runner.follow() is PassResult.DONE
    assert site.command("status")[1].splitlines()[2].split()[:4] == ["games", "serving", "4", "0"]


async def test_rebuild_names_the_projections_that_there_are(site):
    code, _, errors = site.command("rebuild", "lobby")

    assert code == 2 and "No projection 'lobby'; choose from campaign, games," in errors
    assert site.command("rebuild", " Games")[:2] == (0, "Rebuilt games.\n")
