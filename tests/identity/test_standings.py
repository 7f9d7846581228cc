"""A change to a player's standing reaches every replica, and ends streams that are idle."""

import pytest

from rapsheet.service.players import profiles
from tests.support.api import refused
from tests.support.site import Site


@pytest.mark.parametrize(
    ("method", "reason"), [("DeletePlayer", "PLAYER_DELETED"), ("SignOutEverywhere", "SIGNED_OUT")]
)
def test_it_needs_neither_a_heartbeat_nor_the_cache_to_expire(stack, monkeypatch, method, reason):
    monkeypatch.setattr(profiles, "CACHE_SECONDS", 3600)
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
