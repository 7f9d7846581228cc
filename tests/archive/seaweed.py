"""A real S3 server on loopback ports. `python -m tests.archive.seaweed` installs it."""

import json
import os
import shutil
import signal
import subprocess
from contextlib import contextmanager
from itertools import count
from urllib.request import ProxyHandler, Request, build_opener

import platformdirs
import pytest
from obstore.exceptions import BaseError
from obstore.store import S3Store

from rapsheet.service.redis.embedded.binary import install_from_conda_forge
from rapsheet.service.redis.embedded.supervisor import EXIT_WITH_PARENT
from tests.support.redis import free_port
from tests.support.waiting import eventually

PACKAGE = "seaweedfs", "4.18"
BUCKET, ACCESS_KEY, SECRET_KEY = "archive", "test-access-key", "test-secret-key"
PORTS = [
    f"{part}.port{kind}" for part in ("master", "volume", "filer", "s3") for kind in ("", ".grpc")
]


def find_weed():
    """It is a large download, so only CI makes it unasked."""
    if found := shutil.which("weed"):
        return found
    installed = platformdirs.user_cache_path("rapsheet") / "-".join(PACKAGE) / "bin" / "weed"
    if not installed.exists() and not os.environ.get("CI"):
        pytest.skip("needs SeaweedFS: python -m tests.archive.seaweed")
    return install_from_conda_forge(*PACKAGE) / "weed"


def aws_variables(port):
    """With these, obstore reaches nothing but that loopback port."""
    return {
        "AWS_ENDPOINT_URL": f"http://127.0.0.1:{port}",
        "AWS_METADATA_ENDPOINT": f"http://127.0.0.1:{port}",
        "AWS_ACCESS_KEY_ID": ACCESS_KEY,
        "AWS_SECRET_ACCESS_KEY": SECRET_KEY,
        "AWS_REGION": "us-east-1",
        "NO_PROXY": "127.0.0.1",
    }


class S3Server:
    def __init__(self, process, port):
        self.port = port
        self._process = process
        self._prefixes = count()

    def new_url(self):
        return f"s3://{BUCKET}/test/{next(self._prefixes)}"

    @contextmanager
    def frozen(self):
        """Its connections stay open, and it answers nothing."""
        self._process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._process.send_signal(signal.SIGCONT)


@contextmanager
def s3_server(folder):
    credentials = [{"accessKey": ACCESS_KEY, "secretKey": SECRET_KEY}]
    user = {"name": "test", "credentials": credentials, "actions": ["Read", "Write", "List"]}
    (folder / "s3.json").write_text(json.dumps({"identities": [user]}))
    ports = {name: free_port() for name in PORTS}
    command = [
        *("/bin/sh", "-c", EXIT_WITH_PARENT, "sh", find_weed(), "server", f"-dir={folder}"),
        *("-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false", "-master.peers=none"),
        *("-s3", "-s3.port.iceberg=0", "-s3.config=s3.json", "-master.volumeSizeLimitMB=16"),
        *("-volume.max=32", "-volume.minFreeSpace=0", "-volume.preStopSeconds=0"),
        *[f"-{name}={port}" for name, port in ports.items()],
    ]
    with (folder / "weed.log").open("wb") as log:
        process = subprocess.Popen(
            command, cwd=folder, stdin=subprocess.PIPE, stdout=log, stderr=log
        )
    try:
        # A bucket is a folder of the filer. The first write also waits for a volume.
        url = f"http://127.0.0.1:{ports['filer.port']}/buckets/{BUCKET}/ready"
        opener = build_opener(ProxyHandler({}))
        write = Request(url, b"ready" * 1000, method="PUT")
        eventually(lambda: opener.open(write, timeout=30).read(), 120, ignoring=OSError)
        # S3's port answers some time before a write through it succeeds.
        variables = aws_variables(ports["s3.port"])
        config = {
            name.lower(): value for name, value in variables.items() if name.startswith("AWS")
        }
        bucket = S3Store(
            BUCKET, config=config, client_options={"allow_http": True, "timeout": "5s"}
        )
        eventually(lambda: bucket.put("written", b"ready" * 1000), 120, ignoring=BaseError)
        yield S3Server(process, ports["s3.port"])
    finally:
        process.kill()
        process.communicate()


if __name__ == "__main__":
    install_from_conda_forge(*PACKAGE)
