import fcntl
import shutil

import pytest

from tests.frontends.guide import example, shell
from tests.frontends.node import ROOT
from tests.support.servers import Server


@pytest.fixture(scope="session")
def installation(tmp_path_factory, worker_id):
    """A folder with a `project`. The first worker to need it makes it for all."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "typescript"
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "project/scripts").exists():
            shutil.rmtree(folder, ignore_errors=True)
            (folder / "project").mkdir(parents=True)
            with Server() as server:
                shell(example("install.sh", server), folder / "project")
            shutil.copytree(ROOT / "tests/frontends/scripts", folder / "project/scripts")
    return folder


@pytest.fixture(scope="session")
def scripts(installation):
    return installation / "project/scripts"


@pytest.fixture
def project(installation, tmp_path):
    """An integrator's folder, with the client installed as the guide says."""
    return shutil.copytree(installation / "project", tmp_path / "project", symlinks=True)
