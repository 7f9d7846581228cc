"""The manual's examples, taken from its pages. Each names itself in its first line."""

import os
import re
import shutil
import sys
from pathlib import Path

from rapsheet.service.redis.embedded.binary import install_from_conda_forge
from tests.frontends.node import ROOT, run

PAGES = [*ROOT.glob("docs/*.md"), *ROOT.glob("examples/*/README.md")]
NAMED_BLOCK = re.compile(
    r"^```\w+\n((?:#|//|--|<!--) ([\w-]+\.\w+)(?: -->)?\n.*?)^```$", re.MULTILINE | re.DOTALL
)
BLOCKS = [found for page in PAGES for found in NAMED_BLOCK.findall(page.read_text("utf-8"))]
EXAMPLES = {name: text for text, name in BLOCKS}
EXAMPLES["grpcurl.sh"] = (ROOT / "examples" / "grpcurl.sh").read_text()
# For a program that is not on the path: the conda-forge package that has it.
PACKAGES = {
    "grpcurl": ("grpcurl", "1.9.3"),
    "jq": ("jq", "1.8.2"),
    "grpc_csharp_plugin": ("libgrpc", "1.83.1"),  # which brings protoc
}


def example(name, server=None):
    """With the server's ports in place of the default ones."""
    text = EXAMPLES[name]
    if server:
        text = text.replace("http://127.0.0.1:8080", server.http_url)
        text = text.replace("127.0.0.1:50051", server.address)
    return text


def shell(script, folder, *tools):
    missing = [tool for tool in tools if not shutil.which(tool)]
    installed = [install_from_conda_forge(*PACKAGES[tool]) for tool in missing]
    path = [Path(sys.executable).parent, *installed, os.environ["PATH"]]
    env = {"PATH": os.pathsep.join(map(str, path)), "CHECKOUT": str(ROOT)}
    return run("bash", "-e", "-o", "pipefail", "-c", script, cwd=folder, env=env)


def serve_options(name, folder):
    """Runs an example that ends in `rapsheet serve`, and returns the options that it would give."""
    printing = r"""rapsheet() { shift; printf '%s\0' "$@"; }"""
    return shell(f"{printing}\n{example(name)}", folder).split("\0")[:-1]
