"""A saved guest belongs to a site, and its token goes to no other."""

from hashlib import sha256

import pytest

from rapsheet.client import Client, Invalid
from rapsheet.client.cli import session
from rapsheet.client.wire.pasted import parse_addresses
from tests.client.terminal import game_id


@pytest.fixture
def red_at(tmp_path, monkeypatch):
    """The id of the player as whom a command with `--name Red` calls that server."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))

    def red_at(server, create_guest=True):
        found = []

        async def work(client):
            found.append(client.token and (await client.get_player()).player_id)

        session.run(session.Login(server, False, "Red", ""), work, create_guest=create_guest)
        return found[0]

    return red_at


@pytest.mark.parametrize(
    "spelling",
    [
        "localhost:{}",
        "LocalHost:{}",
        "http://localhost:{}/",
        "0.0.0.0:{}",
        "127.0.0.1:0{}",
        "dns:///localhost:{}",
        "ipv4:127.0.0.1:{}",
    ],
)
def test_each_spelling_of_an_address_gives_the_same_guest(red_at, server, spelling):
    other = spelling.format(server.address.rpartition(":")[2])

    assert red_at(other) == red_at(server.address) == red_at(other, create_guest=False)


def test_a_remote_name_is_compared_without_its_case_last_dot_or_default_port():
    spellings = "https://Play.Example.com., https://play.example.com:443/, grpcs://PLAY.example.com"

    assert {each.canonical for each in parse_addresses(spellings)} == {
        "https://play.example.com:443"
    }


def test_a_server_that_only_says_that_it_is_the_site_gets_no_token(red_at, server, relay, capsys):
    red = red_at(server.address)

    assert red_at(relay.address, create_guest=False) == ""
    assert red_at(relay.address) != red
    assert not relay.sent("RefreshToken")
    assert f"--server {relay.address},{server.address}" in capsys.readouterr().out
    assert red_at(server.address) == red


def test_addresses_that_were_once_given_together_share_their_guest(red_at, server, relay):
    red = red_at(server.address)

    assert red_at(f"{relay.address},{server.address}") == red == red_at(relay.address)


def test_nobody_takes_a_second_seat_by_another_address(start, run, relay, guest, server):
    game = guest("Host").create_game("chase", 3)
    assert game_id(start("play", "--join", game.id, "--name", "Red").stdout.readline()) == game.id

    errors = run("play", "--join", game.id, "--name", "Red", "--server", relay.address, exit_code=2)

    assert f"--server {server.address}" in errors
    assert len(guest().get_game(game.id).seats) == 1


def test_another_site_at_the_same_address_neither_gets_the_token_nor_replaces_it(red_at, relay):
    def another_site(name, response):
        if name == "GetServerInfo":
            response.seal_keys[0].public_key = bytes(32)

    red, unchanged = red_at(relay.address), relay.meddle
    relay.meddle = another_site
    assert (red_at(relay.address) != red, relay.sent("RefreshToken")) == (True, [])

    relay.meddle = unchanged
    assert red_at(relay.address) == red


@pytest.mark.parametrize("saved_as", ["127.0.0.1", "localhost"])
def test_a_guest_that_a_release_has_saved_is_taken_over(red_at, server, guest, tmp_path, saved_as):
    red, address = guest("Red"), server.address.replace("127.0.0.1", saved_as)
    name = sha256(ascii((address, "Red")).encode()).hexdigest()[:16]
    (folder := tmp_path / "rapsheet/guests").mkdir(parents=True)
    (folder / f"{name}.token").write_text(red.token)

    assert red_at(server.address) == red_at(address) == red.get_player().player_id


@pytest.mark.parametrize(
    ("address", "exposed"),
    [
        *[(each, True) for each in ("play.example.com:1", "8.8.8.8:1", "[2600::1]:1")],
        *[(each, True) for each in ("dns:///play.example.com:1", "134744072:1")],
        *[(f"{scheme}://play.example.com:1", False) for scheme in ("https", "http", "grpc")],
        *[(f"{host}:1", False) for host in ("localhost", "[::1]", "10.0.0.7", "rapsheet")],
        *[(each, False) for each in ("rapsheet.games.svc.cluster.local:1", "unix:/run/a.sock")],
    ],
)
def test_which_addresses_would_expose_a_token(address, exposed):
    assert [each.exposes_tokens for each in parse_addresses(address)] == [exposed]


def test_no_token_crosses_the_internet_unencrypted_unasked(server, guest):
    """The second address is never called: the first one answers."""
    addresses = [server.address, "play.invalid:50051"]

    with Client(addresses) as anonymous, Client(addresses, guest().token) as signed_in:
        assert anonymous.get_server_info().game_types
        for call in signed_in.get_player, lambda: anonymous.create_player("Red"):
            with pytest.raises(Invalid, match=r"https://play.invalid:50051"):
                call()
    with Client([server.address, "http://play.invalid:50051"]) as asked:
        assert asked.create_player("Red").token
