import time
import uuid

import jwt

from rapsheet.service.players.keyring import parse_token_keys
from rapsheet.service.players.tokens import ADMIN_SUBJECT, mint
from tests.support.api import Api
from tests.support.observing import log_lines
from tests.support.redis import RedisServer
from tests.support.servers import ServerProcess

SECRET, TOKEN_KEYS = "a shared secret of at least 32 bytes", "ab" * 32
ISSUER = {"iss": "https://sign-in.example", "aud": "games"}
OPTIONS = (
    *("--issuer", ISSUER["iss"], "--issuer-audience", ISSUER["aud"]),
    *("--issuer-algorithm", "HS256", "--issuer-key", SECRET, "--token-keys", TOKEN_KEYS),
)


def new_subject():
    return f"auth0|{uuid.uuid4().hex}"


def signed(subject, **changes):
    """The site's token for a user. A claim that is None is left out."""
    now = int(time.time())
    claims = ISSUER | {"sub": subject, "iat": now, "exp": now + 600, "jti": uuid.uuid4().hex}
    return jwt.encode({k: v for k, v in (claims | changes).items() if v is not None}, SECRET)


class Site:
    def __init__(self, stack, *options, replicas=1):
        self.redis = stack.enter_context(RedisServer())
        self.options = *OPTIONS, "--redis", self.redis.url, *options
        self.servers = [stack.enter_context(ServerProcess(*self.options)) for _ in range(replicas)]
        apis = [stack.enter_context(Api(server.address)) for server in self.servers]
        self.api, self.other = apis[0], apis[-1]

    @property
    def admin(self):
        return self.api.with_token(mint(parse_token_keys(TOKEN_KEYS), ADMIN_SUBJECT, 3600)[0])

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
        return log_lines(self.servers[0], containing)
