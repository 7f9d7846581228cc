"""Gathers rows into batches for a format's writer, in a folder that appears whole or not at all."""

import secrets
import shutil
import signal
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Protocol

from rapsheet.client.cli.dataset.tables import SHARED, Columns, Layout, Row, Rows
from rapsheet.support.object_store import sync_path
from rapsheet.support.terminal import fail

BATCH_ROWS = 500


class Writer(Protocol):
    """Writes each table to a file of its name. Both calls may raise `OSError`."""

    def write(self, table: str, columns: Columns, rows: list[Row]) -> None:
        """Appends rows. Even with none, the table then exists."""

    def close(self) -> None: ...


class Dataset:
    def __init__(self, layout: Layout, writer: Writer) -> None:
        self._layout, self._writer = layout, writer
        self._waiting: Rows = defaultdict(list)

    def add(self, rows: Rows) -> None:
        for table, more in rows.items():
            self._waiting[table] += more
            if len(self._waiting[table]) >= BATCH_ROWS:
                self._flush(table)

    def finish(self) -> int:
        """Writes the rest, and returns the number of tables.

        A game type gets all of its tables, so that no query fails for lack of a rare event.
        """
        owners = self._layout.owners
        present = {SHARED, *(owners[table] for table in self._waiting)}
        tables = [table for table, owner in owners.items() if owner in present]
        for table in tables:
            self._flush(table)
        self._writer.close()
        return len(tables)

    def _flush(self, table: str) -> None:
        self._writer.write(table, self._layout.columns[table], self._waiting[table])
        self._waiting[table] = []


@contextmanager
def drafted(folder: Path, private: bool) -> Iterator[Path]:
    """A hidden folder to write in. Its files move to `folder` only if the block succeeds.

    `folder` must be new or empty. `private` files are readable by their owner alone.
    """
    _require_unused(folder)
    # A folder that exists may be a mount point or somebody's working directory, so it stays.
    exists = folder.exists()
    draft = (folder if exists else folder.parent) / f".rapsheet-{secrets.token_hex(8)}.part"
    with ExitStack() as undo:
        _exit_on_sigterm(undo)
        undo.callback(shutil.rmtree, draft, ignore_errors=True)
        try:
            draft.mkdir(0o700 if private else 0o777, parents=True)
        except OSError as error:
            fail(f"Cannot write to {folder}: {error.strerror}.")
        yield draft
        for path in draft.iterdir():
            if private:
                path.chmod(0o600)
            with suppress(OSError):  # Windows syncs no file that is open only for reading
                sync_path(path)
        _require_unused(folder)
        if exists:
            _move_files(draft, folder)
        else:
            draft.rename(folder)


def _require_unused(folder: Path) -> None:
    """Hidden files, such as `.gitkeep`, do not count: no table can clash with one."""
    if not folder.is_dir():
        if folder.exists() or folder.is_symlink():
            fail(f"{folder} is no folder; give -o a new or empty one.")
    elif any(not each.name.startswith(".") for each in folder.iterdir()):
        fail(f"{folder} is not empty; give -o a new or empty folder.")


def _move_files(draft: Path, folder: Path) -> None:
    with ExitStack() as undo:
        for path in list(draft.iterdir()):
            undo.callback((folder / path.name).unlink, missing_ok=True)
            path.rename(folder / path.name)
        undo.pop_all()


def _exit_on_sigterm(stack: ExitStack) -> None:
    """Lets `kill` and `timeout` clean up, as Ctrl-C does."""
    with suppress(ValueError):  # only the main thread can handle signals
        before = signal.signal(signal.SIGTERM, signal.default_int_handler)
        stack.callback(signal.signal, signal.SIGTERM, before)
