import pytest

from tests.compatibility.release import RELEASES


@pytest.fixture(params=RELEASES, ids=str)
def release(request):
    return request.param
