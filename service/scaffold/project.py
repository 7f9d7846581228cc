"""Copies the template, which is a working project named "My Game", under another name."""

import re
import shutil
import unicodedata
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from rapsheet.domain.refusal import quote
from rapsheet.support.plugins import built_in_names
from rapsheet.support.protos import compile_protos

TEMPLATE = Path(__file__).parent / "template"
CACHE = re.compile(r"__pycache__|_cache/")  # as pip and linters leave there
LONGEST_NAME = 40
# What would need escaping in one of the template's languages is left out.
NOT_IN_A_NAME = re.compile(r"[^\w '\u2019&!?,.:+-]")


class BadProject(ValueError):
    """Nothing was written. The message says why."""


class Names(NamedTuple):
    title: str
    game_type: str
    package: str  # its prefix keeps it apart from keywords and from other modules


PLACEHOLDERS = Names("My Game", "my-game", "rapsheet_my_game")


def names_for(typed: str) -> Names:
    """`my-game` and `My Game` both give the `PLACEHOLDERS`."""
    typed = unicodedata.normalize("NFC", typed)
    if unfit := NOT_IN_A_NAME.search(typed):
        raise BadProject(f"A game's name cannot hold {quote(unfit[0])}.")
    plain = unicodedata.normalize("NFKD", typed.casefold()).encode("ascii", "ignore").decode()
    if not (words := re.findall(r"[a-z\d]+", plain.replace("'", ""))):
        raise BadProject("A game's name needs Latin letters or digits. Its title can change later.")
    game_type = plain if re.fullmatch(r"[a-z\d]+([_-][a-z\d]+)*", plain) else "-".join(words)
    if len(game_type) > LONGEST_NAME:
        raise BadProject(f"A game's name may have {LONGEST_NAME} characters.")
    if game_type in {*built_in_names(), "client"}:  # its package would replace rapsheet-client
        raise BadProject(f"rapsheet itself uses the name {quote(game_type)}. Choose another.")
    title = " ".join(map(str.capitalize, words)) if typed == game_type else typed
    return Names(title, game_type, "_".join(["rapsheet", *words]))


def write_project(folder: Path) -> Names:
    """The folder must be new or empty. Its own name is the game's."""
    names = names_for(folder.resolve().name)
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise BadProject(f"{folder} already exists. Choose another name, or an empty folder.")
    wanted = dict(zip(PLACEHOLDERS, names, strict=True))

    def renamed(text: str) -> str:
        return re.sub("|".join(PLACEHOLDERS), lambda found: wanted[found[0]], text)

    with TemporaryDirectory() as scratch:
        draft = Path(scratch)
        for source in filter(Path.is_file, TEMPLATE.rglob("*")):
            if not CACHE.search(name := str(source.relative_to(TEMPLATE))):
                target = draft / renamed(name)
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_text(renamed(source.read_text("utf-8")), "utf-8")
        compile_protos(draft, *draft.rglob("*.proto"))
        folder.mkdir(parents=True, exist_ok=True)
        for each in draft.iterdir():
            shutil.move(each, folder)
    return names
