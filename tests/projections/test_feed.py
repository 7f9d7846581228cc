"""WatchFeed's summaries, and the games that it cannot read."""

import asyncio

import pytest

from rapsheet.domain.catalog import Catalog
from rapsheet.domain.table.show.games import summarise
from rapsheet.service.api.call import Call
from rapsheet.service.api.cursors import feed_cursor
from rapsheet.service.api.handlers.feed import FeedReader
from rapsheet.service.games import feed_summaries
from rapsheet.service.log import pointers
from rapsheet.service.log.feeds import Cursor
from rapsheet.storage.v1.storage_pb2 import StoredEvent
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.envelope_pb2 import Envelope
from tests.kit.pig import Pig
from tests.projections import world
from tests.projections.test_streams import take


async def commits(site, after=None, **request):
    """Every commit after those cursors."""
    heads = await site.store.feeds.heads()
    count = sum(head.position for head in heads) - sum(each.position for each in after or ())
    stream = site.admin.WatchFeed(cursor=feed_cursor(after) if after else "", **request)
    pages = take(stream, count)
    stream.cancel()
    return [commit for page in pages for commit in page.commits]


async def folded_summaries(site):
    """What a plain fold gives, with names, by game and version."""
    names = {player: f"player-{number}" for number, player in enumerate(site.players)}
    wanted = {}
    for game_id in site.world.tables:
        async for steps in world.fold_log(site.store.events, world.CATALOG, game_id):
            for table in [step[2] for step in steps if step[2].at_command_end]:
                summary = wanted[game_id, table.version] = summarise(table)
                for seat in summary.seats:
                    seat.display_name = names.get(seat.player_id, "")
    return wanted


async def stop_in_mid_turn(site, game_id):
    """Plays until the next move will leave the turn as it is, and returns the feeds' heads."""
    while True:
        heads, seat = await site.store.feeds.heads(), site.world.tables[game_id].waiting_for
        await site.world.move(game_id)
        if site.world.tables[game_id].waiting_for == seat:
            return heads


def rewrite_log(site, game_id, version, change):
    """Replaces the stored bytes of one event by `change(bytes)`, or deletes it for None."""
    client, key = site.redis.client, site.store.database.keys.game(game_id)
    entries = client.xrange(key)
    client.delete(key)
    for number, (entry_id, fields) in enumerate(entries, start=1):
        data = change(fields[b"event"]) if number == version else fields[b"event"]
        if data is not None:
            client.xadd(key, fields | {b"event": data}, entry_id)


def seed_is_in(found, table):
    return any(table.config.created.seed in commit.SerializeToString() for commit in found)


async def test_each_commit_has_the_summary_that_a_fold_gives_from_any_cursor(site):
    timed = await site.world.start(*site.players[:2], move_timeout_millis=60_000)
    cursors = [None]
    for _ in range(3):
        await asyncio.gather(*[site.world.random_game() for _ in range(3)])
        cursors.append(await stop_in_mid_turn(site, timed))
    await site.world.command(timed, site.players[0], pb.Resign())
    wanted = await folded_summaries(site)

    for cursor in cursors:
        found = await commits(site, cursor)

        assert [each.summary for each in found] == [wanted[c.game_id, c.version] for c in found]
        assert all(c.version == c.events[-1].version and not c.unreadable for c in found)


async def test_commits_that_the_release_stored_get_their_deadline_and_time_of_finishing(
    site, monkeypatch
):
    def as_released(table):
        summary = summarise(table)
        summary.ClearField("deadline")
        summary.ClearField("finish_time")
        return summary

    monkeypatch.setattr(pointers, "summarise", as_released)
    game_id = await site.world.start(*site.players[:2], move_timeout_millis=60_000)
    await site.world.move(game_id, 10, pause=0.002)
    await site.world.command(game_id, site.players[0], pb.Resign())
    wanted = await folded_summaries(site)

    found = await commits(site)

    assert [each.summary for each in found] == [wanted[game_id, c.version] for c in found]
    assert found[-2].summary.HasField("deadline") and found[-1].summary.HasField("finish_time")


