"""Addresses, tokens and game ids, as people type and paste them."""

import pytest

from rapsheet.client import Client, Invalid, Unavailable
from rapsheet.client.cli.arguments import match_name
from rapsheet.client.wire.pasted import Address, parse_addresses, parse_game, parse_token


@pytest.mark.parametrize(
    ("typed", "addresses"),
    [
        (" host:1\n", [Address("host:1")]),
        ("'HTTP://host:1/'", [Address("host:1", plaintext=True)]),
        ("grpc://[::1]:1/#/", [Address("[::1]:1", plaintext=True)]),
        ("http://host", [Address("host:80", plaintext=True)]),
        ("https://host/", [Address("host", tls=True)]),
        ("a:1, b:2,", [Address("a:1"), Address("b:2")]),
        (["a:1", "grpcs://b:2"], [Address("a:1"), Address("b:2", tls=True)]),
        ("dns:1,b:2", [Address("dns:1"), Address("b:2")]),
        ("dns:///host:1", [Address("dns:///host:1")]),
        ("ipv4:127.0.0.1:1,127.0.0.1:2", [Address("ipv4:127.0.0.1:1,127.0.0.1:2")]),
        ("unix:/run/a b.sock", [Address("unix:/run/a b.sock")]),
    ],
)
def test_an_address_is_read_in_any_usual_form(typed, addresses):
    assert parse_addresses(typed) == addresses


@pytest.mark.parametrize("typed", ["", " , ", [], "redis://host:1", "host 1", "http://"])
def test_what_is_no_address_is_refused_at_once(typed):
    with pytest.raises(Invalid, match="HOST:PORT"):
        Client(typed)


@pytest.mark.parametrize(
    "typed", ["a.b\r\n", '"a.b"', "bearer  a.b", "Authorization: Bearer 'a.b'", "“a.\n  b”"]
)
def test_a_token_is_read_as_it_was_copied(typed):
    assert parse_token(typed) == "a.b"


@pytest.mark.parametrize(
    ("typed", "game"),
    [
        (" 0AF9\n", ("0af9", "")),
        ("http://host:8080/#/games/0af9/replay", ("0af9", "")),
        ("<https://host/under/#/games/0af9?invite=C0DE>.", ("0af9", "c0de")),
        ("host/%23/games/0af9%3Finvite%3Dc0de", ("0af9", "c0de")),
        ("Other", ("Other", "")),
    ],
)
def test_a_game_is_named_by_id_or_link(typed, game):
    assert parse_game(typed) == game


def test_a_name_matches_in_any_case_unless_that_is_ambiguous():
    assert match_name(" mycity ", ["MyCity", "other"]) == "MyCity"
    assert [match_name(typed, ["go", "Go"]) for typed in ("Go", "GO")] == ["Go", "GO"]


def test_the_sdk_takes_pasted_values(server, guest):
    game = guest().create_game("duel", 2, private=True)
    link = f"{server.http_url}/#/games/{game.id}?invite={game.invite_code}"

    with Client(f" http://{server.address}/ ", f'"Bearer {guest("Blue").token}"\n') as client:
        joined = client.join_game(link)
        with client.play(f" {game.id.upper()} ") as table:
            assert table.game.version == joined.version
        assert client.get_game(link).seats[0].display_name == "Blue"
        assert len(client.list_events(link)) == joined.version
        assert client.describe_game_type(game_id=link).game_type == "duel"
        assert not client.leave_game(link).seats


def test_the_wrong_kind_of_port_is_named(server):
    mistakes = {server.http_url: "is an HTTP port", f"https://{server.address}": "not speak TLS"}
    for address, says in mistakes.items():
        with Client(address, patience=0) as client, pytest.raises(Unavailable, match=says):
            client.get_server_info()
