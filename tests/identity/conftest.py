"""A site with its own sign-in, and two replicas that trust it."""

from contextlib import ExitStack

import pytest

from tests.support.site import Site


@pytest.fixture(scope="package")
def site():
    with ExitStack() as stack:
        yield Site(stack, replicas=2)
