"""Machines that differ from the usual one: macOS, and a container behind a proxy."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from rapsheet.service.core.errors import StartupError
from rapsheet.service.runtime.process import claim_ports
from rapsheet.service.settings import Settings
from tests.support.redis import free_port


def test_workers_are_refused_where_one_would_get_every_connection(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")

    assert claim_ports(Settings(port=0, http_port=0)).workers == 1
    with pytest.raises(StartupError, match="--workers needs Linux"):
        claim_ports(Settings(port=0, http_port=0, workers=2))


def test_the_health_check_of_the_image_asks_the_server_and_no_proxy(server):
    dockerfile = (Path(__file__).parents[2] / "Dockerfile").read_text()
    _, *arguments = json.loads(re.search(r"HEALTHCHECK .*\n *CMD (.*)", dockerfile)[1])
    proxy = f"http://127.0.0.1:{free_port()}"

    def check(port):
        variables = {"HTTP_PROXY": proxy, "http_proxy": proxy, "RAPSHEET_HTTP_PORT": str(port)}
        environment = os.environ | variables | {"NO_PROXY": "", "no_proxy": ""}
        return subprocess.run([sys.executable, *arguments], env=environment, capture_output=True)

    assert check(server.http_url.rpartition(":")[2]).returncode == 0
    assert check(free_port()).returncode == 1
