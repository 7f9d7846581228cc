"""Guests who never played are forgotten once their tokens have expired."""

import time

from tests.archive.scenes import KEYS, Played, as_admin
from tests.support.observing import metric
from tests.support.waiting import eventually


def test_only_expired_guests_without_a_game_are_forgotten(start_server, connect, redis):
    where = "--redis", redis.url, *KEYS
    first = start_server(*where)
    api = connect(first)
    games = Played(api, moves=0), Played(api, moves=0, finish=False, private=True)
    host, idle, renewed, waiting, released = (api.guest() for _ in range(5))
    host.CreateGame(game_type="duel", seat_count=2)
    played = [host, *[player for game in games for player in game.players]]

    def key(guest):
        return redis.client.keys(f"*:player:{guest.player_id}")

    for guest in (*played, idle, renewed):
        redis.client.hset(*key(guest), "expires", int(time.time()) - 3600)
    redis.client.hdel(*key(released), "expires")  # as release 0.1 stored a guest
    renewed.RefreshToken()
    first.stop()
    server = start_server(*where, "--token-lifetime", "1")
    api = connect(server)
    brief = api.guest()
    waiting.through(api).RefreshToken()  # the short token does not cut the long one short

    eventually(lambda: metric(server, "rapsheet_forgotten_guests_total") >= 2)

    assert not key(idle) and not key(brief)
    assert all(key(guest) for guest in (*played, renewed, waiting, released))
    assert int(redis.client.hget(*key(released), "expires")) > time.time() + 364 * 86_400
    assert as_admin(api).game(games[0].id).seats[0].display_name == "player-0"
