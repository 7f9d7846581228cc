"""Admin tokens, and what support staff do with them."""

import json
from random import Random

import jwt
import pytest

from rapsheet.service.players.keyring import parse_token_keys
from tests.support.api import play, refused
from tests.support.commands import output_of, rapsheet
from tests.support.site import TOKEN_KEY


def admin(site, *options):
    token = output_of("token", "--admin", "--token-keys", TOKEN_KEY, *options).strip()
    return site.api.with_token(token)


@pytest.mark.parametrize("scope", ["read", "arrange", "moderate", "Arrange, moderate"])
def test_a_token_does_what_its_scopes_allow_and_each_attempt_is_logged(site, scope):
    caller, users = admin(site, "--scope", scope, "--name", f"desk {scope}"), (site.user(),) * 2
    game = {"game_id": site.arrange(users[0], site.user(), private=True).game.id}
    player = {"player_id": site.user().player_id}
    seats = [{"subject": users[0].subject}, {"bot": "random"}]
    calls = [
        ("arrange", "ArrangeGame", {"game_type": "duel", "seats": seats}),
        ("moderate", "GetGame", game | {"as_seat": 0}),
        ("moderate", "VoidGame", game),
        ("moderate", "UpdatePlayer", player | {"display_name": "Renamed"}),
        ("moderate", "ExportPlayer", player),
        ("moderate", "DeletePlayer", player),
    ]

    def send(name, fields):
        answer = getattr(caller, name)(**fields)
        return list(answer) if name == "ExportPlayer" else answer

    assert caller.GetGame(**game).game.private
    assert caller.FindPlayer(subject=users[0].subject).player_id == users[0].player_id
    expected = []
    for needed, name, fields in calls:
        if needed in scope.lower():
            send(name, fields)
        else:
            with refused("PERMISSION_DENIED", "SCOPE_REQUIRED"):
                send(name, fields)
        expected.append((name, "OK" if needed in scope.lower() else "SCOPE_REQUIRED"))
    lines = site.logged(f'"desk {scope}"')
    assert [(line["method"], line["outcome"]) for line in lines] == expected
    assert (lines[2]["game_id"], lines[5]["player_id"]) == (*game.values(), *player.values())


def test_a_token_with_the_issuer_of_scoped_tokens_keeps_its_scope(site):
    [(key_id, key)] = parse_token_keys(TOKEN_KEY).items()
    claims = {"iss": "rapsheet/scoped", "sub": "admin", "exp": 2**40, "scope": "read"}
    reader = site.api.with_token(jwt.encode(claims, key, "HS256", headers={"kid": key_id}))

    with refused("PERMISSION_DENIED", "SCOPE_REQUIRED"):
        reader.VoidGame(game_id="0" * 20)


@pytest.mark.parametrize(
    "options", [("--scope", "all"), ("--scope", ""), ("--name", "a\nb"), ("--lifetime", "soon")]
)
def test_a_bad_option_mints_no_token(options):
    result = rapsheet("token", "--admin", "--token-keys", TOKEN_KEY, *options)

    assert (result.exit_code, result.stdout) == (2, "")
    assert options[0].strip("-") in result.stderr


def test_a_moderator_sees_what_a_seat_sees_and_no_player_can(site):
    game_id, players = site.api.start_game("chase")
    play(game_id, players, Random(1), moves=60)

    for seat, player in enumerate(players):
        assert site.admin.GetGame(game_id=game_id, as_seat=seat).game == player.game(game_id)
    with refused("PERMISSION_DENIED", "NOT_ADMIN"):
        players[0].GetGame(game_id=game_id, as_seat=1)
    with refused("INVALID_ARGUMENT", "NO_SUCH_SEAT"):
        site.admin.GetGame(game_id=game_id, as_seat=2)


def test_a_players_export_has_all_their_games_and_nobody_elses_details(site):
    user, rival = site.user(name="Red"), site.user(name="Rival")
    running = site.arrange(user, rival, game_type="chase", start=True, private=True).game.id
    finished = site.arrange(rival, user, start=True).game.id
    rival.Resign(game_id=finished)

    def export(caller, **fields):
        return [json.loads(x) for part in caller.ExportPlayer(**fields) for x in part.lines]

    lines = export(user)

    def found(key):
        return [line[key] for line in lines if key in line]

    assert lines == export(site.admin, player_id=user.player_id)
    [profile], [record] = found("profile"), found("record")
    assert (profile["display_name"], profile["subject"], record["won"]) == ("Red", user.subject, 1)
    assert {game["id"] for game in found("game")} == {running, finished}
    assert len(found("event")) == user.game(running).version + user.game(finished).version
    assert "seed" not in next(e for e in found("event") if e["game_id"] == running)["payload"]
    assert lines[-1] == {"end": {"games": 2}}
    assert "Rival" not in str(lines)
    assert rival.subject not in str(lines)
    with refused("PERMISSION_DENIED", "NOT_ADMIN"):
        export(rival, player_id=user.player_id)
