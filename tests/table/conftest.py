"""Two replicas with the example of simultaneous moves installed, which send webhooks."""

from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from tests.archive.scenes import KEYS, as_admin
from tests.support.api import Api
from tests.support.plugins import with_gavel
from tests.support.redis import RedisServer
from tests.support.servers import ServerProcess
from tests.webhooks.receiver import SECRET, Receiver


@pytest.fixture(scope="package")
def club(tmp_path_factory):
    env = with_gavel(tmp_path_factory.mktemp("site")) | {
        "RAPSHEET_WEBHOOK_SECRET": SECRET,
        "NO_PROXY": "127.0.0.1",
    }
    with ExitStack() as stack:
        redis, receiver = stack.enter_context(RedisServer()), stack.enter_context(Receiver())
        options = *KEYS, "--redis", redis.url, "--webhook-url", receiver.url
        servers = [
            stack.enter_context(ServerProcess(*options, "--guest-rate", "100000", env=env))
            for _ in range(2)
        ]
        a, b = (stack.enter_context(Api(server.address)) for server in servers)
        yield SimpleNamespace(a=a, b=b, admin=as_admin(a), servers=servers, receiver=receiver)
