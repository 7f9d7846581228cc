import socket
from contextlib import ExitStack

import pytest

from rapsheet.client import Client
from tests.client.relay import Relay
from tests.support.site import Site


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
    return stack.enter_context(Client(site.server.address, site.admin.token))


@pytest.fixture
def nowhere():
    """An address that refuses connections."""
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{unused.getsockname()[1]}"
