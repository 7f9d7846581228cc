"""Where an archive's objects are kept: a folder, or an S3 bucket. Every call blocks."""

import errno
import os
import re
import secrets
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from typing import Protocol
from urllib.parse import unquote

from rapsheet.support.files import sync_descriptor

S3_URL = re.compile(r"s3://([\w.-]+)((?:/[^/?#]+)*)/*", re.IGNORECASE)
FILE_URL = re.compile(r"file://(?:localhost)?(/.*)", re.IGNORECASE)
ENDPOINT_URL = re.compile(r"https?://([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?(/\S*)?", re.I | re.ASCII)
# Causes that obstore mentions only in the debug dump at the end of its error message.
DEEPER_CAUSE = re.compile(
    r'No CA certificates[^"]*|InvalidCertificate\(\s*\w+|Connection refused|failed to lookup[^"]*'
)
OWN_FOLDERS = "games", "feeds", "ledger", "ids", "journal", "erased"
NO_HARD_LINKS = errno.EPERM, errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOSYS, errno.EMLINK
OTHER_USERS = stat.S_IRWXG | stat.S_IRWXO


class UnfitStore(OSError):
    """The store answers, but would not keep an archive safe."""


class ObjectStore(Protocol):
    """A call raises `OSError` if the store does not answer, or refuses."""

    def prepare(self) -> None:
        """Makes the store, if that can be done from here."""

    def check(self, name: str, data: bytes) -> None:
        """Raises `UnfitStore` if an exclusive `create` would overwrite an object.

        Pass an object that exists. For a folder, this also removes other users' access.
        """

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
    """Opens the store at a `normal_location`, without contacting it."""
    return Bucket(location) if location.startswith("s3://") else Folder(Path(location))


class Folder:
    """A store in a folder. obstore's LocalStore never fsyncs, and recreates a missing root."""

    def __init__(self, root: Path) -> None:
        self._root = root

    def prepare(self) -> None:
        made = [folder for folder in (self._root, *self._root.parents) if not folder.exists()]
        self._root.mkdir(mode=0o700, parents=True, exist_ok=True)
        for folder in made:
            sync_path(folder.parent)

    def check(self, name: str, data: bytes) -> None:
        make_private(self._root, OWN_FOLDERS)
        path = self._root / name
        link = _draft_beside(path)
        with _drafted(path, data) as draft:
            try:
                os.link(draft, link)
            except OSError as error:
                if error.errno not in NO_HARD_LINKS:
                    raise
                raise UnfitStore(
                    "its file system has no hard links, so two servers could sign checkpoints "
                    "that contradict each other. Choose another folder, or S3."
                ) from None
            link.unlink()

    def get(self, name: str) -> bytes | None:
        try:
            return (self._root / name).read_bytes()
        except FileNotFoundError:
            self._root.stat()  # raises if the folder is missing, which is an outage
            return None

    def create(self, name: str, data: bytes, exclusive: bool = False) -> None:
        path = self._root / name
        folders = [self._root / parent for parent in Path(name).parents]  # the root is last
        if not path.exists():
            for folder in reversed(folders[:-1]):
                folder.mkdir(mode=0o700, exist_ok=True)
            # The object gets its name only once it is on disk, so no crash leaves half of one.
            with _drafted(path, data) as draft:
                sync_path(draft)
                with suppress(FileExistsError):
                    (os.link if exclusive else os.rename)(draft, path)
        # Another process may have made one, and died before its fsync.
        for each in (path, *folders):
            sync_path(each)

    def names(self, folder: str) -> list[str]:
        self._root.stat()
        files = (self._root / folder).rglob("[!.]*")
        return [str(path.relative_to(self._root)) for path in files if path.is_file()]


def make_private(root: Path, own: Iterable[str]) -> None:
    """Removes other users' access to these entries, and to the folder unless it is shared."""
    for path in [root / name for name in own]:
        if path.exists() and (mode := path.stat().st_mode) & OTHER_USERS:
            with suppress(PermissionError):
                path.chmod(stat.S_IMODE(mode) & ~OTHER_USERS)
            if path.stat().st_mode & OTHER_USERS:
                raise UnfitStore(
                    f"other users can read {path}, and this user cannot change that. "
                    "Give it to the server's user, with mode 700."
                )
    shared = root.stat().st_mode & stat.S_ISVTX or any(
        each.lstat().st_mode & OTHER_USERS for each in root.iterdir()
    )
    if not shared:
        with suppress(PermissionError):  # a volume's root may belong to another user
            root.chmod(0o700)


