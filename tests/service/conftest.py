"""Two replicas on one Redis, which the tests can look into."""

from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from tests.support.api import Api
from tests.support.redis import RedisServer
from tests.support.servers import ServerProcess


@pytest.fixture(scope="module")
def pair():
    with ExitStack() as stack:
        redis = stack.enter_context(RedisServer())
        options = "--redis", redis.url, "--log-level", "debug", "--no-projections"
        servers = [stack.enter_context(ServerProcess(*options)) for _ in range(2)]
        a, b = (stack.enter_context(Api(server.address)) for server in servers)
        yield SimpleNamespace(redis=redis, servers=servers, a=a, b=b)
