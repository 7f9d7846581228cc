import fcntl
import shutil

import pytest

from tests.frontends.guide import example, shell
from tests.frontends.node import ROOT


@pytest.fixture(scope="session")
def installation(tmp_path_factory, worker_id):
    """A folder with a `checkout` and a `project`. The first worker to need it makes it for all."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "typescript"
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "project/scripts").exists():
            shutil.rmtree(folder, ignore_errors=True)
            built = shutil.ignore_patterns("node_modules", "dist", "__pycache__")
            for part in ("clients/typescript", "proto"):
                shutil.copytree(ROOT / part, folder / "checkout" / part, ignore=built)
            (folder / "project").mkdir()
            shell(example("install.sh"), folder / "project", checkout=folder / "checkout")
            shutil.copytree(ROOT / "tests/frontends/scripts", folder / "project/scripts")
    return folder


@pytest.fixture(scope="session")
def checkout(installation):
    """A copy of what the TypeScript client is made from."""
    return installation / "checkout"


@pytest.fixture(scope="session")
def scripts(installation):
    return installation / "project/scripts"


@pytest.fixture
def project(installation, tmp_path):
    """An integrator's folder, with the packed client installed as the guide says."""
    return shutil.copytree(installation / "project", tmp_path / "project", symlinks=True)
