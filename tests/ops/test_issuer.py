"""Tokens from an integrator's own sign-in."""

import asyncio
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
)

from rapsheet.service.core.errors import StartupError
from rapsheet.service.players import issuer
from tests.ops.embedded import embedded_replica, refusal
from tests.support.certificates import write_certificate
from tests.support.redis import RedisServer

RSA, OTHER_RSA = (rsa.generate_private_key(65537, 2048) for _ in range(2))
EC = ec.generate_private_key(ec.SECP256R1())
PINNED = {"issuer": "https://sign-in.example", "issuer_audience": "games"}


def token(key=RSA, algorithm="RS256", kid="one", **changes):
    claims = {"iss": PINNED["issuer"], "aud": "games", "sub": "subject-1", "name": "Red"}
    claims |= {"exp": time.time() + 600} | changes
    return jwt.encode(
        {k: v for k, v in claims.items() if v is not None}, key, algorithm, {"kid": kid}
    )


def public_pem(key):
    return key.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo).decode()


class Jwks(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.fetches += 1
        self.send_response(200 if self.server.body else 503)
        self.end_headers()
        self.wfile.write(self.server.body.encode())

    def log_message(self, *_):
        pass


def key_set(**keys):
    def jwk(key):
        algorithm = jwt.get_algorithm_by_name("ES256" if key is EC else "RS256")
        return algorithm.to_jwk(key.public_key(), as_dict=True)

    return json.dumps({"keys": [jwk(key) | {"kid": kid} for kid, key in keys.items()]})


@pytest.fixture(scope="module")
def redis():
    with RedisServer() as redis:
        yield redis


@pytest.fixture
def jwks():
    with HTTPServer(("127.0.0.1", 0), Jwks) as server:
        server.fetches, server.body = 0, key_set(one=RSA, curve=EC)
        server.url = f"http://127.0.0.1:{server.server_port}/keys"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
async def replica(redis, jwks, monkeypatch):
    monkeypatch.setattr(issuer, "BETWEEN_FETCHES_SECONDS", 600)  # however slow the machine is
    async with embedded_replica(redis.url, **PINNED, issuer_jwks=jwks.url) as replica:
        yield replica


@pytest.mark.parametrize(
    ("algorithm", "key"),
    [
        ("RS256", RSA),
        ("PS256", RSA),
        ("ES256", EC),
        ("EdDSA", ed25519.Ed25519PrivateKey.generate()),
        ("HS256", "a shared secret of at least 32 bytes"),
    ],
)
async def test_a_subject_is_one_player_under_a_given_key(redis, algorithm, key):
    given = {
        "issuer_algorithm": algorithm,
        "issuer_key": key if algorithm == "HS256" else public_pem(key),
    }
    async with embedded_replica(redis.url, **PINNED, **given) as replica:
        first, again, other = await asyncio.gather(
            *[replica.call("GetPlayer", token(key, algorithm, sub=algorithm + s)) for s in "aab"]
        )

    assert first == again
    assert first.display_name == "Red"
    assert first.player_id != other.player_id


async def test_a_published_rsa_key_that_names_no_algorithm_serves_the_pinned_one(redis, jwks):
    given = {"issuer_algorithm": "PS256", "issuer_jwks": jwks.url}
    async with embedded_replica(redis.url, **PINNED, **given) as replica:
        assert (await replica.call("GetPlayer", token(algorithm="PS256"))).player_id


async def test_issuer_audience_algorithm_and_expiry_are_pinned(replica):
    for bad in [
        token(iss="https://other.example"),
        token(aud="other"),
        token(aud=None),
        token(exp=None),
        token(sub=""),
        token(nbf=time.time() + 600),
        token(OTHER_RSA),
        token(kid="curve"),
        token(algorithm="PS256"),
        token(EC, "ES256", kid="curve"),
        token("x" * 32, "HS256"),
        token(None, "none"),
    ]:
        with refusal("BAD_TOKEN"):
            await replica.call("GetPlayer", bad)
    with refusal("TOKEN_EXPIRED"):
        await replica.call("GetPlayer", token(exp=time.time() - 1))


async def test_a_subject_is_no_admin_and_no_guest(replica):
    outsider = token(sub="admin")
    player_id = (await replica.call("GetPlayer", outsider)).player_id
    with refusal("NOT_ADMIN"):
        await replica.call("VoidGame", outsider, command_id="1", game_id=player_id)
    with refusal("NOT_A_GUEST"):
        await replica.call("RefreshToken", outsider)


@pytest.mark.parametrize(
    ("body", "reason"),
    [(key_set(one=RSA), "BAD_TOKEN"), ("", "ISSUER_UNAVAILABLE"), ("<p>", "ISSUER_UNAVAILABLE")],
    ids=["up", "down", "garbled"],
)
async def test_unknown_key_ids_share_one_fetch(replica, jwks, body, reason):
    jwks.body = body
    for _ in range(2):
        calls = [replica.call("GetPlayer", token(kid=str(n))) for n in range(10)]
        assert {no.reason for no in await asyncio.gather(*calls, return_exceptions=True)} == {
            reason
        }

    assert jwks.fetches == 1


async def test_new_keys_are_fetched_withdrawn_ones_dropped_and_known_ones_outlast_an_outage(
    replica, jwks, monkeypatch
):
    player = await replica.call("GetPlayer", token())
    monkeypatch.setattr(issuer, "BETWEEN_FETCHES_SECONDS", 0)

    jwks.body = key_set(two=OTHER_RSA)
    assert await replica.call("GetPlayer", token(OTHER_RSA, kid="two")) == player
    with refusal("BAD_TOKEN"):
        await replica.call("GetPlayer", token())

    monkeypatch.setattr(issuer, "KEYS_FRESH_SECONDS", 0)
    jwks.body, fetches = "", jwks.fetches
    assert await replica.call("GetPlayer", token(OTHER_RSA, kid="two")) == player
    assert jwks.fetches == fetches + 1


@pytest.mark.parametrize(
    "key",
    [
        "text",
        public_pem(EC),
        RSA.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode(),
    ],
    ids=["no key", "another kind", "private"],
)
async def test_a_key_that_cannot_check_tokens_is_refused_at_the_start(redis, key):
    with pytest.raises(StartupError, match="--issuer-key is"):
        async with embedded_replica(redis.url, **PINNED, issuer_key=key):
            pass


async def test_a_key_that_is_published_just_after_a_fetch_is_worth_a_retry(
    replica, jwks, monkeypatch
):
    player = await replica.call("GetPlayer", token())
    jwks.body = key_set(one=RSA, two=OTHER_RSA)

    with refusal("ISSUER_UNAVAILABLE"):
        await replica.call("GetPlayer", token(OTHER_RSA, kid="two"))

    monkeypatch.setattr(issuer, "BETWEEN_FETCHES_SECONDS", 0)
    assert await replica.call("GetPlayer", token(OTHER_RSA, kid="two")) == player


@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\\n", " "])
async def test_a_certificate_serves_as_the_key(redis, tmp_path, line_break):
    certificate, key = (path.read_text() for path in write_certificate(tmp_path))
    given = {"issuer_algorithm": "ES256", "issuer_key": certificate.replace("\n", line_break)}

    async with embedded_replica(redis.url, **PINNED, **given) as replica:
        assert (await replica.call("GetPlayer", token(key, "ES256"))).display_name == "Red"


async def test_token_times_go_by_the_shared_clock(replica):
    replica.backend.clock.advance(3600)
    shared_now = time.time() + 3600

    assert await replica.call("GetPlayer", token(iat=shared_now, exp=shared_now + 600))
    with refusal("TOKEN_EXPIRED"):
        await replica.call("GetPlayer", token())
