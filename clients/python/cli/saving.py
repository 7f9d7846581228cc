"""Writes an export to a file atomically."""

import gzip
import os
from pathlib import Path


def save(text: str, path: Path) -> None:
    """Writes the file, gzipped if its name ends in `.gz`. A failure leaves the old file intact."""
    data = gzip.compress(text.encode(), mtime=0) if path.suffix == ".gz" else text.encode()
    if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
        path.write_bytes(data)
        return
    path = path.resolve()
    draft = path.with_name(f".rapsheet-{os.getpid()}.part")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
