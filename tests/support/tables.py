"""Pig in a package of a test's own, so that the test can write its web table."""

import importlib.util
import sys

from tests.support.plugins import EXAMPLES

SOURCE = """
from rapsheet_pig import Pig

class First(Pig):
    web_table = "first"

class Second(Pig):
    version = 2
    web_table = "second"
"""


def write_package(folder, monkeypatch):
    """Returns the package's module. Each version's table is there, but empty."""
    monkeypatch.syspath_prepend(EXAMPLES / "pig")
    for name in ("first", "second"):
        (folder / name).mkdir()
        (folder / name / "table.js").write_text(f"// {name}")
    (folder / "__init__.py").write_text(SOURCE)
    spec = importlib.util.spec_from_file_location("own_pig", folder / "__init__.py")
    package = importlib.util.module_from_spec(spec)
    monkeypatch.setitem(sys.modules, spec.name, package)
    spec.loader.exec_module(package)
    return package
