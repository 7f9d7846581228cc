"""Real servers, each with a real Redis, on free loopback ports."""

import gc
import os
import shlex
from contextlib import ExitStack
from random import Random

import pytest

from rapsheet.service.core.clock import Clock
from tests.support.api import Api
from tests.support.commands import rapsheet_process
from tests.support.processes import Process, environment
from tests.support.redis import RedisServer
from tests.support.seeds import reseed, seed_of
from tests.support.servers import Server, ServerProcess
from tests.support.site import KEYS


def pytest_configure():
    gc.disable()  # until the tests are collected
    for name in os.environ.keys() - environment().keys():
        del os.environ[name]
    os.environ["NO_PROXY"] = os.environ["no_proxy"] = "127.0.0.1,localhost"


def pytest_collection_finish():
    """Keeps the garbage collector from walking every module and test, again and again."""
    gc.freeze()
    gc.enable()
    gc.set_threshold(20_000)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    reseed(seed_of(item.nodeid), item.nodeid, "shared fixtures")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.failed:
        command = f"TEST_SEED={seed_of(item.nodeid)} .venv/bin/pytest {shlex.quote(item.nodeid)}"
        report.sections.append(("To repeat it", command))
    return report


@pytest.fixture(autouse=True)
def seed(request):
    """The name counts too, so that with one TEST_SEED no two tests make the same ids."""
    reseed(seed := seed_of(request.node.nodeid), request.node.nodeid)
    return seed


@pytest.fixture
def random(seed):
    return Random(seed)


@pytest.fixture(scope="module")
def server():
    """Shared by a module's tests that neither stop it, skip time nor need other settings."""
    with Server(*KEYS, "--guest-rate", "100000") as shared:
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
    """Starts a server in this process. A test's servers share one clock."""
    clock = Clock()
    return lambda *options, **named: stack.enter_context(Server(*options, clock=clock, **named))


@pytest.fixture
def start_process(stack):
    return lambda *options, **named: stack.enter_context(ServerProcess(*options, **named))


@pytest.fixture
def start_redis(stack):
    return lambda *options, **named: stack.enter_context(RedisServer(*options, **named))


@pytest.fixture
def connect(stack):
    return lambda server, **named: stack.enter_context(Api(server.address, **named))


@pytest.fixture
def home(server, tmp_path):
    """The variables of a person who has a home folder of their own, and uses the shared server."""
    folders = {"HOME": tmp_path, "XDG_CONFIG_HOME": tmp_path / "config"}
    return folders | {"RAPSHEET_SERVER": server.address, "COLUMNS": 100}


@pytest.fixture
def run(home):
    """Runs that person's command. Gives its output or, if it is meant to fail, its errors."""

    def run(*arguments, typed="", exit_code=0, **variables):
        done = rapsheet_process(*arguments, typed=typed, env=home | variables)
        assert done.exit_code == exit_code, done.stderr
        assert exit_code or not done.stderr
        return done.stderr if exit_code else done.stdout

    return run


@pytest.fixture
def start(home, stack):
    """Starts that person's command, which the test then types into and reads from."""
    return lambda *arguments: stack.enter_context(Process(*arguments, env=home))
