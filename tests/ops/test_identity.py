"""Guests' tokens, the rotation of keys, and erasing a player."""

import pytest

from rapsheet.domain.audit.verify import Status
from rapsheet.service.core.errors import StartupError
from rapsheet.service.players.keyring import new_key, parse_token_keys
from rapsheet.service.players.tokens import mint
from tests.ops.embedded import embedded_replica, refusal
from tests.support.api import refused
from tests.support.commands import rapsheet
from tests.support.observing import verified


async def test_token_keys_rotate_without_signing_anyone_out(start_redis):
    url, old, new = start_redis().url, new_key(), new_key()
    async with (
        embedded_replica(url, token_keys=old) as before,
        embedded_replica(url, token_keys=f"{old},{new}") as prepared,
        embedded_replica(url, token_keys=f"{new}, {old}") as during,
        embedded_replica(url, token_keys=new) as after,
    ):
        token = await before.guest()
        renewed = (await during.call("RefreshToken", token)).token

        player = await before.call("GetPlayer", token)
        for replica in (prepared, during, after):
            assert await replica.call("GetPlayer", renewed) == player
        with refusal("BAD_TOKEN"):
            await after.call("GetPlayer", token)


async def test_an_expired_token_is_not_renewed(start_redis):
    key = new_key()
    async with embedded_replica(start_redis().url, token_keys=key) as replica:
        player_id = (await replica.call("CreatePlayer", display_name="Red")).player_id

        with refusal("TOKEN_EXPIRED"):
            await replica.call("RefreshToken", mint(parse_token_keys(key), player_id, -5)[0])


@pytest.mark.parametrize("setting", ["token_keys", "seal_key"])
async def test_a_malformed_key_is_refused_without_being_repeated(start_redis, setting):
    with pytest.raises(StartupError, match="a key is 32 bytes") as caught:
        async with embedded_replica(start_redis().url, **{setting: "hunter2"}):
            pass

    assert "hunter2" not in str(caught.value)


def test_keys_move_from_redis_to_settings_and_old_seal_keys_stay_listed(
    start_redis, start_process, connect
):
    redis = start_redis()
    first = connect(start_process("--redis", redis.url))
    game_id, players = first.start_game()
    players[0].Resign(game_id=game_id)
    admin = rapsheet("token", "--admin", "--redis", redis.url).stdout.strip()
    shown = rapsheet("keys", "show", "--redis", redis.url).stdout
    variables = dict(line.split("=") for line in shown.splitlines())
    redis.client.delete("rapsheet:keys")

    rotated = variables | {"RAPSHEET_SEAL_KEY": new_key()}
    second = connect(start_process("--redis", redis.url, env=rotated))

    assert players[0].through(second).GetPlayer().player_id == players[0].player_id
    second.with_token(admin).DeletePlayer(player_id=players[1].player_id)
    keys = {key.current: key.public_key for key in second.GetServerInfo().seal_keys}
    assert verified(first, game_id, public_keys=[keys[False]]).status is Status.HOLDS
    assert verified(second, game_id, public_keys=[keys[True]]).status is Status.HOLDS
    assert verified(second, game_id, public_keys=[keys[False]]).status is Status.FAILS
    keyless = rapsheet("token", "--admin", "--redis", redis.url)
    assert (keyless.exit_code, keyless.stdout) == (2, "")
    assert "Set RAPSHEET_TOKEN_KEYS" in keyless.stderr
    assert not redis.client.exists("rapsheet:keys")


def test_a_deleted_player_loses_name_and_token_and_their_games_still_verify(api):
    game_id, (leaving, staying) = api.start_game()
    leaving.Resign(game_id=game_id)
    renewed = api.with_token(leaving.RefreshToken().token)
    with refused("PERMISSION_DENIED", "NOT_ADMIN"):
        staying.DeletePlayer(player_id=leaving.player_id)

    renewed.DeletePlayer()

    for caller in (leaving, renewed):
        with refused("UNAUTHENTICATED", "PLAYER_DELETED"):
            caller.RefreshToken()
    assert [seat.display_name for seat in api.game(game_id).seats] == ["", "player-1"]
    assert verified(api, game_id).status is Status.HOLDS


async def test_a_deleted_name_is_nowhere_in_redis(start_redis):
    redis = start_redis("--rdbcompression", "no")
    async with embedded_replica(redis.url) as replica:
        token = (await replica.call("CreatePlayer", display_name="Forgotten")).token
        made = await replica.call(
            "CreateGame", token, command_id="1", game_type="duel", seat_count=2
        )
        await replica.call("JoinGame", token, command_id="2", game_id=made.game.id)
        assert any(b"Forgotten" in redis.client.dump(key) for key in redis.client.scan_iter())

        await replica.call("DeletePlayer", token)

    assert not any(b"Forgotten" in redis.client.dump(key) for key in redis.client.scan_iter())
