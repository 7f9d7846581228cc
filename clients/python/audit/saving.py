"""Writes an export to a file whole, or not at all."""

import gzip
import os
from pathlib import Path


def save(text: str, path: Path) -> None:
    """A name that ends in `.gz` gets gzip. After a failure, an earlier file is as it was."""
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
