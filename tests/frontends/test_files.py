"""How the web table's files are served."""

import gzip
import tarfile
from io import BytesIO

import pytest

from rapsheet.service.transport.pages import FOLDER
from tests.frontends.wire import send

TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}


def test_the_page_is_at_the_root_under_a_strict_policy(server):
    page = send(server, "GET", "/?game=1")

    assert page.body == (FOLDER / "index.html").read_bytes()
    assert page.headers["content-security-policy"].startswith("default-src 'self';")
    assert "unsafe" not in page.headers["content-security-policy"]
    assert page.headers["x-content-type-options"] == "nosniff"


def test_every_file_comes_with_its_type_and_compressed_if_asked(server):
    files = [path for path in FOLDER.rglob("*") if path.suffix in TYPES]
    assert files
    for path in files:
        response = send(server, "GET", f"/{path.relative_to(FOLDER)}", accept_encoding="br, gzip")

        assert response.headers.get_content_type() == TYPES[path.suffix]
        assert gzip.decompress(response.body) == path.read_bytes()


def test_a_browser_asks_again_but_need_not_load_again(server):
    first = send(server, "HEAD", "/")

    assert (first.headers["cache-control"], first.body) == ("no-cache", b"")
    assert send(server, "GET", "/", if_none_match=first.headers["etag"]).status == 304
    assert send(server, "GET", "/", if_none_match='W/"older"').status == 200
    assert send(server, "POST", "/").status == 405


@pytest.mark.parametrize(
    "path", ["/missing.js", "/../files.py", "/%2e%2e/files.py", "//index.html", "/%00", "/a" * 9]
)
def test_nothing_else_is_served(server, path):
    assert send(server, "GET", path).status == 404


def test_the_npm_package_is_the_same_whenever_it_is_packed(server):
    packed = send(server, "GET", "/client/rapsheet-client.tgz", accept_encoding="gzip").body

    with tarfile.open(fileobj=BytesIO(packed)) as archive:
        assert "package/dist/index.d.ts" in archive.getnames()
        assert {(each.mtime, each.uid, each.mode) for each in archive} == {(0, 0, 0o644)}
    assert packed[4:8] == bytes(4)  # gzip's own time
