"""A change to a player's standing reaches every replica, and ends streams that are idle."""

from rapsheet.service.players import profiles
from tests.support.api import refused
from tests.support.site import Site


def test_a_deletion_needs_neither_a_heartbeat_nor_the_cache_to_expire(stack, monkeypatch):
    monkeypatch.setattr(profiles, "CACHE_SECONDS", 3600)
    site = Site(stack, "--heartbeat", "3600", replicas=2, partitions=1)
    game_id, _ = site.api.start_game()
    player = site.a.guest()
    elsewhere = player.through(site.b)
    streams = [elsewhere.WatchPlayer(), elsewhere.WatchGame(game_id=game_id), player.WatchPlayer()]
    for stream in streams:
        next(stream)

    player.DeletePlayer()

    for stream in streams:
        with refused("UNAUTHENTICATED", "PLAYER_DELETED"):
            list(stream)
    with refused("UNAUTHENTICATED", "PLAYER_DELETED"):
        elsewhere.GetPlayer()
