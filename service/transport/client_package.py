"""Packs the TypeScript client for `npm install`, from what clients/web builds into `static/`."""

import gzip
import tarfile
from functools import cache
from io import BytesIO
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

FOLDER = Path(__file__).parent / "static" / "client"
HEADERS = {"cache-control": "no-cache"}


def npm_package(_: Request) -> Response:
    return Response(_tarball(), headers=HEADERS, media_type="application/gzip")


@cache
def _tarball() -> bytes:
    """Holds no time or owner, so that every replica's matches the hash in a user's lock file."""
    packed = BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for path in sorted(filter(Path.is_file, (FOLDER / "package").rglob("*"))):
            data = path.read_bytes()
            member = tarfile.TarInfo(path.relative_to(FOLDER).as_posix())
            member.size = len(data)
            archive.addfile(member, BytesIO(data))
    return gzip.compress(packed.getvalue(), mtime=0)
