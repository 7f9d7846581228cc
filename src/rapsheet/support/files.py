"""Writes a file whole or not at all."""

import os
import secrets
from contextlib import suppress
from pathlib import Path


def write_atomically(path: Path, data: bytes, *, private: bool = False) -> None:
    """Replaces a file so that a failure or a crash leaves the old one intact.

    A pipe or a device is just written to. A `private` file is readable by its owner only, and the
    new file is never more widely readable than the old.
    """
    if is_special(path):
        with path.open("ab") as stream:
            stream.write(data)
        return
    path, mode = Path(os.path.realpath(path)), 0o600 if private else 0o666
    with suppress(FileNotFoundError):
        mode &= path.stat().st_mode | 0o600
    draft = path.with_name(f".rapsheet-{secrets.token_hex(8)}.part")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            sync_descriptor(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def is_special(path: Path) -> bool:
    """Whether it is a pipe or a device. /dev/stdout counts, even when redirected to a file."""
    if path.is_symlink() and path.is_relative_to("/dev"):
        return True
    return path.exists() and not path.is_file()


def sync_descriptor(descriptor: int) -> None:
    """Returns once what was written would outlast a power cut."""
    with suppress(ImportError, OSError):  # Windows has no fcntl, and network drives no full sync
        import fcntl

        if full_sync := getattr(fcntl, "F_FULLFSYNC", None):  # macOS's fsync flushes no drive
            fcntl.fcntl(descriptor, full_sync)
            return
    os.fsync(descriptor)  # noqa: TID251
