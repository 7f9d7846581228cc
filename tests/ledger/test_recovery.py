"""The ledger goes on after damage, an outage or a change of key."""

import asyncio

import grpc
import pytest

from rapsheet.service.ledger.store import FeedPositions, LedgerStore
from rapsheet.service.ledger.writer import LedgerWriter
from rapsheet.storage.v1.ledger_pb2 import StoredLedgerEntry
from tests.archive.scenes import append_all, opened, simulated
from tests.ledger.scenes import all_entries, cancelled_game, dump, entered, kinds, proof_of, restore
from tests.support.api import refused
from tests.support.commands import output_of
from tests.support.site import KEYS
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow


def test_a_new_origin_names_the_last_checkpoint_though_the_kept_one_is_damaged(site, tmp_path):
    entered(site.host)
    last = site.api.GetCheckpoint().note
    [kept] = (tmp_path / "data/ledger").glob("*.checkpoint")
    kept.write_text("garbage")

    output_of("ledger", "new-origin", *site.where)

    first, _ = eventually(lambda: all_entries(site.api), ignoring=grpc.RpcError)
    assert first.previous_checkpoint == last


async def test_a_draft_that_another_command_has_begun_again_replaces_nothing(start_redis):
    async with opened(start_redis().url, archive="") as store:
        live, draft = store.ledger, LedgerStore(store.database, ".draft")
        for ledger in live, draft:
            await ledger.begin("rapsheet/test", FeedPositions((), ()))
            writer = LedgerWriter(ledger, store.ratings, store.slicer)
            head = await writer.append(await ledger.head(), [StoredLedgerEntry(game_id="a")], b"")
        await draft.discard()
        await draft.begin("rapsheet/test", FeedPositions((), ()))

        assert not await live.replace_with(draft, head, head)

        assert [row.entry.game_id for row in await live.rows(0, 10)] == ["a"]


def test_the_origin_outlives_a_change_of_key(site, start_server, connect):
    entered(site.host)
    before = site.api.GetCheckpoint()
    assert site.monitor()[0] == 0
    site.server.stop()

    site.server = start_server(*site.where, *KEYS[:2], "--seal-key", "33" * 32)

    entered(site.host.through(connect(site.server)))
    code, report = site.monitor()
    assert (code, report["origin"], report["size"]) == (0, before.origin, 2)
    assert report["notes"][0].startswith("The signing key has changed")
    code, report = site.monitor("--public-key", before.verifier_key)
    assert (code, kinds(report)) == (1, [("bad_checkpoint", None)])


def test_a_game_with_a_damaged_log_holds_up_no_other_and_is_entered_once_mended(site, monkeypatch):
    monkeypatch.setattr("rapsheet.client.monitor.run.ENTERING_SECONDS", 0.1)
    site.server.stop()
    whole = asyncio.run(append_simulated(site.redis.url))
    log = dump(site.redis.client, f"*:game:{whole}")
    site.redis.client.xtrim(*log, maxlen=1, approximate=False)

    site.server.start()

    [later] = entered(site.host)
    assert [entry.game_id for entry in all_entries(site.api)] == [later]
    assert "A game is left out of the ledger" in site.server.log_path.read_text()
    restore(site.redis.client, log, f"*:game:{whole}")
    assert site.findings() == [(whole, "it has finished, but the ledger has passed it over")]
    assert kinds(site.monitor()[1]) == [("game_not_entered", whole)]
    output_of("ledger", "rescan", *site.where)
    assert proof_of(site.api, whole).index == 1


async def append_simulated(redis_url):
    async with opened(redis_url, archive="") as store:
        return await append_all(store, simulated(1))


def test_the_last_checkpoint_is_served_while_the_archive_is_away(open_site, tmp_path):
    site = open_site("--archive", tmp_path / "archive")
    entered(site.host)
    last = site.api.GetCheckpoint()

    (tmp_path / "archive").rename(tmp_path / "away")
    game_id = cancelled_game(site.host)

    eventually(lambda: "No new checkpoint can be kept" in site.server.log_path.read_text())
    assert site.api.GetCheckpoint() == last
    with refused("FAILED_PRECONDITION", "NOT_IN_LEDGER"):
        site.api.GetGameProof(game_id=game_id)
    (tmp_path / "away").rename(tmp_path / "archive")
    assert proof_of(site.api, game_id).index == 1


def test_the_feeds_are_read_again_if_the_sequencers_place_is_damaged(site):
    game_ids = entered(site.host)

    for damaged in "garbage", '{"cursors": [], "backlog": []}':
        site.redis.client.hset("rapsheet:{ledger}:head", "feeds", damaged)
        game_ids += entered(site.host)

    assert [entry.game_id for entry in all_entries(site.api)] == game_ids
