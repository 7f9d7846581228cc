"""Tokens as real sign-in services make them, and what the log says of a refused one."""

import time

import jwt
import pytest

from tests.support.api import refused
from tests.support.site import ISSUER, SECRET, new_subject


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"aud": "shop"}, "Its aud is 'shop', not the audience 'games'"),
        ({"aud": "shop", "client_id": "games"}, "Its aud is 'shop'"),
        ({"aud": None, "client_id": "shop"}, "Its client_id is 'shop'"),
        ({"iss": "https://other.example"}, "Its iss is 'https://other.example'"),
        ({"iat": int(time.time()) + 86_400}, "s in the future"),
        ({"nbf": "soon"}, "Its nbf is not a number"),
        ({"exp": None}, '"exp" claim'),
    ],
)
def test_the_log_names_the_claim_that_is_wrong(site, changes, cause):
    caller = site.caller(new_subject(), **changes)

    with refused("UNAUTHENTICATED", "BAD_TOKEN"):
        caller.GetPlayer()

    assert cause in site.logged("A token was refused.")[-1]["cause"]
    assert not site.logged(caller.token.split(".")[2])


@pytest.mark.parametrize(
    ("key", "algorithm", "cause"),
    [(SECRET * 2, "HS512", "Its algorithm is 'HS512'"), ("x" * 32, "HS256", "Signature")],
)
def test_the_log_names_a_wrong_algorithm_or_key(site, key, algorithm, cause):
    token = jwt.encode(ISSUER | {"sub": "red", "exp": time.time() + 600}, key, algorithm)

    with refused("UNAUTHENTICATED", "BAD_TOKEN"):
        site.api.with_token(token).GetPlayer()

    assert cause in site.logged("A token was refused.")[-1]["cause"]


def test_a_cognito_access_token_names_its_audience_as_client_id(site):
    user = site.user()

    access = site.caller(user.subject, aud=None, client_id="games", token_use="access")

    assert access.GetPlayer().player_id == user.player_id


def test_a_token_may_be_pasted_with_its_scheme(api):
    guest = api.guest()

    assert api.with_token(f"Bearer {guest.token}").GetPlayer().player_id == guest.player_id
