"""Finds the code that `rapsheet dev` runs and watches: a project's folder, or an installed game."""

import os
import sys
import tomllib
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from rapsheet.domain.names import match_name
from rapsheet.domain.refusal import Invalid
from rapsheet.service.core.errors import StartupError
from rapsheet.support.plugins import ENTRY_POINT_GROUP, installed_games
from rapsheet.support.protos import compile_protos

PYPROJECT = "pyproject.toml"


class Project(NamedTuple):
    entry_points: list[str]  # each as `module:Class`
    packages: list[Path]  # the folders to watch

    def compile_stale_protos(self) -> None:
        """Only in a checkout: an installed package's files are not ours to write."""
        for package in self.packages:
            root = package.parent
            in_checkout = (root / PYPROJECT).is_file() or (root.parent / PYPROJECT).is_file()
            if in_checkout and (stale := list(filter(_is_stale, package.rglob("[!.]*.proto")))):
                saved = {proto: proto.stat().st_mtime_ns for proto in stale}
                compile_protos(root, *stale)
                for proto, time in saved.items():  # one saved again meanwhile must stay stale
                    os.utime(_compiled(proto), ns=(time, time))


def _compiled(proto: Path) -> Path:
    return proto.with_name(f"{proto.stem.replace('-', '_')}_pb2.py")


def _is_stale(proto: Path) -> bool:
    compiled = _compiled(proto)
    return not compiled.exists() or compiled.stat().st_mtime_ns < proto.stat().st_mtime_ns


def find_project(folder: Path, game_type: str, scratch: Path) -> Project:
    """The project in `folder`, unless `game_type` names a game that is only installed."""
    own = _install_for_this_run(folder, scratch)
    everything = list(entry_points(group=ENTRY_POINT_GROUP))
    name = match_name(game_type, [entry.name for entry in everything])
    if own and (not name or name in own):
        entries = [entry for entry in everything if entry.name in own]
    elif name:
        entries = [entry for entry in everything if entry.name == name]
    elif game_type:  # an entry point need not have its game's name
        try:
            rules = type(installed_games().newest(game_type).rules)
        except Invalid as refusal:
            raise StartupError(refusal.message) from None
        entries = [EntryPoint(game_type, f"{rules.__module__}:{rules.__qualname__}", "")]
    else:
        raise StartupError(
            f"No {PYPROJECT} here names a game. Run this in a folder that `rapsheet new` wrote, "
            f"or name an installed game: {', '.join(installed_games().names)}."
        )
    packages = {_package_of(entry) for entry in entries}
    return Project([entry.value for entry in entries], sorted(packages))


def _install_for_this_run(folder: Path, scratch: Path) -> list[str]:
    """Has this process and its children find the project as if it were installed.

    Its metadata goes into `scratch`, under the project's name, and so hides any installed copy.
    Returns the names of its games' entry points.
    """
    try:
        project = tomllib.loads((folder / PYPROJECT).read_text("utf-8-sig")).get("project", {})
    except FileNotFoundError:
        return []
    except (OSError, ValueError) as error:
        raise StartupError(f"Cannot read {PYPROJECT}: {error}") from None
    groups, name = project.get("entry-points", {}), project.get("name", "game")
    if not groups.get(ENTRY_POINT_GROUP) or name == "rapsheet":
        return []
    (info := scratch / f"{name.replace('-', '_').replace('.', '_')}-0.dist-info").mkdir()
    (info / "METADATA").write_text(f"Name: {name}\nVersion: 0\n")
    lines = []
    for group, entries in groups.items():
        lines += [f"[{group}]", *(f"{key} = {value}" for key, value in entries.items())]
    (info / "entry_points.txt").write_text("\n".join(lines), "utf-8")
    sys.path[:0] = map(str, (scratch, folder, folder / "src"))
    return list(groups[ENTRY_POINT_GROUP])


def _package_of(entry: EntryPoint) -> Path:
    """Imports nothing of the game, which may be broken just now."""
    module = entry.value.partition(":")[0].strip()
    top = module if module.startswith("rapsheet.") else module.partition(".")[0]
    if not (spec := find_spec(top)):
        raise StartupError(f"The entry point {entry.name} names {top}, which cannot be found.")
    folders = list(spec.submodule_search_locations or ())
    return Path(folders[0]) if folders else Path(spec.origin or "").parent
