import os

import pytest

from tests.archive.seaweed import aws_variables
from tests.support.redis import free_port


@pytest.fixture(autouse=True)
def s3_at(monkeypatch):
    """Points S3 clients, here and in child processes, at a loopback port: at first a dead one."""
    for name in [name for name in os.environ if name.upper().startswith("AWS_")]:
        monkeypatch.delenv(name)

    def point(port):
        for name, value in aws_variables(port).items():
            monkeypatch.setenv(name, value)

    point(free_port())
    return point


@pytest.fixture
def folder(tmp_path):
    """Where an archive may be begun."""
    return tmp_path / "archive"


@pytest.fixture
def redis(start_redis):
    return start_redis()
