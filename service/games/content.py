"""The content (boards, tile mixes) that hosts can choose: built-in, then the operator's."""

from collections.abc import Mapping
from pathlib import Path

from rapsheet.domain.catalog import Catalog, Content
from rapsheet.domain.content import BadContent
from rapsheet.domain.names import match_name
from rapsheet.domain.refusal import Invalid, quote
from rapsheet.service.core.errors import StartupError
from rapsheet.service.core.telemetry import log
from rapsheet.service.locales import text
from rapsheet.support.content_files import BrokenGame, read_content_file


class ContentLibrary:
    def __init__(self, catalog: Catalog, folder: Path | None) -> None:
        self._contents = {
            name: dict(catalog.newest(name).builtin_content) for name in catalog.names
        }
        if folder is None:
            return
        if not folder.is_dir():
            raise StartupError(f"--content-dir: {folder} is not a folder.")
        for path in sorted(folder.glob("[!.]*.[jJ][sS][oO][nN]")):
            try:
                game_type, content = read_content_file(catalog, path)
            except BrokenGame as broken:
                log.warning("A content file is left out.", file=str(path), cause=str(broken))
                continue
            except BadContent as bad:
                lines = [f"{path}: {where}: {what}" for where, what in bad.problems]
                raise StartupError("\n".join(lines)) from None
            installed, name = self._contents[game_type.rules.name], content.pinned.name
            if name in installed:
                raise StartupError(f"{path}: another file already has the name {quote(name)}.")
            installed[name] = content

    def of(self, game_type: str) -> Mapping[str, Content]:
        return self._contents[game_type]

    def names(self, game_type: str) -> list[str]:
        return list(self._contents[game_type])

    def get(self, game_type: str, name: str) -> Content:
        """The content of that name, or the default for an empty one."""
        names = self.names(game_type)
        found = match_name(name, names) if name else names[0]
        if found is None:
            message = text(
                "No content {name}; choose from {choices}.",
                name=quote(name),
                choices=", ".join(names),
            )
            raise Invalid("UNKNOWN_CONTENT", message)
        return self._contents[game_type][found]
