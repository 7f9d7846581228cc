"""Two replicas on one Redis, which the tests can look into."""

from contextlib import ExitStack

import pytest

from tests.support.site import Site


@pytest.fixture(scope="module")
def pair():
    with ExitStack() as stack:
        yield Site(stack, "--no-projections", replicas=2)
