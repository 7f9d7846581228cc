"""The collector, the queue and the retry rules, on games that are written straight to a store."""

import asyncio
from random import Random

import pytest

from rapsheet.domain.catalog import Catalog
from rapsheet.service.backend import open_backend
from rapsheet.service.core.jobs import running
from rapsheet.service.recovery.reindex import reindex
from rapsheet.service.settings import Settings
from rapsheet.service.webhooks import collector, sender
from rapsheet.service.webhooks import queue as webhook_queue
from rapsheet.service.webhooks.client import DeliveryFailure, WebhookClient
from rapsheet.service.webhooks.sender import WebhookSender
from rapsheet.storage.v1.storage_pb2 import StoredWebhook
from tests.kit.pig import Pig
from tests.projections import world as worlds
from tests.webhooks.receiver import SECRET

PLAYERS = "a" * 20, "b" * 20
WHOLE_GAME = ["game.started", "game.turn", "game.finished"]


@pytest.fixture
async def store(redis):
    async with open_backend(redis.url, Settings(redis_timeout=30, partitions=1)) as opened:
        yield opened


@pytest.fixture
def world(store):
    return worlds.World(store, PLAYERS, Random(3))


@pytest.fixture
async def collect(store):
    """Switches webhooks on. Call it to collect all that there is room for."""
    parts = store.webhooks.queues, store.follower, store.events, worlds.CATALOG, store.clock
    started = collector.WebhookCollector(*parts, lambda partition: None)
    await started.begin(0)

    async def collect():
        while await started.collect(0):
            pass

    return collect


async def drain(store):
    """Takes every queued webhook as if it were delivered. Returns their types by game."""
    queue, found = store.webhooks.queues[0], {}
    while claims := await queue.claim(store.clock.now(), store.clock.now() + 60_000, 100):
        for claim in claims:
            first = await queue.first(claim)
            found.setdefault(claim.game_id, []).append(first.webhook.type)
            await queue.delivered(claim, first, 0)
    return found


