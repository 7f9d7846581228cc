"""Signing out everywhere ends all that an earlier token could do, or could have left behind."""

import time

import grpc

from tests.identity.test_codes import ends, opened
from tests.support.api import refusal_of, refused
from tests.support.site import Site, new_subject
from tests.support.waiting import eventually


def is_signed_out(api):
    try:
        api.GetPlayer()
    except grpc.RpcError as error:
        return refusal_of(error).reason == "SIGNED_OUT"
    return False


def test_it_ends_earlier_tokens_and_codes_but_not_later_ones(site):
    first = site.a.guest()
    second = opened(site.b, first.CreateTransferCode().code)
    codes = second.CreateTransferCode().code, second.CreateRecoveryCode().code

    fresh = site.b.with_token(first.SignOutEverywhere().token)

    for call in second.CreateTransferCode, second.CreateRecoveryCode, second.SignOutEverywhere:
        with refused("UNAUTHENTICATED", "SIGNED_OUT"):  # however stale the other replica's cache
            call()
    assert is_signed_out(first)
    eventually(lambda: is_signed_out(second))
    for code in codes:
        ends(site.a, code)
    renewed = site.a.with_token(fresh.RefreshToken().token)
    assert opened(site.a, renewed.CreateTransferCode().code).player_id == first.player_id


def test_a_guest_who_lost_the_answer_can_ask_again_for_five_minutes(stack):
    site = Site(stack, partitions=1)
    player = site.a.guest()
    first = site.a.with_token(player.SignOutEverywhere(command_id="once").token)

    again = site.a.with_token(player.SignOutEverywhere(command_id="once").token)

    assert first.GetPlayer() == again.GetPlayer()
    for other in "another", "":
        with refused("UNAUTHENTICATED", "SIGNED_OUT"):
            player.SignOutEverywhere(command_id=other)
    site.clock.advance(301)
    with refused("UNAUTHENTICATED", "SIGNED_OUT"):
        player.SignOutEverywhere(command_id="once")


def test_it_ends_an_issuers_earlier_tokens_whether_or_not_they_are_dated(stack):
    site, subject, now = Site(stack, partitions=1), new_subject(), int(time.time())
    ahead, undated = site.user(subject, iat=now + 20), site.user(subject, iat=None)
    unseen = site.caller(subject, iat=now - 5)

    fresh = site.a.with_token(undated.SignOutEverywhere().token)

    assert all(map(is_signed_out, [ahead, undated, unseen]))
    assert fresh.GetPlayer().player_id == ahead.player_id
    site.clock.advance(60)
    later = site.clock.now() // 1000
    for issued in later, None:
        assert site.user(subject, iat=issued, exp=later + 600).player_id == ahead.player_id


def test_a_moderator_signs_a_player_out_and_gets_no_token(site):
    player = site.a.guest()
    with refused("PERMISSION_DENIED", "NOT_ADMIN"):
        site.a.guest().SignOutEverywhere(player_id=player.player_id)

    assert not site.admin.SignOutEverywhere(player_id=player.player_id).token

    assert is_signed_out(player)
    assert opened(site.a, site.admin.CreateTransferCode(player_id=player.player_id).code)
