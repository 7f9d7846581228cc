"""Who may make each call. The calls come from the .proto files, so a new one is covered at once."""

import grpc
import pytest

from rapsheet.service.players.keyring import parse_token_keys
from rapsheet.service.players.tokens import ADMIN_SUBJECT, Scope, mint
from rapsheet.v1.game_service_pb2 import PlayRequest
from tests.support.api import ENDPOINTS, refusal_of
from tests.support.site import TOKEN_KEY

NO_GAME = "0" * 20
ADMIN_WRITES = {"ArrangeGame": "arrange", "VoidGame": "moderate", "ReplaceSeat": "moderate"}
ADMIN_WRITES |= {"ForfeitSeat": "moderate", "KickPlayer": "moderate"}
# Enough for any request to get past the checks that need no game.
FIELDS = {"seat": 0, "bot": "random", "expected_version": 1, "move": {"type_url": "/a.Move"}}


def fields_of(name):
    return ENDPOINTS[name].request_type.DESCRIPTOR.fields_by_name


def refusal(caller, name, game_id):
    given = {k: v for k, v in (FIELDS | {"game_id": game_id}).items() if k in fields_of(name)}
    given |= {"player_id": "1" * 20} if name == "KickPlayer" else {}
    with pytest.raises(grpc.RpcError) as caught:
        if name == "Play":
            next(caller.Play(iter([PlayRequest(watch={"game_id": game_id})])))
        elif ENDPOINTS[name].streams_responses:
            next(getattr(caller, name)(**given))
        else:
            getattr(caller, name)(**given)
    return refusal_of(caught.value)


@pytest.mark.parametrize("stage", ["open", "running", "finished"])
def test_to_strangers_a_private_arranged_game_is_like_one_that_does_not_exist(site, stage):
    game_id = site.arrange(site.user(), site.user(), private=True, start=stage != "open").game.id
    if stage == "finished":
        site.admin.VoidGame(game_id=game_id)
    stranger = site.user()

    for name in ["Play", *(name for name in ENDPOINTS if "game_id" in fields_of(name))]:
        for caller in site.api, stranger:
            assert refusal(caller, name, game_id) == refusal(caller, name, NO_GAME), name
        admins_only = name in ADMIN_WRITES and name != "KickPlayer"  # which a host may call too
        expected = "NOT_ADMIN" if admins_only else "GAME_NOT_FOUND"
        assert refusal(stranger, name, game_id).reason == expected, name


@pytest.mark.parametrize("scope", Scope)
def test_a_scoped_token_changes_no_game_outside_its_scope(site, scope):
    game = site.arrange(site.user(), site.user(), start=True).game
    token, _ = mint(parse_token_keys(TOKEN_KEY), ADMIN_SUBJECT, 600, scopes={scope})

    for name in ENDPOINTS:
        if "command_id" in fields_of(name) and ADMIN_WRITES.get(name) != scope:
            expected = "SCOPE_REQUIRED" if name in ADMIN_WRITES else "NOT_A_PLAYER"
            assert refusal(site.api.with_token(token), name, game.id).reason == expected, name

    assert site.admin.game(game.id).version == game.version