async def win_long_ago(world, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(world.store.clock, "ahead", -3_600_000)
        return await world.win(*PLAYERS)


async def test_a_full_queue_leaves_commits_in_the_feed_and_loses_none(
    store, world, collect, monkeypatch
):
    monkeypatch.setattr(collector, "MAX_QUEUED", 10)
    monkeypatch.setattr(collector, "BATCH", 4)
    games, found = [await world.win(*PLAYERS) for _ in range(10)], {}

    await collect()

    status = await store.webhooks.status()
    assert (status.queued, status.lag_commits) == (12, 24)
    while some := await drain(store):
        found |= some
        await collect()
    assert found == dict.fromkeys(games, WHOLE_GAME)


async def test_replicas_that_collect_at_once_queue_each_webhook_once(store, world, collect):
    games = [await world.win(*PLAYERS) for _ in range(30)]

    await asyncio.gather(collect(), collect(), collect())

    assert await drain(store) == dict.fromkeys(games, WHOLE_GAME)


@pytest.mark.parametrize("damage", ["none", "deleted", "trimmed"])
async def test_a_reindex_loses_no_webhook_and_repeats_no_old_one(
    store, world, collect, redis, monkeypatch, damage
):
    monkeypatch.setattr(collector, "BATCH", 5)
    old = [await win_long_ago(world, monkeypatch) for _ in range(6)]
    await collect()
    assert await drain(store) == dict.fromkeys(old, WHOLE_GAME)
    queued = await world.win(*PLAYERS)
    await collect()
    unread = [await world.win(*PLAYERS) for _ in range(3)]
    if damage == "deleted":
        redis.client.delete(store.database.keys.feed(0))
        await collect()
    elif damage == "trimmed":
        redis.client.xtrim(store.database.keys.feed(0), 2, approximate=False)
        assert (await store.webhooks.status()).lag_commits == 12

    await reindex(store, 0)
    await collect()

    assert await drain(store) == dict.fromkeys([queued, *unread], WHOLE_GAME)


async def test_a_store_from_before_webhooks_sends_only_what_is_new(
    store, world, collect, redis, monkeypatch
):
    await win_long_ago(world, monkeypatch)
    redis.client.delete(*redis.client.keys("*webhooks*"))
    new = await world.win(*PLAYERS)

    await collect()

    assert await drain(store) == {new: WHOLE_GAME}


async def test_a_game_that_cannot_be_read_has_its_webhooks(
    store, world, collect, redis, monkeypatch
):
    gone = await world.win(*PLAYERS)
    redis.client.delete(store.database.keys.game(gone))
    monkeypatch.setattr(worlds, "CATALOG", Catalog([Pig()]))
    pig = await world.win(*PLAYERS, game_type="pig")

    await collect()

    assert await drain(store) == {gone: WHOLE_GAME, pig: WHOLE_GAME}


async def test_a_lapsed_claim_changes_nothing(store, world, collect):
    game_id, queue, now = (
        await world.win(*PLAYERS),
        store.webhooks.queues[0],
        store.clock.now() + 60_000,
    )
    await collect()
    [lapsed] = await queue.claim(now, now + 1, 9)
    first = await queue.first(lapsed)
    assert not await queue.claim(now, now + 1, 9)
    [current] = await queue.claim(now + 1, now + 2, 9)

    await queue.delivered(lapsed, first, 0)

    assert not await queue.give_up(lapsed, first, first.webhook, 0)
    await queue.retry(current, first, first.webhook, 0)
    assert await drain(store) == {game_id: WHOLE_GAME}


async def test_a_webhook_stays_queued_while_the_failed_ones_are_too_many(
    store, world, collect, monkeypatch
):
    monkeypatch.setattr(webhook_queue, "MAX_FAILED", 2)
    await world.win(*PLAYERS)
    await collect()
    queue = store.webhooks.queues[0]

    while claims := await queue.claim(store.clock.now(), store.clock.now() + 60_000, 1):
        first = await queue.first(claims[0])
        await queue.give_up(claims[0], first, first.webhook, 0)

    assert [each.webhook.type for each in await queue.failed()] == WHOLE_GAME[:2]
    assert (await store.webhooks.status()).queued == len(WHOLE_GAME) - 2


async def test_a_body_that_alone_is_refused_is_given_up_on_and_its_game_goes_on(
    store, world, collect, receiver, monkeypatch
):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setattr(sender, "LONGEST_DELAY_SECONDS", 0.02)
    stuck, queue = await world.win(*PLAYERS), store.webhooks.queues[0]
    refused = stuck, "game.turn"
    receiver.answer = lambda each: 500 if (each.game_id, each.type) == refused else 200
    client = WebhookClient(receiver.url, [SECRET], 60, store.clock)
    sending = WebhookSender([queue], client, store.profiles, store.clock, 86_400)

    async with running(*sending.jobs), asyncio.timeout(60):
        while len(receiver.heard(stuck)) < 2:
            await world.win(*PLAYERS)
            await collect()
            sending.wake(0)
            await asyncio.sleep(0.02)

    assert [each.type for each in receiver.heard(stuck)] == ["game.started", "game.finished"]
    assert [each.webhook.rejections for each in await queue.failed()] == [10]


def attempt_times(status, others_pass):
    """The seconds at which a webhook that always fails is tried."""
    webhook, failure, due, times = StoredWebhook(), DeliveryFailure("", status), 0, []
    while due is not None:
        times.append(due / 1000)
        webhook = sender.after_failure(webhook, failure, due, due if others_pass else 0)
        due = sender.next_attempt(webhook, failure, retry_for=86_400)
    return times


def test_a_receiver_that_is_down_or_overloaded_is_tried_for_a_day_and_one_body_for_minutes():
    for times in attempt_times(500, others_pass=False), attempt_times(503, others_pass=True):
        assert 86_400 <= times[-1] <= 86_460 and 45 <= times[-1] - times[-2] <= 60.001
    refused = attempt_times(500, others_pass=True)
    assert len(refused) == 11 and 225 <= refused[-1] <= 303
