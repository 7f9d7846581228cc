"""Finds a Redis that can read a data directory, and installs conda-forge's if there is none."""

import asyncio
import fcntl
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs

from rapsheet.service.core.errors import StartupError
from rapsheet.service.core.telemetry import log
from rapsheet.service.redis.connect import OLDEST_REDIS
from rapsheet.service.redis.embedded import aof
from rapsheet.support.object_store import replace_durably

REDIS_PACKAGE = "redis-server", "8.8.0"
ADVICE = f"Put redis-server or valkey-server {OLDEST_REDIS} or newer on PATH, or give --redis URL."
WRITER_FILE = "redis.version"
# Up to these versions the two programs share a file format, which every later one reads.
LAST_SHARED_FORMAT = {"Redis": (7, 2), "Valkey": (8, 1)}


class Release(NamedTuple):
    """A program and its version, less the patch number, which changes no format."""

    name: str
    version: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self.name} {'.'.join(map(str, self.version))}"

    def can_read(self, writer: "Release") -> bool:
        if self.name == writer.name:
            return self.version >= writer.version
        return writer.version <= LAST_SHARED_FORMAT[writer.name] and self.version >= (7, 2)


class Program(NamedTuple):
    path: Path
    release: Release


DOWNLOADED = Release("Redis", tuple(map(int, REDIS_PACKAGE[1].split(".")[:2])))


def find_redis(download: bool, writer: Release | None = None) -> Program:
    """The data's `writer` if it is installed, or else the first program that reads its files."""
    readers = []
    for program in _installed():
        if writer in (None, program.release):
            return program
        if writer and program.release.can_read(writer):
            readers.append(program)
    if writer and readers:
        return min(readers, key=lambda program: program.release.name != writer.name)
    if writer and not (download and DOWNLOADED.can_read(writer)):
        raise StartupError(
            f"The data directory was written by {writer}, and no program here reads its files. "
            f"Nothing is wrong with them: put {writer} or newer on PATH"
            + (", or allow --redis-download." if DOWNLOADED.can_read(writer) else ".")
        )
    if not download:
        raise StartupError(f"No Redis was found, and downloading one is switched off. {ADVICE}")
    return Program(install_from_conda_forge(*REDIS_PACKAGE) / "redis-server", DOWNLOADED)


def writer_of(folder: Path) -> Release | None:
    """The program that last ran in a data directory. Without a note, the snapshot names it."""
    noted = noted_writer(folder)
    snapshot = _read_release(aof.base_file(folder), rb"(redis|valkey)-ver.(\d+)\.(\d+)")
    return noted if noted and (not snapshot or noted.can_read(snapshot)) else snapshot


def noted_writer(folder: Path) -> Release | None:
    return _read_release(folder / WRITER_FILE, rb"(Redis|Valkey) (\d+)\.(\d+)")


def note_writer(folder: Path, release: Release) -> None:
    if noted_writer(folder) != release:
        with suppress(OSError):  # the disk may be full, and the snapshot names a writer too
            replace_durably(folder / WRITER_FILE, f"{release}\n".encode())


def install_from_conda_forge(package: str, version: str) -> Path:
    """The folder of the package's programs, in the user's cache. Needs no root."""
    mark = _installed_mark(package, version)
    try:
        if not mark.exists():
            mark.parent.mkdir(parents=True, exist_ok=True)
            with mark.parent.with_name(f"{package}.lock").open("w") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                if not mark.exists():
                    log.info(f"Installing {package} from conda-forge.", into=str(mark.parent))
                    asyncio.run(_install(f"{package} =={version}", mark.parent))
                    mark.touch()
    except Exception as error:  # rattler's errors share no base class
        raise StartupError(f"Could not install {package}: {error}\n{ADVICE}") from None
    return mark.parent / "bin"


async def _install(spec: str, prefix: Path) -> None:
    from rattler import VirtualPackage, install, solve  # large, and needed once

    records = await solve(["conda-forge"], [spec], virtual_packages=VirtualPackage.detect())
    await install(records, prefix, show_progress=False)


def _installed_mark(package: str, version: str) -> Path:
    return platformdirs.user_cache_path("rapsheet") / f"{package}-{version}" / ".installed"


def _installed() -> Iterator[Program]:
    """Each usable program on PATH, and then the downloaded one."""
    for name in ("redis-server", "valkey-server"):
        for folder in os.get_exec_path():
            found = shutil.which(name, path=folder)
            if found and (release := _ask_release(found)) and release.version[0] >= OLDEST_REDIS:
                yield Program(Path(found).absolute(), release)
    if (mark := _installed_mark(*REDIS_PACKAGE)).exists():
        yield Program(mark.parent / "bin" / "redis-server", DOWNLOADED)


def _ask_release(program: str) -> Release | None:
    try:
        run = subprocess.run([program, "--version"], capture_output=True, timeout=10, check=False)
    except (OSError, subprocess.TimeoutExpired):
        return None
    version = re.search(rb"v=(\d+)\.(\d+)", run.stdout)
    name = "Redis" if run.stdout.startswith(b"Redis") else "Valkey"
    return Release(name, (int(version[1]), int(version[2]))) if version else None


def _read_release(path: Path, pattern: bytes) -> Release | None:
    with suppress(FileNotFoundError), path.open("rb") as file:
        if found := re.search(pattern, file.read(64), re.DOTALL):
            return Release(found[1].decode().title(), (int(found[2]), int(found[3])))
    return None
