import os

import pytest

from rapsheet.service.redis.embedded.binary import REDIS_PACKAGE, install_from_conda_forge
from tests.support.sweeps import slow
from tests.support.topologies import redis_cluster

# TEST_REDIS_SERVER names another build to run the store's tests on, in place of these.
VERSIONS = ["other"] if "TEST_REDIS_SERVER" in os.environ else [slow("7.4.7"), REDIS_PACKAGE[1]]


@pytest.fixture(scope="session", params=VERSIONS)
def redis_program(request):
    if request.param == "other":
        return os.environ["TEST_REDIS_SERVER"]
    return install_from_conda_forge("redis-server", request.param) / "redis-server"


@pytest.fixture(params=["single", "cluster"])
def url(request, start_redis, stack):
    if request.param == "single":
        return start_redis().url
    return stack.enter_context(redis_cluster()).nodes[0].url