@contextmanager
def _drafted(path: Path, data: bytes) -> Iterator[Path]:
    draft = _draft_beside(path)
    try:
        draft.touch(mode=0o600)
        draft.write_bytes(data)
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def _draft_beside(path: Path) -> Path:
    return path.with_name(f".{secrets.token_hex(8)}.tmp")


class Bucket:
    """obstore reads the endpoint, the region and the credentials from the `AWS_*` variables."""

    def __init__(self, url: str) -> None:
        try:
            from obstore.store import S3Store  # large, and most processes never need it
        except ModuleNotFoundError:  # rapsheet-client comes without it
            raise OSError("an s3:// address needs `pip install obstore`") from None

        _tidy_variables()
        with _as_os_error():
            self._store = S3Store.from_url(
                url,
                # A bucket with Object Lock refuses an object without a checksum.
                checksum_algorithm=os.environ.get("AWS_CHECKSUM_ALGORITHM", "SHA256"),
                conditional_put="etag",
                client_options={"allow_http": True, "connect_timeout": "2s", "timeout": "10s"},
                # By default it tries for three minutes. Our callers try again themselves.
                retry_config={"max_retries": 2, "retry_timeout": timedelta(seconds=3)},
            )

    def prepare(self) -> None:
        """Does nothing: the bucket must exist already."""

    def check(self, name: str, data: bytes) -> None:
        if self._put_new(name, data):
            raise _no_conditional_writes("ignores")

    def get(self, name: str) -> bytes | None:
        try:
            with _as_os_error():
                return bytes(self._store.get(name).bytes())
        except FileNotFoundError:
            return None

    def create(self, name: str, data: bytes, exclusive: bool = False) -> None:
        self._put_new(name, data)

    def names(self, folder: str) -> list[str]:
        with _as_os_error():
            return [each["path"] for page in self._store.list(folder) for each in page]

    def _put_new(self, name: str, data: bytes) -> bool:
        """False if the server refuses, because the object exists."""
        from obstore.exceptions import AlreadyExistsError

        with _as_os_error(), suppress(AlreadyExistsError):
            self._store.put(name, data, mode="create")
            return True
        return False


def _no_conditional_writes(verb: str) -> UnfitStore:
    return UnfitStore(
        f"the S3 server {verb} `If-None-Match: *`, so two servers could sign checkpoints that "
        "contradict each other. Choose a store that has conditional writes, or a folder."
    )


def _tidy_variables() -> None:
    """Strips spaces and quotes from the `AWS_*` variables, and refuses values that crash obstore.

    obstore reads the environment itself. No message repeats a value, which may be a secret.
    """
    for name, typed in [each for each in os.environ.items() if each[0].startswith("AWS_")]:
        if not (value := typed.strip(" \t\r\n\ufeff\"'")):
            del os.environ[name]
            continue
        if not value.isprintable():
            raise OSError(f"{name} has a line break or an invisible character inside it")
        if re.fullmatch(r"AWS_ENDPOINT(_URL(_S3)?)?", name) and not ENDPOINT_URL.fullmatch(value):
            raise OSError(f"{name} must be a URL such as https://s3.example.com:9000")
        if name in ("AWS_REGION", "AWS_DEFAULT_REGION") and not re.fullmatch(r"(?a)[\w.-]+", value):
            raise OSError(f"{name} is no region, such as eu-central-1")
        if value != typed:
            os.environ[name] = value


@contextmanager
def _as_os_error() -> Iterator[None]:
    """Turns obstore's errors into `OSError`, and cuts their long debug dump down to its cause."""
    try:
        yield
    except Exception as error:  # obstore raises its own classes and several built-in ones
        summary, _, dump = str(error).partition("Debug source:")
        if "501 Not Implemented" in summary:
            raise _no_conditional_writes("refuses") from None
        message = ": ".join([" ".join(summary.split())[:500], *DEEPER_CAUSE.findall(dump)[:1]])
        kind = FileNotFoundError if isinstance(error, FileNotFoundError) else OSError
        raise kind(" ".join(message.replace("(\n", " ").split())) from None
    except BaseException as error:
        if type(error).__name__ != "PanicException":  # a Rust panic; its class cannot be imported
            raise
        raise OSError(f"the S3 library failed ({error}); check the AWS_* variables") from None


def sync_path(path: Path) -> None:
    """Returns once a file's bytes, or a folder's entries, would outlast a power cut."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        sync_descriptor(descriptor)
    finally:
        os.close(descriptor)


def replace_durably(path: Path, data: bytes) -> None:
    draft = path.with_name(f"{path.name}.new")
    draft.write_bytes(data)
    sync_path(draft)
    draft.replace(path)
    sync_path(path.parent)
