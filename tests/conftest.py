"""Real servers, each with a real Redis, on free loopback ports."""

from contextlib import ExitStack

import pytest

from rapsheet.client.local import LocalServer
from tests.support.api import Api
from tests.support.redis import PATIENT, RedisServer


@pytest.fixture(scope="session")
def server():
    """Shared by all tests that neither stop it nor need other settings."""
    with LocalServer(*PATIENT, "--guest-rate", "100000") as shared:
        yield shared


@pytest.fixture
def api(server):
    with Api(server.address) as connected:
        yield connected


@pytest.fixture
def stack():
    """Closes what a test enters, last first."""
    with ExitStack() as entered:
        yield entered


@pytest.fixture
def start_server(stack):
    return lambda *options, **named: stack.enter_context(LocalServer(*PATIENT, *options, **named))


@pytest.fixture
def start_redis(stack):
    return lambda *options, **named: stack.enter_context(RedisServer(*options, **named))


@pytest.fixture
def connect(stack):
    return lambda server, **named: stack.enter_context(Api(server.address, **named))
