import pytest

from tests.ledger.site import Site


@pytest.fixture
def open_site(start_redis, start_server, connect, tmp_path):
    return lambda *options: Site(start_redis, start_server, connect, tmp_path, *options)


@pytest.fixture
def site(open_site):
    return open_site()
