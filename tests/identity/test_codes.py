"""Transfer and recovery codes open one account, as often and for as long as they should."""

from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import grpc
import pytest

from rapsheet.service.players.keyring import parse_token_keys
from rapsheet.service.players.tokens import ADMIN_SUBJECT, Scope, mint
from tests.support.api import refusal_of, refused
from tests.support.commands import output_of
from tests.support.site import TOKEN_KEY, Site
from tests.support.waiting import eventually

WRONG = "BBBB-BBBB-BBBB-BBBB"
SPELLINGS = [
    str.lower,
    lambda code: code.replace("-", ""),
    lambda code: f" {code.replace('-', ' ')}\r\n",
    lambda code: f"\u201c{code.replace('-', chr(0x2013))}\u200b\u201d.",
    lambda code: "".join(chr(ord(each) + 0xFEE0) for each in code),
    lambda code: code.replace("-", "-\r\n"),
    lambda code: f"Your code is {code}, thanks",
    lambda code: f"\ufeff{code}\n\nrapsheet\nhttps://games.example/\n",  # as the page saves it
    lambda code: f"<https://games.example/play/?lang=de#/code/{code}>",
    lambda code: f"Open https://games.example/#/code/{code}?utm_source=chat on your phone",
    lambda code: "https://safe.example/?url=" + quote(f"https://games.example/#/code/{code}", ""),
]


def opened(api, code):
    """The player whom the code lets in."""
    answer = api.RedeemCode(code=code)
    player = api.with_token(answer.token, answer.player_id)
    assert player.GetPlayer().player_id == answer.player_id
    return player


def ends(api, code):
    """It tries as a new guest, so that no test uses up another's tries."""
    with refused("NOT_FOUND", "CODE_NOT_FOUND"):
        api.guest().RedeemCode(code=code)


def stored(site):
    client = site.redis.client
    hashes = [client.hgetall(key) for key in client.scan_iter("*:player:*")]
    return repr([client.keys(), hashes])


def test_a_transfer_code_works_once_and_a_preview_does_not_use_it(site):
    player = site.a.guest("Åsa")
    code = player.CreateTransferCode().code

    preview = site.b.RedeemCode(code=code, preview=True)
    moved = opened(site.b, code)

    assert (preview.display_name, preview.token) == ("Åsa", "")
    assert moved.player_id == player.GetPlayer().player_id
    assert moved.RefreshToken().token
    ends(site.a, code)


def test_a_code_is_read_however_it_is_typed_or_pasted(site):
    player = site.a.guest()
    codes = player.CreateTransferCode().code, player.CreateRecoveryCode().code

    for typed in [spell(code) for spell in SPELLINGS for code in codes]:
        assert site.a.RedeemCode(code=typed, preview=True).player_id == player.player_id, typed
    with refused("INVALID_ARGUMENT", "MISSING_FIELD"):
        site.a.RedeemCode(code=" ")
    with refused("INVALID_ARGUMENT", "TOO_LONG"):
        site.a.RedeemCode(code="B" * 513)
    for wrong in "{ledger}:*\0#/code/", codes[0][:-1], codes[0] + "B", codes[1][:19], "B " * 256:
        ends(site.a, wrong)


def test_of_those_who_redeem_a_code_at_once_through_two_replicas_one_gets_in(site):
    player, callers = site.a.guest(), [api.guest() for api in (site.a, site.b) * 3]

    def outcome(caller, code):
        try:
            return caller.RedeemCode(code=code).player_id
        except grpc.RpcError as error:
            return refusal_of(error).reason

    with ThreadPoolExecutor(len(callers)) as pool:
        for code in [player.CreateTransferCode().code for _ in range(5)]:
            outcomes = list(pool.map(outcome, callers, [code] * len(callers)))
            assert outcomes.count(player.player_id) == 1
            assert outcomes.count("CODE_NOT_FOUND") == len(callers) - 1


def test_a_recovery_code_works_until_it_is_replaced(site):
    player = site.a.guest()
    assert not player.GetPlayer().has_recovery_code
    first = player.CreateRecoveryCode().code
    assert [opened(api, first).player_id for api in (site.a, site.b)] == [player.player_id] * 2

    second = player.CreateRecoveryCode().code

    ends(site.b, first)
    assert opened(site.b, second).GetPlayer().has_recovery_code


def test_a_players_codes_take_bounded_room_and_go_with_them(site):
    player = site.a.guest()
    codes = [player.CreateTransferCode().code for _ in range(11)]
    codes += [player.CreateRecoveryCode().code for _ in range(2)]

    def keys(kind):
        client = site.redis.client
        return [k for k in client.keys(f"*:{kind}:*") if client.get(k).decode() == player.player_id]

    assert (len(keys("transfer")), len(keys("recovery"))) == (10, 1)
    ends(site.a, codes[0])
    lines = "".join(line for part in player.ExportPlayer() for line in part.lines)
    assert '"has_recovery_code":true,"transfer_codes":10' in lines.replace(" ", "")
    written = (stored(site) + lines + site.server.log_path.read_text()).upper().replace("-", "")
    assert not [code for code in codes if code.replace("-", "") in written]

    player.DeletePlayer()

    assert not keys("recovery") + keys("transfer")
    ends(site.b, codes[1])
    ends(site.b, codes[-1])


