"""Node for the tests. Each installs and builds what it needs, and several may ask at once."""

import fcntl
import hashlib
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
TYPESCRIPT = ROOT / "clients" / "typescript"
QUIET_NPM = {f"npm_config_{chore}": "false" for chore in ("audit", "fund", "update_notifier")}

needs_node = pytest.mark.skipif(
    not shutil.which("node") and not os.environ.get("CI"), reason="Node is not installed"
)


def run(*command, cwd, env=None):
    """What the command printed. The test fails if the command does."""
    env = os.environ | QUIET_NPM | (env or {})
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=240)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@contextmanager
def installed(package):
    """Holds a package's folder for this process alone, with its lock file installed."""
    with (package / "package.json").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        wanted = hashlib.sha256((package / "package-lock.json").read_bytes()).hexdigest()
        mark = package / "node_modules" / f".installed-{wanted}"
        if not mark.exists():
            run("npm", "ci", cwd=package)
            mark.touch()
        yield package
