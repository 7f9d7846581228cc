"""A change to a player's standing reaches every replica, and ends streams that are idle."""

import pytest

from rapsheet.service.players import standings
from tests.ops.embedded import embedded_replica
from tests.support.api import refused
from tests.support.site import Site
from tests.support.waiting import eventually


@pytest.mark.parametrize(
    ("method", "reason"), [("DeletePlayer", "PLAYER_DELETED"), ("SignOutEverywhere", "SIGNED_OUT")]
)
def test_it_needs_neither_a_heartbeat_nor_the_cache_to_expire(stack, monkeypatch, method, reason):
    monkeypatch.setattr(standings, "CACHE_SECONDS", 3600)
    site = Site(stack, "--heartbeat", "3600", replicas=2, partitions=1)
    game_id, _ = site.api.start_game()
    player = site.a.guest()
    elsewhere = player.through(site.b)
    streams = [elsewhere.WatchPlayer(), elsewhere.WatchGame(game_id=game_id), player.WatchPlayer()]
    for stream in streams:
        next(stream)

    getattr(player, method)()

    for stream in streams:
        with refused("UNAUTHENTICATED", reason):
            list(stream)
    with refused("UNAUTHENTICATED", reason):
        elsewhere.GetPlayer()


def test_a_new_name_reaches_another_replica_before_the_cache_expires(stack, monkeypatch):
    monkeypatch.setattr(standings, "CACHE_SECONDS", 3600)
    monkeypatch.setattr(standings, "UNINFORMED_SECONDS", 3600)
    site = Site(stack, replicas=2, partitions=1)
    game_id, (player, _) = site.a.start_game()
    assert site.b.game(game_id).seats[0].display_name == "player-0"

    player.UpdatePlayer(display_name="Red")

    eventually(lambda: site.b.game(game_id).seats[0].display_name == "Red")


async def test_the_cache_lasts_while_polls_succeed_but_not_for_ever(start_redis, monkeypatch):
    now, reads = [100.0], []
    monkeypatch.setattr(standings, "monotonic", lambda: now[0])

    async def read(player_id):
        reads.append(now[0])

    async with embedded_replica(start_redis().url) as replica:
        cache = standings.Standings(replica.backend.database, read)
        for second in range(100, 140):
            now[0] = second
            if second < 135:
                await cache.job.once()
            await cache.of("red")

    assert reads == [100, 131, 137]


async def test_a_read_that_overlaps_a_change_is_not_cached(start_redis):
    names = ["Old", "New"]

    async def read(player_id):
        if (name := names.pop(0)) == "Old":
            await cache.announce(player_id)
        return standings.Standing(name, 0, None)

    async with embedded_replica(start_redis().url) as replica:
        cache = standings.Standings(replica.backend.database, read)

        assert [(await cache.of("red")).name for _ in range(2)] == ["Old", "New"]