def test_wrong_tries_are_counted_across_replicas_and_keep_nobody_else_out(stack):
    site = Site(stack, replicas=2, partitions=1)
    player = site.a.guest()
    code, recovery = player.CreateTransferCode().code, player.CreateRecoveryCode().code
    for api in (site.a, site.b) * 5:
        api.RedeemCode(code=code, preview=True)  # a right one is not counted
        with refused("NOT_FOUND", "CODE_NOT_FOUND"):
            api.RedeemCode(code=WRONG)

    with refused("RESOURCE_EXHAUSTED", "TOO_MANY_TRIES") as refusal:
        site.b.RedeemCode(code=code)

    assert 0 < int(refusal.metadata["retry_after_millis"]) <= 600_000
    assert site.a.RedeemCode(code=recovery).token
    assert site.a.guest().RedeemCode(code=code, preview=True).player_id
    assert site.a.RedeemCode(code=code, preview=True, headers=[("x-forwarded-for", "192.0.2.1")])
    assert "127.0.0.1" not in stored(site)

    site.clock.advance(600)
    with refused("NOT_FOUND", "CODE_NOT_FOUND"):  # the tries are back, and the code has expired
        site.a.RedeemCode(code=code)


def test_a_moderator_makes_a_transfer_code_and_that_is_logged(site):
    player = site.a.guest()
    reader, _ = mint(parse_token_keys(TOKEN_KEY), ADMIN_SUBJECT, 3600, scopes=[Scope.READ])
    with refused("PERMISSION_DENIED", "SCOPE_REQUIRED"):
        site.a.with_token(reader).CreateTransferCode(player_id=player.player_id)
    with refused("PERMISSION_DENIED", "NOT_ADMIN"):
        site.a.guest().CreateTransferCode(player_id=player.player_id)
    with refused("NOT_FOUND", "PLAYER_NOT_FOUND"):
        site.admin.CreateTransferCode(player_id="0" * 20)

    code = site.admin.CreateTransferCode(player_id=player.player_id).code

    assert opened(site.b, code).player_id == player.player_id
    logged = [each for each in site.logged(player.player_id) if each["event"] == "admin"]
    assert {(each["method"], each["outcome"]) for each in logged} == {
        ("CreateTransferCode", outcome) for outcome in ("SCOPE_REQUIRED", "OK")
    }


def test_an_issuers_token_buys_no_more_time_than_it_has(site):
    user = site.user()
    with refused("PERMISSION_DENIED", "NOT_A_GUEST"):
        user.CreateRecoveryCode()

    for _ in range(2):  # nor does the token that it has bought
        answer = site.b.RedeemCode(code=user.CreateTransferCode().code)
        user = site.a.with_token(answer.token)
        assert not answer.renewable
        assert answer.expire_time.seconds <= site.clock.now() / 1000 + 600
        with refused("PERMISSION_DENIED", "NOT_A_GUEST"):
            user.RefreshToken()
    assert not user.SignOutEverywhere().renewable


def test_a_guest_with_a_recovery_code_is_never_forgotten(stack):
    site = Site(stack, partitions=1)
    kept, idle = site.a.guest(), site.a.guest()
    code = kept.CreateRecoveryCode().code
    site.server.stop()
    site.clock.advance(400 * 86_400)
    site.redis.client.delete(*site.redis.client.keys("*guests.lease*"), "none")

    site.server.start()

    eventually(lambda: not site.redis.client.keys(f"*:player:{idle.player_id}"))
    assert opened(site.a, code).player_id == kept.player_id


@pytest.mark.slow
def test_a_restore_keeps_recovery_codes_and_sign_outs_but_no_transfer_code(
    stack, start_redis, tmp_path
):
    site = Site(stack)
    old = site.a.guest()
    player = site.a.with_token(old.SignOutEverywhere().token)
    code, recovery = player.CreateTransferCode().code, player.CreateRecoveryCode().code
    output_of("backup", "-o", tmp_path / "backup", *site.where, cwd=tmp_path)
    opened(site.a, code)

    redis = start_redis()
    output_of("restore", tmp_path / "backup", "--redis", redis.url, cwd=tmp_path)
    restored = Site(stack, redis=redis).a

    assert opened(restored, recovery).player_id == old.player_id
    ends(restored, code)
    with refused("UNAUTHENTICATED", "SIGNED_OUT"):
        old.through(restored).GetPlayer()
