import socket

import pytest

from rapsheet.client import Client
from tests.client.relay import Relay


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


@pytest.fixture
def nowhere():
    """An address that refuses connections."""
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{unused.getsockname()[1]}"
