"""Records the imported rapsheet as a release. See docs/compatibility.md.

python -m tests.compatibility.record
"""

import json
import lzma
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import rapsheet
from rapsheet.client.local import LocalServer
from tests.compatibility.calls import SERVER_OPTIONS
from tests.compatibility.python_api import python_api
from tests.compatibility.release import CHECKOUT, Release, output_of, run_rapsheet
from tests.compatibility.scenario import Scenario
from tests.compatibility.surface import LISTS
from tests.support.api import Api
from tests.support.redis import PATIENT

CENTURY_SECONDS = str(100 * 365 * 86_400)
OLDEST_REDIS = "7.0"  # a Redis reads the files of older ones, and not those of newer ones


def record_surface(release):
    buf = Path(sys.executable).with_name("buf")
    image = release.file("protos.binpb")
    command = [buf, "build", CHECKOUT / "proto", "--exclude-source-info", "--output", image]
    subprocess.run(command, check=True)
    for name, find in {**LISTS, "python": python_api}.items():
        release.file(f"{name}.txt").write_text("".join(f"{line}\n" for line in sorted(find())))


def record_data(release, folder):
    data = folder / "data"
    options = *PATIENT, *SERVER_OPTIONS, "--data-dir", data, "--token-lifetime", CENTURY_SECONDS
    with LocalServer(*options) as server, Api(server.address) as api:
        admin = output_of("token", "--admin", "--lifetime", CENTURY_SECONDS, "--data-dir", data)
        clients = Scenario(api, admin.strip()).record()

    for game in clients["games"].values():
        (folder / "export.jsonl").write_text("\n".join(game["export"]) + "\n")
        done = run_rapsheet("verify", "--json", "export.jsonl", cwd=folder)
        game["verify"] = {"exit_code": done.returncode, "json": json.loads(done.stdout)}
    clients["audit"] = json.loads(output_of("audit", "--json", "--data-dir", data))

    release.file("clients.json.xz").write_bytes(lzma.compress(json.dumps(clients).encode()))
    with tarfile.open(release.file("data.tar.xz"), "w:xz") as archive:
        for path in sorted(data.rglob("*")):
            if path.is_file() and path.suffix not in (".log", ".lock"):
                archive.add(path, path.relative_to(data))


def main():
    release = Release(rapsheet.__version__)
    if release.file("").exists():
        sys.exit(f"Release {release} is already recorded. Raise the version first.")
    redis = shutil.which("redis-server")
    if not redis or f"v={OLDEST_REDIS}." not in subprocess.check_output([redis, "-v"], text=True):
        sys.exit(f"Put redis-server {OLDEST_REDIS} on PATH, so that every Redis can read the data.")
    release.file("").mkdir(parents=True)
    record_surface(release)
    with tempfile.TemporaryDirectory() as folder:
        record_data(release, Path(folder))
    print(f"Recorded {CHECKOUT} in {release.file('')}.")


if __name__ == "__main__":
    main()
