"""Who is connected to a game, across replicas."""

import signal
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from rapsheet.client import Client
from rapsheet.service.backend import open_backend
from rapsheet.service.games.presence import DEAD_SECONDS, GRACE_MILLIS, Presence
from rapsheet.service.settings import Settings
from rapsheet.v1.game_pb2 import GAME_STATUS_OPEN
from tests.support.servers import ServerProcess
from tests.support.site import Site
from tests.support.waiting import eventually
from tests.table.served import first_move

GRACE = GRACE_MILLIS / 1000


@pytest.fixture(scope="module")
def club():
    with ExitStack() as stack:
        yield Site(stack, "--heartbeat", "3600", replicas=2, partitions=2)


def away(api, game_id):
    return api.GetGame(game_id=game_id, include_presence=True).game.away_seats


def watching(player, game_id, **options):
    stream = player.WatchGame(game_id=game_id, **options)
    stream.first = next(stream).game
    return stream


def test_a_watcher_learns_who_comes_and_goes_on_another_replica(club):
    game_id, (red, blue) = club.a.start_game()
    watcher = watching(red, game_id, include_presence=True)
    assert watcher.first.away_seats == [1]

    stream = watching(blue.through(club.b), game_id)
    came = next(watcher)
    stream.cancel()
    eventually(lambda: club.clock.advance(GRACE) or away(club.a, game_id) == [1])
    went = next(watcher)

    assert (came.game.away_seats, went.game.away_seats) == ([], [1])
    assert not came.events and went.game.version == watcher.first.version
    watcher.cancel()


def test_a_stream_that_did_not_ask_is_told_nothing_of_it(club):
    game_id, players = club.a.start_game()
    old = watching(players[0], game_id)
    other = watching(players[1], game_id)
    mover = players[old.first.waiting_for[0]]

    moved = first_move(mover, mover.game(game_id))

    assert not old.first.away_seats
    assert next(old).events[0].version == moved.events[0].version
    old.cancel(), other.cancel()


async def test_a_reload_shows_no_absence_even_onto_another_replica(start_redis):
    async with open_backend(start_redis().url, Settings(redis_timeout=30)) as store:
        clock, place, told = SimpleNamespace(now=lambda: 0), ("game", "red"), []
        replicas = first, second, third = [Presence(store.database, clock) for _ in range(3)]
        third.on_change.append(lambda *place: told.append(third.is_connected(*place)))

        async def at(millis):
            clock.now = lambda: millis
            for each in replicas:
                await each.job.once()
            return told

        first.arrive(place)
        first.depart(place)
        assert await at(GRACE_MILLIS - 1) == [True]
        second.arrive(place)
        assert await at(GRACE_MILLIS - 1) == await at(GRACE_MILLIS) == [True]
        second.depart(place)
        assert await at(2 * GRACE_MILLIS) == [True, False]


def members(club, player):
    stored = club.redis.client.zrange("rapsheet:{presence}:members", 0, -1)
    return [each for each in stored if player.player_id in str(each)]


def test_only_players_count_and_lists_show_it(club):
    host, guest, spectator = (club.a.guest() for _ in range(3))
    game_id = host.CreateGame(game_type="chase", seat_count=4).game.id
    streams = [watching(each, game_id) for each in (guest, spectator)]

    host.JoinGame(game_id=game_id)
    host.AddBot(game_id=game_id, bot="random")
    token = guest.JoinGame(game_id=game_id).freshness_token

    eventually(lambda: away(club.b, game_id) == [0])
    asked = {"status": GAME_STATUS_OPEN, "player_id": host.player_id, "freshness_tokens": [token]}
    assert club.b.ListGames(include_presence=True, **asked).games[0].away_seats == [0]
    assert not members(club, spectator)
    host.CancelGame(game_id=game_id)
    assert not away(club.b, game_id)
    assert [list(each)[-1].game.result.reason for each in streams] == ["cancelled"] * 2


def test_what_redis_has_lost_is_sent_again(club):
    game_id, (red, _) = club.a.start_game()
    stream = watching(red, game_id)
    eventually(lambda: members(club, red))

    club.redis.client.delete(*club.redis.client.keys("rapsheet:{presence}:*"))

    eventually(lambda: members(club, red) and away(club.b, game_id) == [1])
    stream.cancel()


def test_the_sdk_yields_news_of_presence_to_those_who_ask(club):
    game_id, (red, blue) = club.a.start_game()
    client = Client(club.server.address, red.token)
    with client, client.play(game_id, include_presence=True) as table:
        updates = table.updates()
        assert next(updates).game.away_seats == [1]

        stream = watching(blue, game_id)

        events, game = next(updates)
        assert (events, game.away_seats) == ([], [])
    stream.cancel()


@pytest.mark.slow
def test_a_killed_replicas_players_are_away_and_a_frozen_ones_come_back(stack, connect):
    site = Site(stack, replicas=3, partitions=2, kind=ServerProcess)
    _, frozen, killed = site.servers
    game_id, players = site.a.start_game("chase", 3)
    streams = [
        watching(player.through(connect(server)), game_id)
        for player, server in zip(players, site.servers, strict=True)
    ]
    eventually(lambda: not away(site.a, game_id))

    killed.kill()
    frozen.process.send_signal(signal.SIGSTOP)
    try:
        eventually(lambda: away(site.a, game_id) == [1, 2], seconds=10 * DEAD_SECONDS)
    finally:
        frozen.process.send_signal(signal.SIGCONT)

    eventually(lambda: away(site.a, game_id) == [2])
    for stream in streams:
        stream.cancel()