async def test_summaries_only_leaves_out_the_events_and_nothing_else(site):
    await asyncio.gather(*[site.world.random_game() for _ in range(3)])
    whole = await commits(site)
    for commit in whole:
        commit.ClearField("events")

    assert await commits(site, summaries_only=True) == whole


async def test_only_a_game_that_is_met_in_mid_turn_is_folded_and_only_once(site, monkeypatch):
    game_id = await site.world.start(*site.players[:2])
    mid_turn = await stop_in_mid_turn(site, game_id)
    await site.world.move(game_id, 20)
    folds, fold_after = [], feed_summaries.fold_after
    monkeypatch.setattr(feed_summaries, "fold_after", lambda *a: folds.append(a) or fold_after(*a))
    heads, call = await site.store.feeds.heads(), Call(site.store, None, "", "", None, None, "en")

    for cursors, wanted in [([Cursor()] * len(heads), 0), (mid_turn, 1)]:
        page = await FeedReader(call, cursors, False).next_page(heads)

        assert len(page) > 20 and len(folds) == wanted


async def test_a_game_of_a_plug_in_that_this_replica_lacks_comes_as_stored(site, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(world, "CATALOG", Catalog([Pig()]))
        pig = await site.world.start(*site.players[:2], game_type="pig")
        mid_turn = await stop_in_mid_turn(site, pig)
        await site.world.command(pig, site.players[0], pb.Resign())
    duel, table = await site.world.win(*site.players[:2]), site.world.tables[pig]

    found = await commits(site)

    pigs = [commit for commit in found if commit.game_id == pig]
    assert all("'pig'" in commit.unreadable and commit.game_type == "pig" for commit in pigs)
    stored = await site.store.events.records(pig, 1, table.version)
    events = [event for commit in pigs for event in commit.events]
    assert [(e.public_bytes, e.hash) for e in events] == [(r.public, r.hash) for r in stored]
    assert [e.payload for e in events] == [Envelope.FromString(r.public).payload for r in stored]
    digests = [[(part.digest, b"") for part in record.hidden] for record in stored]
    assert [[(part.digest, part.data) for part in e.hidden_parts] for e in events] == digests
    assert pigs[-1].summary.result == table.seating.result
    assert [commit.unreadable for commit in found if commit.game_id == duel] == [""] * 4
    late = [commit for commit in await commits(site, mid_turn) if commit.game_id == pig]
    assert [commit.HasField("summary") for commit in late] == [False, True]


def unknown_type(data):
    event = StoredEvent.FromString(data)
    envelope = Envelope.FromString(event.public_bytes)
    envelope.payload.type_url = "type.googleapis.com/rapsheet.v1.FromTheFuture"
    event.public_bytes = envelope.SerializeToString()
    return event.SerializeToString()


def public_bytes_run_on(data):
    event = StoredEvent.FromString(data)
    hidden = StoredEvent(hidden_parts=event.hidden_parts).SerializeToString()
    return StoredEvent(public_bytes=event.public_bytes + hidden).SerializeToString()


def digest_runs_on(data):
    event = StoredEvent.FromString(unknown_type(data))
    event.hidden_parts[0].digest += event.hidden_parts[0].data
    return event.SerializeToString()


@pytest.mark.parametrize(
    ("version", "damage"),
    [
        (2, unknown_type),
        (2, lambda data: data[:-3]),
        (2, lambda data: None),
        (1, lambda data: None),
        (1, digest_runs_on),
    ],
)
async def test_a_damaged_log_is_marked_blocks_nothing_and_gives_no_secret_away(
    site, version, damage
):
    damaged, sound = [await site.world.win(*site.players[:2]) for _ in range(2)]
    rewrite_log(site, damaged, version, damage)

    found = await commits(site)

    theirs = [commit for commit in found if commit.game_id == damaged]
    assert theirs[version - 1].unreadable
    assert [commit.summary.id for commit in theirs] == [damaged] * 4
    assert theirs[-1].events[-1].hash == site.world.tables[damaged].head_hash
    assert not seed_is_in(found, site.world.tables[damaged])
    assert [commit.unreadable for commit in found if commit.game_id == sound] == [""] * 4
