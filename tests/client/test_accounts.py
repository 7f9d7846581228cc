"""A player moves between the terminal and other clients, and keeps their account."""

import re

from rapsheet.client import Client
from tests.support.commands import json_of, output_of, rapsheet
from tests.support.site import Site, as_admin, new_subject, signed


def test_an_account_comes_to_the_terminal_and_leaves_it_again(api, home):
    player = api.guest("Åsa Lind")
    link = f"https://games.example/#/code/{player.CreateTransferCode().code}"
    declined = rapsheet("account", "redeem", link, typed="no\n", env=home)
    assert declined.exit_code and "opens the account of Åsa Lind" in declined.stdout

    said = output_of("account", "redeem", "--language", "de", typed=f"{link}\nja\n", env=home)

    assert "rapsheet play --name 'Åsa Lind'" in said
    as_her = home | {"RAPSHEET_NAME": "Åsa Lind"}
    output_of("account", "sign-out", env=as_her)
    for kind in "transfer-code", "recovery-code":
        code = output_of("account", kind, env=as_her).splitlines()[0]
        assert api.RedeemCode(code=code).player_id == player.player_id


def test_a_saved_guest_is_never_replaced_by_another(api, home):
    first, second = (api.guest("Red").CreateTransferCode().code for _ in range(2))
    assert "No guest Guest is saved" in rapsheet("account", "transfer-code", env=home).stderr
    output_of("account", "redeem", first, "--yes", env=home)

    assert "would be lost" in rapsheet("account", "redeem", second, "--yes", env=home).stderr

    assert "--name Rot" in output_of(
        "account", "redeem", second, "--yes", "--name", "Rot", env=home
    )


def test_support_gives_an_account_back(api, home):
    player, env = api.guest(), home | {"RAPSHEET_TOKEN": as_admin(api).token}

    output_of("admin", "sign-out", player.player_id, env=env)
    code = json_of("admin", "transfer-code", player.player_id, env=env)["code"]

    with Client(api.address, player.token) as client:  # whose token has been ended
        assert client.redeem_code(code).player_id == client.get_player().player_id


def test_a_sign_in_is_linked_and_brought_to_the_terminal(stack, home):
    site = Site(stack, partitions=1)
    guest, env = site.a.guest(), home | {"RAPSHEET_SERVER": site.server.address}
    token = signed(new_subject(), name="Ada")

    output_of("account", "link", "--token", guest.token, typed=token + "\n", env=env)
    code = site.a.with_token(token).CreateTransferCode().code
    output_of("account", "redeem", code, "--yes", env=env)

    again = output_of("account", "transfer-code", "--name", "Ada", env=env)
    assert site.a.RedeemCode(code=re.match(r"\S+", again)[0]).player_id == guest.player_id
