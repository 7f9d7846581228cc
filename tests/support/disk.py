"""A small disk for a process's data directory, which a test can fill."""

import errno
import os
import resource
import shlex
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from unittest.mock import patch

MOUNT = 'mount -t tmpfs -o "size=$1" tmpfs "$2" && shift 2 && exec "$@"'


def on_small_disk(folder, size):
    """The words before a command that give it, alone, a tmpfs at `folder`. It needs no root."""
    return ["unshare", "--map-root-user", "--mount", "sh", "-c", MOUNT, "sh", str(size), folder]


@contextmanager
def servers_on_small_disk(folder, size):
    """A `LocalServer` that is started inside this has a tmpfs of its own at `folder`."""
    launcher = folder.with_name("python")
    words = shlex.join(map(str, [*on_small_disk(folder, size), sys.executable]))
    launcher.write_text(f'#!/bin/sh\nexec {words} "$@"\n')
    launcher.chmod(0o700)
    with patch.object(sys, "executable", str(launcher)):
        yield


@cache
def has_small_disks():
    """Some systems allow no user namespaces."""
    with tempfile.TemporaryDirectory() as folder:
        probe = ["env", *on_small_disk(folder, 4096), "true"]
        return subprocess.run(probe, capture_output=True).returncode == 0


def seen_by(pid, folder):
    """The path at which we reach a folder in that process's mount namespace."""
    return Path(f"/proc/{pid}/root{folder}")


@contextmanager
def filled(folder, leaving=0):
    """Another file takes all of a small disk but `leaving` bytes."""
    disk = os.statvfs(folder)
    assert disk.f_blocks * disk.f_frsize <= 2**30, "this is not a test's own disk"
    with (folder / "filler").open("wb", buffering=0) as filler:
        try:
            while True:
                filler.write(bytes(2**20))
        except OSError as error:
            assert error.errno == errno.ENOSPC
        filler.truncate(filler.tell() - leaving)
    try:
        yield
    finally:
        (folder / "filler").unlink()


@contextmanager
def limited(pid, which, value):
    """Lowers one of a process's soft resource limits."""
    before = resource.prlimit(pid, which)
    resource.prlimit(pid, which, (value, before[1]))
    try:
        yield
    finally:
        resource.prlimit(pid, which, before)
