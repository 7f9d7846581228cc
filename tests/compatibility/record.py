"""Records the imported rapsheet as a release. See docs/contributing.md.

python -m tests.compatibility.record
"""

import json
import lzma
import shutil
import subprocess
import sys
import tarfile
import tempfile
from functools import partial
from pathlib import Path

import rapsheet
from rapsheet.client.local import LocalServer
from tests.compatibility.calls import SENDER_VARIABLES, SERVER_OPTIONS
from tests.compatibility.documented import record_documented
from tests.compatibility.python_api import python_api
from tests.compatibility.release import ARCHIVE, CHECKOUT, Release
from tests.compatibility.scenario import Scenario
from tests.compatibility.surface import LISTS
from tests.support.api import Api
from tests.support.commands import json_of, output_of
from tests.support.servers import PATIENT
from tests.support.waiting import eventually
from tests.webhooks.receiver import Receiver

ARCHIVE_COUNTS = "archived_games", "archived_bytes", "archived_commits", "waiting_games"
CENTURY_SECONDS = str(100 * 365 * 86_400)
OLDEST_REDIS = "7.0"  # a Redis reads the files of older ones, and not those of newer ones


def record_surface(release):
    buf = Path(sys.executable).with_name("buf")
    image = release.file("protos.binpb")
    command = [buf, "build", CHECKOUT / "proto", "--exclude-source-info", "--output", image]
    subprocess.run(command, check=True)
    for name, find in {**LISTS, "python": python_api}.items():
        release.file(f"{name}.txt").write_text("".join(f"{line}\n" for line in sorted(find())))
    record_documented(CHECKOUT, release.lines("python") + release.lines("typescript"))


def answer_webhook(receiver, delivery):
    """Endings are given up on, a private game's webhooks stay queued, and the rest are accepted."""
    if delivery.type == "game.finished":
        return 500
    return receiver.hang(delivery) if delivery.data["game"].get("private") else 204


def record_data(release, folder):
    data = folder / "data"
    where = "--data-dir", data
    options = *PATIENT, *SERVER_OPTIONS, *where, "--token-lifetime", CENTURY_SECONDS
    options += "--archive", data / ARCHIVE, "--no-archiver"
    with Receiver() as receiver:
        receiver.answer = partial(answer_webhook, receiver)
        options += "--webhook-url", receiver.url, "--webhook-retry-for=0", "--webhook-timeout=300"
        with LocalServer(*options, env=SENDER_VARIABLES) as server, Api(server.address) as api:
            admin = output_of("token", "--admin", "--lifetime", CENTURY_SECONDS, *where)
            archive_now = partial(output_of, "archive", "run", *where, "--archive-after=0")
            clients = Scenario(api, admin.strip()).record(archive_now)
            output_of("monitor", "--server", server.address, "--state", folder / "monitor.json")
            clients["monitor_state"] = (folder / "monitor.json").read_text()
            eventually(lambda: json_of("webhooks", "status", *where)["lag_commits"] == 0)

    archive, webhooks = (json_of(each, "status", *where) for each in ("archive", "webhooks"))
    assert archive["archived_games"] and archive["archived_commits"] and archive["waiting_games"]
    assert webhooks["queued"] and webhooks["failed"]
    clients["archive"] = {name: archive[name] for name in ARCHIVE_COUNTS}
    clients["webhooks"] = {
        "status": {name: webhooks[name] for name in ("queued", "failed")},
        "failed": json_of("webhooks", "failed", *where),
        "unsent": {
            each.id: [each.type, each.game_id, each.data["version"]]
            for each in receiver.attempts
            if each not in receiver.accepted
        },
    }
    for game in clients["games"].values():
        (folder / "export.jsonl").write_text("\n".join(game["export"]) + "\n")
        done = rapsheet("verify", "--json", "export.jsonl", cwd=folder)
        game["verify"] = {"exit_code": done.exit_code, "json": json.loads(done.stdout)}
    clients["audit"] = json_of("audit", *where)

    clients["running_clock"] = record_running_clock(release, folder / "running-clock")
    release.file("clients.json.xz").write_bytes(lzma.compress(json.dumps(clients).encode()))
    pack(data, release.file("data.tar.xz"))


def record_running_clock(release, data):
    """A second site: it has no archive, and was stopped in the middle of a rated game."""
    options = *PATIENT, "--data-dir", data, "--token-lifetime", CENTURY_SECONDS
    with LocalServer(*options) as server, Api(server.address) as api:
        admin = output_of("token", "--admin", "--lifetime", CENTURY_SECONDS, "--data-dir", data)
        clients = Scenario(api, admin.strip()).leave_clock_running()
    pack(data, release.file("running-clock.tar.xz"))
    return clients


def pack(data, file):
    with tarfile.open(file, "w:xz") as archive:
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
