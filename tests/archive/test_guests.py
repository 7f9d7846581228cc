"""Guests who never played are forgotten once their tokens have expired."""

import time

from tests.archive.scenes import Played, await_archived
from tests.support.observing import metric
from tests.support.site import KEYS, as_admin
from tests.support.waiting import eventually


def test_only_expired_guests_without_a_game_are_forgotten(start_process, connect, redis):
    where = "--redis", redis.url, *KEYS
    first = start_process(*where)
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
    server = start_process(*where, "--token-lifetime", "1")
    api = connect(server)
    brief = api.guest()
    waiting.through(api).RefreshToken()  # the short token does not cut the long one short

    eventually(lambda: metric(server, "rapsheet_forgotten_guests_total") >= 2)

    assert not key(idle) and not key(brief)
    assert all(key(guest) for guest in (*played, renewed, waiting, released))
    assert int(redis.client.hget(*key(released), "expires")) > time.time() + 364 * 86_400
    assert as_admin(api).game(games[0].id).seats[0].display_name == "player-0"


def test_a_guest_is_kept_who_lost_a_seat_or_has_only_been_given_one(
    start_server, connect, redis, folder
):
    where = "--redis", redis.url, *KEYS, "--archive", folder, "--archive-after", "0"
    first = start_server(*where)
    api = connect(first)
    admin, (successor, invited, idle) = as_admin(api), (api.guest() for _ in range(3))
    public, private = (Played(api, moves=2, finish=False, private=each) for each in (False, True))
    admin.ReplaceSeat(game_id=public.id, seat=1, player_id=successor.player_id)  # not the host's
    admin.ReplaceSeat(game_id=private.id, seat=1, bot="random")
    admin.ArrangeGame(game_type="duel", seats=[{"player_id": invited.player_id}, {"bot": "random"}])
    successor.Resign(game_id=public.id)
    await_archived(redis.client, public.id)
    rematch = successor.Rematch(game_id=public.id).game
    admin.VoidGame(game_id=rematch.id)
    await_archived(redis.client, rematch.id)
    assert public.players[0].game(public.id).rematch_id == rematch.id
    assert public.players[0].game(rematch.id).result.reason == "voided"
    first.stop()

    def key(guest):
        return redis.client.keys(f"*:player:{guest.player_id}")

    kept = successor, invited, *public.players, *private.players
    for guest in (*kept, idle):
        redis.client.hset(*key(guest), "expires", int(time.time()) - 3600)
    start_server(*where, "--token-lifetime", "1")

    def settled(guest):
        times = [redis.client.hget(each, "expires") for each in key(guest)]
        return all(not each or int(each) > time.time() for each in times)

    eventually(lambda: all(map(settled, (*kept, idle))))
    assert [guest.player_id for guest in (*kept, idle) if not key(guest)] == [idle.player_id]
