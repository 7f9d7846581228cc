"""How games' web tables, and a site's name and theme, are served."""

import os

import pytest

from rapsheet.client import Client
from rapsheet.domain.catalog import Catalog
from rapsheet.service.core.errors import StartupError
from rapsheet.service.runtime.process import claim_ports
from rapsheet.service.settings import Settings
from rapsheet.support.web_tables import web_table_of
from tests.frontends.wire import send
from tests.support.tables import write_package


@pytest.fixture
def package(tmp_path, monkeypatch):
    return write_package(tmp_path, monkeypatch)


def test_a_game_keeps_the_table_of_its_rules_version(package, start_server, connect):
    old = start_server(catalog=Catalog([package.First()]))
    with Client(old.address) as client:
        client.create_player("Red")
        game = client.create_game("pig", 2)
    both = Catalog([package.First(), package.Second()])
    server = start_server("--redis", old.redis_url, catalog=both)

    newest = connect(server).DescribeGameType(game_type="pig")
    pinned = connect(server).DescribeGameType(game_id=game.id)

    assert send(server, "GET", newest.table_url).body == b"// second"
    assert send(server, "GET", pinned.table_url).body == b"// first"
    assert newest.box_url == ""


def test_only_the_web_files_in_a_tables_folder_are_served_and_never_stale(
    package, start_server, tmp_path
):
    folder, url = tmp_path / "first", "/tables/pig/1"
    for name in ("../answers.json", "build.py", "page.html", ".secret.js", "a b.css"):
        (folder / name).write_text("{}")
    (folder / "outside.json").symlink_to(tmp_path / "answers.json")
    (folder / "inside.js").symlink_to(folder / "build.py")
    server = start_server(catalog=Catalog([package.First()]))

    assert send(server, "GET", f"{url}/a%20b.css").headers.get_content_type() == "text/css"
    refused = ["", "build.py", "page.html", ".secret.js", "outside.json", "inside.js", "%00.js"]
    refused += ["../__init__.py", "../answers.json", "%2e%2e%2fanswers.json", "../second/table.js"]
    refused += [str(tmp_path / "answers.json"), "../2/table.js", "x" * 300 + ".js"]
    assert [name for name in refused if send(server, "GET", f"{url}/{name}").status != 404] == []

    first, stat = send(server, "GET", f"{url}/table.js"), (folder / "table.js").stat()
    cached = {"if_none_match": first.headers["etag"]}
    assert first.headers["cache-control"] == "no-cache"
    assert send(server, "GET", f"{url}/table.js", **cached).status == 304
    (folder / "table.js").write_text("// FIRST")  # an upgrade that keeps the size and the time
    os.utime(folder / "table.js", ns=(stat.st_atime_ns, stat.st_mtime_ns))
    assert send(server, "GET", f"{url}/table.js", **cached).body == b"// FIRST"


@pytest.mark.parametrize("declared", [".", "..", "first/../..", "/", "missing"])
def test_a_table_outside_its_package_or_missing_is_left_out(package, tmp_path, declared, caplog):
    (tmp_path / "table.js").touch()
    package.First.web_table = declared

    assert web_table_of(package.First()) is None
    assert "The game pig gets the plain table" in caplog.text


def test_a_theme_that_cannot_be_read_stops_the_start(tmp_path):
    for path, cause in [(tmp_path / "missing.css", "No such file"), (tmp_path, "Is a directory")]:
        with pytest.raises(StartupError, match=f"Cannot read --theme {path}: {cause}"):
            claim_ports(Settings(port=0, http_port=0, theme=path))
