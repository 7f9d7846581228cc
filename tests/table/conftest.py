"""Two replicas with the example of simultaneous moves installed, which send webhooks."""

from contextlib import ExitStack

import pytest

from rapsheet.domain.catalog import Catalog
from rapsheet.domain.chase import Chase
from rapsheet.domain.duel import Duel
from tests.kit.gavel import Gavel
from tests.support.site import Site
from tests.webhooks.receiver import SECRET, Receiver


@pytest.fixture(scope="package")
def club():
    catalog = Catalog([Chase(), Duel(), Gavel()])
    with ExitStack() as stack:
        receiver = stack.enter_context(Receiver())
        webhooks = "--webhook-url", receiver.url, "--webhook-secret", SECRET
        club = Site(stack, *webhooks, replicas=2, catalog=catalog)
        club.receiver = receiver
        yield club
