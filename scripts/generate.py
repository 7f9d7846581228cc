"""Generates Python code from the .proto files: all of them, or those in the folders given.

With --check it writes nothing, and fails if the committed code is not current.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

PROTO = Path(__file__).resolve().parent.parent / "proto"
PLUGINS = Path(sys.executable).parent


def generate(sources: list[Path], out: Path) -> None:
    services = [source for source in sources if source.stem.endswith("_service")]
    protoc = [sys.executable, "-m", "grpc_tools.protoc", f"-I{PROTO}"]
    messages = [f"--plugin={PLUGINS}/protoc-gen-mypy", f"--python_out={out}"]
    stubs = [f"--plugin={PLUGINS}/protoc-gen-mypy_grpc", f"--grpc_python_out={out}"]
    subprocess.run([*protoc, *messages, f"--mypy_out=quiet:{out}", *sources], check=True)
    if services:
        subprocess.run([*protoc, *stubs, f"--mypy_grpc_out=quiet:{out}", *services], check=True)
    for folder in (out / "rapsheet").glob("*/**/"):
        (folder / "__init__.py").touch()


def main(arguments: list[str]) -> int:
    check = "--check" in arguments
    folders = [Path(name).resolve() for name in arguments if name != "--check"] or [PROTO]
    with tempfile.TemporaryDirectory() as scratch:
        generate(sorted(p for folder in folders for p in folder.rglob("*.proto")), Path(scratch))
        fresh = {
            PROTO / p.relative_to(scratch): p.read_bytes() for p in Path(scratch).rglob("*.py*")
        }
    stale = [p for p, code in fresh.items() if not p.exists() or p.read_bytes() != code]
    for path in stale:
        if check:
            print(f"{path.relative_to(PROTO.parent)} is out of date: run `make generate`")
        else:
            path.write_bytes(fresh[path])
    return 1 if check and stale else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
