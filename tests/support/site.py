"""A whole site: replicas on one Redis, with known keys and a sign-in of its own."""

import time
import uuid

import jwt

from rapsheet.service.core.clock import Clock
from rapsheet.service.players.keyring import parse_token_keys
from rapsheet.service.players.tokens import ADMIN_SUBJECT, mint
from tests.support.api import Api
from tests.support.observing import log_lines
from tests.support.redis import RedisServer
from tests.support.servers import Server

TOKEN_KEY, SEAL_KEY = "11" * 32, "22" * 32
KEYS = "--token-keys", TOKEN_KEY, "--seal-key", SEAL_KEY
SECRET = "a shared secret of at least 32 bytes"
ISSUER = {"iss": "https://sign-in.example", "aud": "games"}
SIGN_IN = (
    *("--issuer", ISSUER["iss"], "--issuer-audience", ISSUER["aud"]),
    *("--issuer-algorithm", "HS256", "--issuer-key", SECRET),
)


def as_admin(api):
    """For a server that was started with `KEYS`."""
    return api.with_token(mint(parse_token_keys(TOKEN_KEY), ADMIN_SUBJECT, 3600)[0])


def new_subject():
    return f"auth0|{uuid.uuid4().hex}"


def signed(subject, **changes):
    """The site's token for a user. A claim that is None is left out."""
    now = int(time.time())
    claims = ISSUER | {"sub": subject, "iat": now, "exp": now + 600, "jti": uuid.uuid4().hex}
    return jwt.encode({k: v for k, v in (claims | changes).items() if v is not None}, SECRET)


class Site:
    """`a` and `b` call the first and the last replica. `where` is for an operator's command."""

    def __init__(
        self, stack, *options, replicas=1, partitions=16, kind=Server, redis=None, **named
    ):
        self.redis = redis or stack.enter_context(RedisServer())
        self.where = "--redis", self.redis.url, "--partitions", str(partitions)
        self.options = options = *self.where, *KEYS, *SIGN_IN, "--guest-rate", "100000", *options
        if kind is Server:
            self.clock = named["clock"] = Clock()
        self.servers = [stack.enter_context(kind(*options, **named)) for _ in range(replicas)]
        apis = [stack.enter_context(Api(server.address)) for server in self.servers]
        self.server, self.a, self.b = self.servers[0], apis[0], apis[-1]
        self.api, self.admin = self.a, as_admin(self.a)

    def caller(self, subject, **claims):
        return self.api.with_token(signed(subject, **claims))

    def user(self, subject=None, **claims):
        """One who has called, and so has a `player_id`."""
        subject = subject or new_subject()
        user = self.caller(subject, **claims)
        user.subject, user.player_id = subject, user.GetPlayer().player_id
        return user

    def arrange(self, *users, game_type="duel", **terms):
        seats = [{"player_id": user.player_id} for user in users]
        return self.admin.ArrangeGame(game_type=game_type, seats=seats, **terms)

    def logged(self, containing):
        return log_lines(self.server, containing)
