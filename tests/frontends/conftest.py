import shutil

import pytest

from tests.frontends.guide import example, shell
from tests.frontends.node import ROOT


@pytest.fixture(scope="session")
def checkout(tmp_path_factory):
    """A copy of what the TypeScript client is made from, with nothing installed or built."""
    folder = tmp_path_factory.mktemp("checkout")
    built = shutil.ignore_patterns("node_modules", "dist", "__pycache__")
    for part in ("clients/typescript", "proto"):
        shutil.copytree(ROOT / part, folder / part, ignore=built)
    return folder


@pytest.fixture(scope="session")
def project(checkout, tmp_path_factory):
    """An integrator's folder, with the packed client installed as the guide says."""
    folder = tmp_path_factory.mktemp("project")
    shell(example("install.sh"), folder, checkout=checkout)
    return folder


@pytest.fixture(scope="session")
def scripts(project):
    return shutil.copytree(ROOT / "tests/frontends/scripts", project / "scripts")
