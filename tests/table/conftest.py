"""Two replicas with the example of simultaneous moves installed, which send webhooks."""

import os
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from rapsheet.client.local import LocalServer
from tests.archive.scenes import KEYS, as_admin
from tests.kit.pig import EXAMPLES
from tests.support.api import Api
from tests.support.redis import PATIENT, RedisServer
from tests.webhooks.receiver import SECRET, Receiver


@pytest.fixture(scope="package")
def club(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    (info := site / "rapsheet_gavel-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: rapsheet-gavel\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[rapsheet.games]\ngavel = rapsheet_gavel:Gavel\n")
    env = {
        "PYTHONPATH": os.pathsep.join(map(str, (site, EXAMPLES / "gavel"))),
        "RAPSHEET_WEBHOOK_SECRET": SECRET,
        "NO_PROXY": "127.0.0.1",
    }
    with ExitStack() as stack:
        redis, receiver = stack.enter_context(RedisServer()), stack.enter_context(Receiver())
        options = *PATIENT, *KEYS, "--redis", redis.url, "--webhook-url", receiver.url
        servers = [
            stack.enter_context(LocalServer(*options, "--guest-rate", "100000", env=env))
            for _ in range(2)
        ]
        a, b = (stack.enter_context(Api(server.address)) for server in servers)
        yield SimpleNamespace(a=a, b=b, admin=as_admin(a), servers=servers, receiver=receiver)
