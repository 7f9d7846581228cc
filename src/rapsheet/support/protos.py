"""Compiles a game's .proto files, for `rapsheet new` and `rapsheet dev`."""

import subprocess
import sys
from pathlib import Path


class ProtoError(ValueError):
    """The message is what protoc printed."""


def compile_protos(root: Path, *sources: Path) -> None:
    """Writes the Python code and its type stub beside each source. `root` holds their packages."""
    names = [str(source.relative_to(root)) for source in sources]
    protoc = [sys.executable, "-m", "grpc_tools.protoc", "-I.", "--python_out=.", "--pyi_out=."]
    done = subprocess.run([*protoc, *names], cwd=root, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise ProtoError(done.stderr.strip())
