"""Where an archive's objects are kept: a folder, or an S3 bucket. Every call blocks."""

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from typing import Protocol
from urllib.parse import unquote

S3_URL = re.compile(r"s3://([\w.-]+)((?:/[^/?#]+)*)/*", re.IGNORECASE)
FILE_URL = re.compile(r"file://(?:localhost)?(/.*)", re.IGNORECASE)


class ObjectStore(Protocol):
    """A call raises `OSError` if the store does not answer, or refuses."""

    def prepare(self) -> None:
        """Makes the store, if that can be done from here."""

    def get(self, name: str) -> bytes | None:
        """None if there is no such object."""

    def create(self, name: str, data: bytes, exclusive: bool = False) -> None:
        """Stores an object durably and whole. One that exists is left as it is.

        Give `exclusive` if another process may be creating other bytes under that name just now.
        """

    def names(self, folder: str) -> list[str]:
        """The names of all objects below a folder."""


def normal_location(typed: str) -> str:
    """`s3://BUCKET/PREFIX` or an absolute path. Its `ValueError` never repeats a secret."""
    text = typed.strip()
    if found := S3_URL.fullmatch(text):
        return f"s3://{found[1]}{found[2]}"
    if found := FILE_URL.fullmatch(text):
        text = unquote(found[1])
    elif not text or re.match(r"\w+:/|s3:", text, re.IGNORECASE):
        raise ValueError(
            "give a folder, or s3://BUCKET/PREFIX; an S3 server's address and keys go in "
            "AWS_ENDPOINT_URL, AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY"
        )
    return str(Path(os.path.expanduser(text)).absolute())  # noqa: PTH111, as Path's can raise


def open_objects(location: str) -> ObjectStore:
    """Takes a `normal_location`. It does not contact the store."""
    return Bucket(location) if location.startswith("s3://") else Folder(Path(location))


class Folder:
    """Not obstore's LocalStore, which syncs nothing, and makes a missing root folder again."""

    def __init__(self, root: Path) -> None:
        self._root = root

    def prepare(self) -> None:
        made = [folder for folder in (self._root, *self._root.parents) if not folder.exists()]
        self._root.mkdir(mode=0o700, parents=True, exist_ok=True)
        for folder in made:
            sync_path(folder.parent)

    def get(self, name: str) -> bytes | None:
        try:
            return (self._root / name).read_bytes()
        except FileNotFoundError:
            self._root.stat()  # without the folder, the store is away
            return None

    def create(self, name: str, data: bytes, exclusive: bool = False) -> None:
        path = self._root / name
        folders = [self._root / parent for parent in Path(name).parents]  # the root is last
        if not path.exists():
            for folder in reversed(folders[:-1]):
                folder.mkdir(exist_ok=True)
            # The object gets its name only once it is on disk, so no crash leaves half of one.
            draft = path.with_name(f".{secrets.token_hex(8)}.tmp")
            try:
                draft.write_bytes(data)
                sync_path(draft)
                with suppress(FileExistsError):
                    (os.link if exclusive else os.rename)(draft, path)
            finally:
                draft.unlink(missing_ok=True)
        for each in (path, *folders):  # whoever made one of them may have died before syncing it
            sync_path(each)

    def names(self, folder: str) -> list[str]:
        self._root.stat()
        files = (self._root / folder).rglob("[!.]*")
        return [str(path.relative_to(self._root)) for path in files if path.is_file()]


class Bucket:
    """obstore reads the endpoint, the region and the credentials from the `AWS_*` variables."""

    def __init__(self, url: str) -> None:
        from obstore.store import S3Store  # large, and most processes never need it

        with _as_os_error():
            self._store = S3Store.from_url(
                url,
                client_options={"allow_http": True, "connect_timeout": "2s", "timeout": "10s"},
                # By default it tries for three minutes. Our callers try again themselves.
                retry_config={"max_retries": 2, "retry_timeout": timedelta(seconds=3)},
            )

    def prepare(self) -> None:
        """The bucket must exist."""

    def get(self, name: str) -> bytes | None:
        try:
            with _as_os_error():
                return bytes(self._store.get(name).bytes())
        except FileNotFoundError:
            return None

    def create(self, name: str, data: bytes, exclusive: bool = False) -> None:
        from obstore.exceptions import AlreadyExistsError

        with _as_os_error(), suppress(AlreadyExistsError):
            self._store.put(name, data, mode="create")

    def names(self, folder: str) -> list[str]:
        with _as_os_error():
            return [each["path"] for page in self._store.list(folder) for each in page]


@contextmanager
def _as_os_error() -> Iterator[None]:
    """obstore's messages end in a long dump, which is left out."""
    try:
        yield
    except Exception as error:  # its own classes, and several built-in ones
        kind = FileNotFoundError if isinstance(error, FileNotFoundError) else OSError
        raise kind(" ".join(str(error).partition("Debug source:")[0].split())[:500]) from None


def sync_path(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
