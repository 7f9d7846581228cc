"""Turns the files of a game's web table into `data:` addresses, so that one page can hold them.

Each file keeps the path that a server would give it, under `ROOT`. The page's import map leads from
there to the data. A `data:` address has no folder, so each relative address must be made whole.
"""

import json
import re
from base64 import b64encode
from pathlib import Path
from urllib.parse import quote, unquote

from rapsheet.support.web_tables import BOX, MEDIA_TYPES, WebTable, is_hidden

ROOT = "rapsheet:/"
# What comes before the `./` or `../` of an import, be it static or dynamic.
RELATIVE_IMPORT = re.compile(rb"""\b(?:from|import)\s*(?:\(\s*)?["'`](?=\.\.?/)""")
# The address in `url(…)`, or in `@import "…"`.
STYLE_ADDRESS = re.compile(
    rb"""(?:url\(|@import(?=\s*["']))\s*(?:"(?P<a>[^"]*)"|'(?P<b>[^']*)'|(?P<c>[^\s"')]+))""",
    re.IGNORECASE,
)


def data_url(media_type: str, data: bytes) -> str:
    charset = ";charset=utf-8" if media_type.startswith("text/") else ""
    return f"data:{media_type}{charset};base64,{b64encode(data).decode()}"


def embed(table: WebTable) -> dict[str, str]:
    """The files that a server would serve, by their addresses. Only a lobby needs `box.js`."""
    files = [each for each in sorted(table.folder.rglob("*")) if _is_served(table, each)]
    if not any(BOX.encode() in each.read_bytes() for each in files if each.suffix.endswith("js")):
        files = [each for each in files if each != table.folder / BOX]
    return {_address_of(table, each): _data_of(table, each) for each in files}


def _is_served(table: WebTable, file: Path) -> bool:
    real = file.resolve()
    known = file.suffix.lower() in MEDIA_TYPES and real.suffix.lower() in MEDIA_TYPES
    return known and not is_hidden(real, table.folder) and real.is_file()


def _address_of(table: WebTable, file: Path) -> str:
    """Escaped as a browser escapes a path, since the import map is searched by that form."""
    name = file.relative_to(table.folder).as_posix()
    return f"{ROOT}{quote(table.path[1:])}/{quote(name, safe='/!$&()*+,;=:@[]')}"


def _data_of(table: WebTable, file: Path, importers: tuple[Path, ...] = ()) -> str:
    data, media_type = file.read_bytes(), MEDIA_TYPES[file.suffix.lower()]
    if media_type == "text/javascript":
        data = _module(data, _address_of(table, file))
    elif media_type == "text/css":
        data = _styles(data, table, (*importers, file.resolve()))
    return data_url(media_type, data)


def _module(source: bytes, address: str) -> bytes:
    """The module, which takes `address` for its own: in imports, `import.meta` and stack traces."""
    folder = address[: address.rindex("/") + 1].encode()
    opening = (
        f"import.meta.url = {json.dumps(address)};"
        "import.meta.resolve = (name) => new URL(name, import.meta.url).href;"
    )
    source = RELATIVE_IMPORT.sub(lambda found: found[0] + folder, source)
    return b"%s%s\n//# sourceURL=%s" % (opening.encode(), source, address.encode())


def _styles(source: bytes, table: WebTable, chain: tuple[Path, ...]) -> bytes:
    """The last stylesheet of a `chain` of imports, with the files that it names inside it."""

    def inline(found: re.Match[bytes]) -> bytes:
        group = found.lastgroup or 0
        path, mark, fragment = found[group].decode(errors="replace").partition("#")
        if not path or ":" in path or path.startswith("/"):
            return found[0]
        file = (chain[-1].parent / unquote(path.partition("?")[0])).resolve()
        if file in chain or not _is_served(table, file):
            return found[0]
        address = _data_of(table, file, chain) + mark + fragment
        before, after = source[found.start() : found.start(group)], found.end(group)
        return before + address.encode() + source[after : found.end()]

    return STYLE_ADDRESS.sub(inline, source)
