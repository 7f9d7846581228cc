"""The web table's files, as clients/web builds them."""

import gzip
import hashlib
import re
from functools import lru_cache
from mimetypes import MimeTypes
from pathlib import Path
from typing import NamedTuple

from rapsheet.service.web.asgi import Scope, Send, request_headers, respond

FOLDER = Path(__file__).parent / "static"
# No part begins with a dot, so no path leads out of the folder.
PATH_FORM = re.compile(r"(/[\w-][\w.-]{0,99}){1,4}", re.ASCII)
POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
HEADERS = {
    "content-security-policy": POLICY,
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",  # an address may hold an invite code
    "cache-control": "no-cache",  # kept, but checked by its ETag: an upgrade shows at once
    "vary": "accept-encoding",
}
PLAIN = HEADERS | {"content-type": "text/plain; charset=utf-8"}
# Python's own table, which no system's settings alter, with what older versions lack.
TYPES = MimeTypes().types_map[True] | {".js": "text/javascript", ".woff2": "font/woff2"}


class File(NamedTuple):
    content_type: str
    etag: str
    body: bytes
    gzipped: bytes


async def serve_file(scope: Scope, send: Send) -> None:
    file = _find("/index.html" if scope["path"] == "/" else scope["path"])
    asked = request_headers(scope)
    if file is None:
        await respond(send, 404, PLAIN, b"There is no such page.\n")
    elif scope["method"] not in ("GET", "HEAD"):
        await respond(send, 405, PLAIN | {"allow": "GET, HEAD"}, b"Send a GET.\n")
    elif file.etag in asked.get("if-none-match", ""):
        await respond(send, 304, HEADERS | {"etag": file.etag})
    else:
        headers = HEADERS | {"etag": file.etag, "content-type": file.content_type}
        if "gzip" in re.split(r"[ ,]+", asked.get("accept-encoding", "")):
            await respond(send, 200, headers | {"content-encoding": "gzip"}, file.gzipped)
        else:
            await respond(send, 200, headers, file.body)


def _find(address: str) -> File | None:
    path = FOLDER / address.removeprefix("/")
    if PATH_FORM.fullmatch(address) and path.is_file():
        return _read(path, path.stat().st_mtime_ns)
    return None


@lru_cache
def _read(path: Path, _modified: int) -> File:
    body, content_type = path.read_bytes(), TYPES.get(path.suffix, "application/octet-stream")
    if content_type.startswith("text/"):
        content_type += "; charset=utf-8"
    etag = f'W/"{hashlib.sha256(body).hexdigest()[:32]}"'
    return File(content_type, etag, body, gzip.compress(body))
