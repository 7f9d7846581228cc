"""Finds the web table in a game's package, and says which of its files a browser may have."""

import inspect
import logging
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from rapsheet.domain.rules import Rules

TABLE, BOX = "table.js", "box.js"
# Only these are served. The types are fixed here, since a system's list may lack or misname one.
MEDIA_TYPES = {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".avif": "image/avif",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
    ".ttf": "font/ttf",
    ".otf": "font/otf",
    ".mp3": "audio/mpeg",
    ".ogg": "audio/ogg",
    ".wav": "audio/wav",
}

log = logging.getLogger(__name__)


class WebTable(NamedTuple):
    folder: Path
    path: str  # where the folder is on the HTTP port

    def url_of(self, name: str) -> str:
        """Empty if there is no such file."""
        return quote(f"{self.path}/{name}") if (self.folder / name).is_file() else ""


def is_hidden(file: Path, folder: Path) -> bool:
    """Whether a file lies outside the folder, or has a dot before a name. Both are resolved."""
    if not file.is_relative_to(folder):
        return True
    return any(part.startswith(".") for part in file.relative_to(folder).parts)


def web_table_of(rules: Rules[Any]) -> WebTable | None:
    """None if the game has no table. One that is declared wrongly is named once, and left out."""
    return _find(type(rules))


@cache
def _find(rules: type[Rules[Any]]) -> WebTable | None:
    if not rules.web_table:
        return None
    # The class that declares it may be a base class, in another package.
    owner = next(each for each in rules.__mro__ if "web_table" in vars(each))
    package = Path(inspect.getfile(owner)).resolve().parent
    folder = (package / str(rules.web_table)).resolve()
    if package not in folder.parents:
        problem = f"`web_table` must name a folder inside {package}"
    elif not (folder / TABLE).is_file():
        problem = f"{folder / TABLE} is missing"
    else:
        return WebTable(folder, f"/tables/{rules.name}/{rules.version}")
    log.warning(f"The game {rules.name} gets the plain table: {problem}.")
    return None
