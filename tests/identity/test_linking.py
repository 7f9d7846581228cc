"""A guest who links a sign-in stays the same player."""

from concurrent.futures import ThreadPoolExecutor
from urllib.request import urlopen

import grpc
import pytest

from rapsheet.service.settings import Settings
from tests.support.api import refused
from tests.support.site import Site, new_subject, signed


def test_the_sign_in_opens_the_guests_games_and_the_guests_token_stays_good(site):
    game_id, (guest, _) = site.a.start_game(private=True)
    subject = new_subject()
    token = signed(subject, name="Ada")

    linked = guest.LinkIdentity(issuer_token=f" Bearer {token}\n")

    assert (linked.player_id, linked.display_name) == (guest.player_id, "Ada")
    assert site.user(subject).through(site.b).game(game_id).your_seat == 0
    assert site.admin.FindPlayer(subject=subject).player_id == guest.player_id
    assert guest.GetPlayer().has_sign_in and guest.RefreshToken().token
    assert guest.LinkIdentity(issuer_token=token) == linked


def test_nothing_is_merged_and_a_player_has_one_sign_in(site):
    user, guest, subject = site.user(), site.a.guest(), new_subject()
    with refused("ALREADY_EXISTS", "SUBJECT_TAKEN"):
        guest.LinkIdentity(issuer_token=signed(user.subject))
    with refused("ALREADY_EXISTS", "ALREADY_LINKED"):
        user.LinkIdentity(issuer_token=signed(subject))

    assert not guest.GetPlayer().has_sign_in
    assert site.user(user.subject).player_id == user.player_id
    assert guest.LinkIdentity(issuer_token=signed(subject)).player_id == guest.player_id


def test_of_links_made_at_once_one_holds(site):
    def links(guest, subject):
        try:
            return bool(guest.LinkIdentity(issuer_token=signed(subject)))
        except grpc.RpcError as error:
            assert error.code().name == "ALREADY_EXISTS"
            return False

    guests, subjects = [site.a.guest(), site.b.guest()], [new_subject(), new_subject()]
    one, wanted = site.a.guest(), new_subject()
    with ThreadPoolExecutor(2) as pool:
        by_guest = list(pool.map(links, guests, [wanted] * 2))
        by_subject = list(pool.map(links, [one, one.through(site.b)], subjects))

    assert sorted(by_guest) == sorted(by_subject) == [False, True]
    assert [each.GetPlayer().has_sign_in for each in guests] == by_guest
    assert [site.user(each).player_id == one.player_id for each in subjects] == by_subject


def test_a_token_that_would_not_sign_in_links_nothing(site, api):
    guest, deleted = site.a.guest(), site.user()
    deleted.DeletePlayer()
    bad = signed(new_subject(), exp=1), signed(new_subject(), aud="other"), guest.token, "é.x"

    for token in (*bad, deleted.token):
        with refused("INVALID_ARGUMENT", "BAD_ISSUER_TOKEN"):
            guest.LinkIdentity(issuer_token=token)
    with refused("FAILED_PRECONDITION", "NO_ISSUER"):
        api.guest().LinkIdentity(issuer_token=signed(new_subject()))
    assert not guest.GetPlayer().has_sign_in
    assert not [token for token in bad if token in site.server.log_path.read_text()]


def test_deleting_a_linked_guest_ends_the_sign_ins_tokens_too(site):
    guest, token = site.a.guest(), signed(new_subject())
    guest.LinkIdentity(issuer_token=token)

    guest.DeletePlayer()

    with refused("UNAUTHENTICATED", "PLAYER_DELETED"):
        site.b.with_token(token).GetPlayer()


def test_with_a_client_id_the_page_may_call_the_issuer_and_keep_a_session(stack):
    options = "--issuer-client-id", "table", "--issuer-origins", "https://a.example/, http://b:1"
    site = Site(stack, *options, partitions=1)
    user = site.user(aud="table")

    session = site.a.with_token(user.RefreshToken().token)

    assert session.GetPlayer().player_id == user.player_id
    assert site.user(user.subject).player_id == user.player_id  # the API's audience
    assert site.a.GetServerInfo().issuer_client_id == "table"
    with urlopen(site.server.http_url) as page:
        assert page.headers["content-security-policy"].endswith(
            "; connect-src 'self' https://sign-in.example https://a.example http://b:1"
        )


@pytest.mark.parametrize("issuer", ["my-site", "http://sign-in.example", "https://a; script-src *"])
def test_a_client_id_needs_an_issuer_that_a_browser_can_trust(issuer):
    with pytest.raises(ValueError, match="https:// address"):
        Settings(issuer=issuer, issuer_client_id="table", issuer_key="x" * 32)
