"""WatchPlayer and WatchFeed."""

import asyncio
from itertools import groupby, takewhile
from random import Random

import pytest

from rapsheet.domain.refusal import Unavailable
from rapsheet.service.api.handlers.feed import PAGE_BYTES
from rapsheet.service.api.streams import Stream
from rapsheet.service.games.inboxes import MAX_QUEUED, Inbox
from rapsheet.v1.game_pb2 import GameSummary
from rapsheet.v1.player_service_pb2 import NOTICE_FINISHED, NOTICE_STARTED, NOTICE_YOUR_TURN
from tests.projections.conftest import OPTIONS, forget_games
from tests.support.api import play, refused, unpacked


def until_heartbeat(stream):
    return [(each.notice, each.game.id) for each in takewhile(lambda m: m.notice, stream)]


def until_finished(stream):
    notices = []
    for message in stream:
        notices += [message] if message.notice else []
        if message.notice == NOTICE_FINISHED:
            return notices
    raise AssertionError("the stream ended")


def take(stream, commits):
    pages = []
    while sum(len(page.commits) for page in pages) < commits:
        pages.append(next(stream))
    return pages


def test_a_player_hears_of_the_start_each_turn_and_the_end_from_any_replica(
    start_redis, start_server, connect
):
    url = start_redis().url
    here, there = (connect(start_server("--redis", url, *OPTIONS)) for _ in range(2))
    red, blue, stranger = (here.guest(name) for name in ("Red", "Blue", "Guest"))
    hers, theirs = (player.through(there).WatchPlayer() for player in (red, stranger))
    assert until_heartbeat(hers) == until_heartbeat(theirs) == []

    game = red.CreateGame(game_type="duel", seat_count=2, private=True).game
    red.JoinGame(game_id=game.id)
    started = blue.JoinGame(game_id=game.id, invite_code=game.invite_code)
    answers = [started, *play(game.id, [red, blue], Random(3))]

    turns = [seats for seats, _ in groupby(answer.game.waiting_for for answer in answers)]
    notices = until_finished(hers)
    wanted = [NOTICE_STARTED, *[NOTICE_YOUR_TURN] * turns.count([0]), NOTICE_FINISHED]
    assert [each.notice for each in notices] == wanted
    assert [seat.display_name for seat in notices[0].game.seats] == ["Red", "Blue"]
    assert notices[-1].game.result == answers[-1].game.result
    own = stranger.CreateGame(game_type="duel", seat_count=2).game
    stranger.CancelGame(game_id=own.id)
    assert [each.game.id for each in until_finished(theirs)] == [own.id]


def test_a_stream_begins_with_the_games_that_wait_each_once(api):
    for _ in range(5):
        game_id, players = api.start_game()
        waited_for = players[api.game(game_id).waiting_for[0]]

        stream = waited_for.WatchPlayer()
        first = next(message for message in stream if message.notice == NOTICE_YOUR_TURN)
        waited_for.Resign(game_id=game_id)

        assert first.game.id == game_id
        assert [each.notice for each in until_finished(stream)] == [NOTICE_FINISHED]


def test_a_stream_begins_again_when_redis_has_lost_commits(start_redis, start_server, connect):
    redis = start_redis("--appendonly", "no")
    api = connect(start_server("--redis", redis.url, "--durability", "unchecked", *OPTIONS))
    game_id, players = api.start_game()
    waited_for = players[api.game(game_id).waiting_for[0]]
    redis.client.save()
    stream = waited_for.WatchPlayer()
    waited_for.Resign(game_id=game_id)
    until_finished(stream)

    redis.kill()
    redis.start()

    told = next(message for message in stream if message.notice)
    assert (told.notice, told.game.id) == (NOTICE_YOUR_TURN, game_id)


def test_a_deleted_players_stream_ends(api):
    player = api.guest()
    stream = player.WatchPlayer()
    next(stream)

    player.DeletePlayer()

    with refused("UNAUTHENTICATED", "PLAYER_DELETED"):
        list(stream)


async def test_a_reader_who_falls_too_far_behind_is_dropped():
    stream = Stream()
    inbox = Inbox(stream.wake, stream.end)

    for _ in range(2 * MAX_QUEUED):
        inbox.put(NOTICE_YOUR_TURN, GameSummary())

    assert len(inbox.notices) == MAX_QUEUED
    with pytest.raises(Unavailable, match="fell behind"):
        await stream.wait()


def test_each_stream_needs_its_kind_of_token(api, admin):
    for stream in (api.WatchPlayer(), api.WatchFeed()):
        with refused("UNAUTHENTICATED", "TOKEN_REQUIRED"):
            next(stream)
    with refused("PERMISSION_DENIED", "NOT_ADMIN"):
        next(api.guest().WatchFeed())
    with refused("PERMISSION_DENIED", "NOT_A_PLAYER"):
        next(admin.WatchPlayer())
    with refused("INVALID_ARGUMENT", "BAD_CURSOR"):
        next(admin.WatchFeed(cursor="yesterday"))


async def test_the_feed_has_every_commit_once_without_secrets_across_reconnections(site):
    world = site.world
    await asyncio.gather(*[world.random_game() for _ in range(30)])
    total = sum(head.position for head in await site.store.feeds.heads())
    pages, events = [], {}

    while sum(len(page.commits) for page in pages) < total:
        stream = site.admin.WatchFeed(cursor=pages[-1].cursor if pages else "")
        pages += take(stream, 1)
        stream.cancel()

    assert len(pages) > 2 and max(page.ByteSize() for page in pages) < PAGE_BYTES * 1.1
    for commit in [commit for page in pages for commit in page.commits]:
        assert commit.game_type == world.tables[commit.game_id].rules.name
        events.setdefault(commit.game_id, []).extend(commit.events)
    for game_id, table in world.tables.items():
        assert [event.version for event in events[game_id]] == list(range(1, table.version + 1))
        assert events[game_id][-1].hash == table.head_hash
        assert not any(part.data for event in events[game_id] for part in event.hidden_parts)
        assert not unpacked(events[game_id][0].payload).seed


def test_the_feed_can_begin_now_and_follows_what_comes(api, admin):
    api.start_game()
    stream = admin.WatchFeed(from_now=True)
    assert not next(stream).commits

    game_id, _ = api.start_game()

    pages = take(stream, 3)
    assert [commit.game_id for page in pages for commit in page.commits] == [game_id] * 3
    heartbeat = next(stream)
    assert (list(heartbeat.commits), heartbeat.cursor) == ([], pages[-1].cursor)


async def test_the_feed_says_when_commits_that_it_sent_are_lost(site):
    await site.world.create(site.players[0])
    stream = site.admin.WatchFeed()
    take(stream, 1)

    forget_games(site.redis)

    with refused("FAILED_PRECONDITION", "HISTORY_DIVERGED"):
        list(stream)
