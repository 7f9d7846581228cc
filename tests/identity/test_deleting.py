"""A deleted player leaves nobody waiting, and their old tokens bring nothing back."""

import asyncio
import time
from datetime import timedelta

import pytest

from rapsheet.domain.audit.verify import Status
from rapsheet.service.players.profiles import Profiles
from rapsheet.v1.game_pb2 import GAME_STATUS_RUNNING
from tests.ops.embedded import embedded_replica
from tests.support.api import refused
from tests.support.observing import verified
from tests.support.site import Site, new_subject
from tests.support.waiting import eventually


def result_of(api, game_id):
    return eventually(lambda: (result := api.game(game_id).result).reason and result)


@pytest.mark.parametrize("private", [False, True])
def test_the_rival_wins_and_the_log_does_not_say_resigned(site, private):
    game_id, players = site.api.start_game(private=private)
    gone = players[0].game(game_id).waiting_for[0]
    rival = players[1 - gone]

    players[gone].through(site.b).DeletePlayer()

    result = result_of(rival, game_id)
    assert (result.reason, result.winners) == ("abandoned", [1 - gone])
    story = " ".join(event.description for event in rival.events(game_id))
    assert "the account was deleted" in story
    assert "resign" not in story
    seat = rival.game(game_id).seats[gone]
    assert (seat.removed, seat.resigned) == (True, False)
    assert verified(rival, game_id).status is Status.HOLDS


def test_the_others_play_on_with_the_same_deadline(site):
    game_id, players = site.api.start_game("chase", 3, move_timeout=timedelta(hours=1))
    before = site.api.game(game_id)
    gone = (before.waiting_for[0] + 1) % 3

    players[gone].DeletePlayer()

    eventually(lambda: site.api.game(game_id).seats[gone].removed)
    after = site.api.game(game_id)
    assert (after.status, after.waiting_for) == (GAME_STATUS_RUNNING, before.waiting_for)
    assert after.deadline == before.deadline


def test_no_open_table_waits_for_them(site):
    gone, other = site.user(), site.user()
    hosted = gone.CreateGame(game_type="chase", seat_count=3).game.id
    other.JoinGame(game_id=hosted)
    joined = other.CreateGame(game_type="chase", seat_count=3).game.id
    gone.JoinGame(game_id=joined)
    reserved = site.arrange(other, gone, private=True).game.id

    site.admin.DeletePlayer(player_id=gone.player_id)

    assert result_of(other, hosted).reason == result_of(other, reserved).reason == "cancelled"
    eventually(lambda: not other.game(joined).seats)
    eventually(
        lambda: joined not in [g.id for g in other.ListGames(player_id=gone.player_id).games]
    )
    other.CancelGame(game_id=joined)
    assert {verified(other, game).status for game in (hosted, joined, reserved)} == {Status.HOLDS}


@pytest.mark.parametrize("projections", ["--projections", "--no-projections"])
async def test_another_server_completes_a_deletion_that_died_after_its_first_write(
    start_redis, start_server, connect, monkeypatch, projections
):
    async def die(*_):
        raise asyncio.CancelledError

    redis = start_redis()
    async with embedded_replica(redis.url) as replica:
        game_id, tokens = await replica.start_game()
        monkeypatch.setattr(Profiles, "delete", die)
        with pytest.raises(asyncio.CancelledError):
            await replica.call("DeletePlayer", tokens[0])
    monkeypatch.undo()

    api = connect(server := start_server("--redis", redis.url, projections))
    server.clock.advance(10)  # to the next search for their games

    assert result_of(api, game_id).winners == [1]
    with refused("UNAUTHENTICATED", "PLAYER_DELETED"):
        api.with_token(tokens[0]).GetPlayer()


def test_tokens_from_before_an_erasure_are_refused_and_a_later_one_makes_a_new_player(site):
    user = site.user(name="Erased Erwin")
    unseen = site.caller(user.subject, name="Erased Erwin")
    undated = site.caller(user.subject, name="Erased Erwin", iat=None)

    site.admin.DeletePlayer(player_id=user.player_id)

    def check_refused():
        for old in user, unseen, undated, unseen.through(site.b):
            with refused("UNAUTHENTICATED", "PLAYER_DELETED"):
                old.GetPlayer()

    check_refused()
    with refused("NOT_FOUND", "PLAYER_NOT_FOUND"):
        site.admin.FindPlayer(subject=user.subject)
    hashes = [site.redis.client.hgetall(key) for key in site.redis.client.scan_iter(_type="hash")]
    assert "Erased Erwin" not in str(hashes)
    assert user.subject not in str(hashes)
    assert site.user(user.subject, iat=int(time.time()) + 2).player_id != user.player_id
    check_refused()


def test_arranging_for_an_erased_subject_does_not_revive_its_tokens(site):
    user = site.user()
    user.DeletePlayer()

    seats = [{"subject": user.subject}, {"subject": new_subject()}]
    game = site.admin.ArrangeGame(game_type="duel", seats=seats).game

    assert game.seats[0].player_id != user.player_id
    with refused("UNAUTHENTICATED", "PLAYER_DELETED"):
        user.through(site.b).JoinGame(game_id=game.id)


def test_a_full_redis_still_erases_and_the_game_ends_once_there_is_room(stack):
    site = Site(stack)
    users = site.user(), site.user()
    game_id = site.arrange(*users, start=True).game.id
    site.redis.client.config_set("maxmemory", 1)

    users[0].DeletePlayer()

    assert not site.redis.client.keys(f"*:player:{users[0].player_id}")
    site.redis.client.config_set("maxmemory", 0)
    site.clock.advance(10)
    assert result_of(users[1], game_id).winners == [1]
