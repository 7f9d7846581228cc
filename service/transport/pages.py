"""What browsers load: the page, which clients/web builds into `static/`, and the games' tables."""

import hashlib
import html
import os
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.staticfiles import NotModifiedResponse, StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from rapsheet.domain.catalog import Catalog
from rapsheet.service.core.errors import StartupError
from rapsheet.service.core.settings import OPENID_ISSUER, CoreSettings
from rapsheet.service.transport.headers import http_headers, respell_codings
from rapsheet.support.web_tables import MEDIA_TYPES, is_hidden, web_table_of

FOLDER = Path(__file__).parent / "static"
PAGE_TYPES = MEDIA_TYPES | {".html": "text/html", ".txt": "text/plain"}
POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'; "
    "img-src 'self' data:; font-src 'self' data:"  # so that one theme file can hold a logo
)
HEADERS = {
    "content-security-policy": POLICY,
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",  # an address may hold an invite code
    "cache-control": "no-cache",  # cached, but checked by its ETag, so an upgrade shows at once
}
LONGEST_RANGE = 128
LARGEST_THEME = 4 * 2**20
ERRORS = {404: "There is no such page.\n", 405: "Send a GET.\n"}


def pages(settings: CoreSettings, catalog: Catalog) -> ASGIApp:
    page = _Files(FOLDER, PAGE_TYPES, _site_files(settings), _page_policy(settings))
    found = (web_table_of(each.rules) for each in catalog.game_types)
    tables = {each.path: _Files(each.folder, MEDIA_TYPES) for each in found if each}

    async def route(scope: Scope, receive: Receive, send: Send) -> None:
        for path, files in tables.items():
            if scope["path"].startswith(f"{path}/"):
                return await files({**scope, "root_path": path}, receive, send)
        return await page(scope, receive, send)

    compressed = GZipMiddleware(route, minimum_size=1, compresslevel=6)

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        headers = http_headers(scope)
        respell_codings(headers)
        if len(headers.get("range", "")) > LONGEST_RANGE:  # a server may always send the whole file
            del headers["range"]
        await compressed({**scope, "headers": Headers(headers).raw}, receive, send)

    return serve


def read_theme(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            theme = file.read(LARGEST_THEME + 1)
    except OSError as error:
        raise StartupError(f"Cannot read --theme {path}: {error.strerror}.") from None
    if len(theme) > LARGEST_THEME:
        raise StartupError(f"--theme {path} is larger than {LARGEST_THEME >> 20} MiB.")
    return theme


def _page_policy(settings: CoreSettings) -> str:
    """A page that signs in may call the issuer, and still loads nothing from it."""
    if not (settings.issuer_client_id and (issuer := OPENID_ISSUER.fullmatch(settings.issuer))):
        return POLICY
    others = [each.rstrip("/") for each in settings.issuer_origins.replace(",", " ").split()]
    return f"{POLICY}; connect-src 'self' {' '.join([issuer[1], *others])}"


def _site_files(settings: CoreSettings) -> dict[str, bytes]:
    """The files that make the page a site's own. The page takes the site's name from its title."""
    index, files = (FOLDER / "index.html").read_text("utf-8"), {}
    index = index.replace("<title>rapsheet<", f"<title>{html.escape(settings.site_name)}<")
    if settings.theme:
        files["theme.css"] = read_theme(settings.theme)
        index = index.replace("</head>", '<link rel="stylesheet" href="theme.css" /></head>')
    return files | {"index.html": index.encode()}


class _Files(StaticFiles):
    """Serves a folder's files of the given types, and `made` in place of files with those names.

    ETags come from the content: installers and image builds give different files the same time.
    """

    def __init__(
        self,
        folder: Path,
        types: Mapping[str, str],
        made: Mapping[str, bytes] | None = None,
        policy: str = POLICY,
    ) -> None:
        super().__init__(directory=folder)
        self._folder, self._types = folder.resolve(), types
        self._headers = HEADERS | {"content-security-policy": policy}
        self._made = {name: (body, _etag(body)) for name, body in (made or {}).items()}

    async def get_response(self, path: str, scope: Scope) -> Response:
        path = "index.html" if path == "." else path
        try:
            if "//" in scope["path"]:  # the page's relative links would break at such an address
                raise HTTPException(404)
            if path in self._made and scope["method"] in ("GET", "HEAD"):
                body, etag = self._made[path]
                response = Response(body, 200, {"etag": etag}, self._types[Path(path).suffix])
                response = self._unless_cached(response, scope)
            else:
                response = await super().get_response(path, scope)
        except HTTPException as error:
            text = ERRORS.get(error.status_code, error.detail)
            response = PlainTextResponse(text, error.status_code, error.headers)
        response.headers.update(self._headers)
        if scope["path"].startswith("/client/"):  # for any page; --allowed-origins guards its calls
            response.headers["access-control-allow-origin"] = "*"
        return response

    def file_response(
        self,
        full_path: str | os.PathLike[str],
        stat_result: os.stat_result,
        scope: Scope,
        status_code: int = 200,
    ) -> Response:
        """`full_path` has had its links resolved, and lies in the folder."""
        file = Path(full_path)
        media_type = self._types.get(file.suffix.lower())
        if not media_type or is_hidden(file, self._folder):
            raise HTTPException(404)
        headers = {"etag": _file_etag(file, stat_result.st_ctime_ns, stat_result.st_size)}
        response = FileResponse(file, status_code, headers, media_type, stat_result=stat_result)
        return self._unless_cached(response, scope)

    def _unless_cached(self, response: Response, scope: Scope) -> Response:
        asked = Headers(scope=scope)
        if "if-none-match" in asked and self.is_not_modified(response.headers, asked):
            return NotModifiedResponse(response.headers)
        return response


def _etag(body: bytes) -> str:
    return f'"{hashlib.sha256(body).hexdigest()[:32]}"'


@lru_cache(maxsize=4096)
def _file_etag(file: Path, changed_at: int, size: int) -> str:
    """The last two arguments only key the cache. Unlike its mtime, nobody sets a file's ctime."""
    return _etag(file.read_bytes())
