import os
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from rapsheet.client import Client
from tests.client.relay import Relay
from tests.identity.site import Site


@pytest.fixture
def guest(server, stack):
    """Makes a client that is a new guest, of the shared server unless told otherwise."""

    def guest(name="Red", address=None, **settings):
        client = stack.enter_context(Client(address or server.address, **settings))
        client.create_player(name)
        return client

    return guest


@pytest.fixture
def relay(server, stack):
    return stack.enter_context(Relay(server.address))


@pytest.fixture(scope="package")
def site():
    """A server that trusts a site's own sign-in."""
    with ExitStack() as stack:
        yield Site(stack)


@pytest.fixture
def admin(site, stack):
    return stack.enter_context(Client(site.servers[0].address, site.admin.token))


@pytest.fixture
def nowhere():
    """An address that refuses connections."""
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{unused.getsockname()[1]}"


@pytest.fixture
def start(server, tmp_path, stack):
    """Starts a command in a home of its own."""
    clean = {name: value for name, value in os.environ.items() if not name.startswith("RAPSHEET_")}
    home = {"HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path / "config"), "COLUMNS": "100"}
    env = clean | home | {"RAPSHEET_SERVER": server.address}

    def start(*arguments, **variables):
        command, pipe = [sys.executable, "-m", "rapsheet", *arguments], subprocess.PIPE
        process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=pipe, env=env | variables, text=True
        )
        stack.enter_context(process)
        stack.callback(process.kill)
        return process

    return start


@pytest.fixture
def run(start):
    def run(*arguments, typed="", exit_code=0):
        process = start(*arguments)
        output, errors = process.communicate(typed)
        assert process.returncode == exit_code, errors
        assert exit_code or not errors
        return errors if exit_code else output

    return run
