"""Checks gettext catalogues against the code beside them, and brings them up to date.

A folder named `locales` holds the catalogues for the package around it. Their messages are the
literals in calls of `text`, `plural` and `mark`, and each "title" and "story" in a JSON file.
"""

import ast
import gettext
import json
import re
from collections.abc import Iterator
from pathlib import Path

import polib

from rapsheet.domain.language import PLACEHOLDER, split_forms

FOLDER = "locales"
LITERALS = {"text": 1, "mark": 1, "plural": 2}  # how many arguments of each call are messages
JSON_KEYS = "title", "story"
SEAT = re.compile(r"\b[Ss]eat (\{\w+\}|\d+)")
TWO_PLURAL_FORMS = "nplurals=2; plural=(n != 1);"

Messages = dict[str, str]  # each English template, and its plural or ""


class UntranslatableCode(ValueError):
    """A call of `text`, `plural` or `mark` whose message cannot be extracted."""


def find_folders(package: Path) -> list[Path]:
    """The `locales` folders in a package. Links are followed, as an editable install has them."""
    inner = [each for each in sorted(package.iterdir()) if (each / "__init__.py").exists()]
    return [x for each in inner for x in ([each] if each.name == FOLDER else find_folders(each))]


def check_catalogues(package: Path) -> list[str]:
    """What is missing, stale or mismatched in a package's catalogues; nothing if all is well."""
    folders = find_folders(package)
    names = sorted({file.name for folder in folders for file in folder.glob("*.po")})
    problems = []
    for folder in folders:
        messages = extract(folder.parent)
        for file in [folder / name for name in names]:
            found = _check_file(file, messages) if file.exists() else ["the file is missing"]
            problems += [f"{file}: {problem}" for problem in found]
    return problems


def update_catalogues(package: Path, new_language: str = "") -> None:
    """Adds an empty entry for each new message, and drops stale ones. Translations stay."""
    for folder in find_folders(package):
        messages = extract(folder.parent)
        added = [folder / f"{new_language}.po"] if new_language else []
        for file in {*folder.glob("*.po"), *added}:
            catalogue = _read(file) if file.exists() else _new_catalogue(file.stem)
            known = {(entry.msgid, entry.msgid_plural): entry for entry in catalogue}
            forms = _plural_forms(catalogue)
            catalogue[:] = [
                known.get(each) or _new_entry(*each, forms) for each in messages.items()
            ]
            catalogue.save(str(file))


def extract(package: Path) -> Messages:
    """The messages of a package, less those of inner packages that have their own catalogues."""
    messages: Messages = {}
    for path in sorted(package.iterdir()):
        if path.suffix == ".py":
            messages |= _in_code(path)
        elif path.suffix == ".json":
            messages |= dict.fromkeys(_in_json(json.loads(path.read_text("utf-8"))), "")
        elif (path / "__init__.py").exists() and not (path / FOLDER).is_dir():
            messages |= extract(path)
    return messages


def _in_code(file: Path) -> Messages:
    nodes = ast.walk(ast.parse(file.read_text("utf-8"), str(file)))
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    messages = {}
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        arguments = call.args[: LITERALS.get(getattr(call.func, "id", ""), 0)]
        if any(isinstance(each, ast.JoinedStr) for each in arguments):
            raise UntranslatableCode(f"{file}:{call.lineno}: an f-string cannot be translated")
        if literals := [str(each.value) for each in arguments if isinstance(each, ast.Constant)]:
            messages[literals[0]] = "".join(literals[1:])
    return messages


def _in_json(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        yield from (value[key] for key in JSON_KEYS if value.get(key))
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from _in_json(each)


def _check_file(file: Path, messages: Messages) -> Iterator[str]:
    try:
        catalogue = _read(file)
        plural_forms = _plural_forms(catalogue)
    except (OSError, ValueError) as error:
        if isinstance(error, OSError) and error.errno:  # polib's syntax errors have no number
            raise
        yield str(error)
        return
    entries = {(each.msgid, each.msgid_plural): each for each in catalogue if not each.obsolete}
    defined = {
        form for each in catalogue for x in _translations(each) for form in split_forms(x)[1]
    }
    yield from (f"stale: {one!r}" for one, many in entries if messages.get(one) != many)
    for one, many in messages.items():
        entry = entries.get((one, many))
        if entry is None or not entry.translated():
            yield f"not translated: {one!r}"
        elif many and len(entry.msgstr_plural) != plural_forms:
            yield f"needs {plural_forms} plural forms: {one!r}"
        else:
            faults = {x for each in _translations(entry) for x in _faults(entry, each, defined)}
            yield from (f"{fault}: {one!r}" for fault in sorted(faults))


def _faults(entry: polib.POEntry, translation: str, defined_forms: set[str]) -> Iterator[str]:
    """A plural's translation may do without `{count}`, as "a policeman" does."""
    english = entry.msgid_plural or entry.msgid
    optional = {"count"} if entry.msgid_plural else set()
    needed = {name for name, _ in PLACEHOLDER.findall(english)} | optional
    plain, forms = split_forms(translation)
    for each in (plain, *forms.values()):
        used = PLACEHOLDER.findall(each)
        if {name for name, _ in used} | optional != needed:
            yield "the placeholders differ"
        if set(SEAT.findall(each)) != set(SEAT.findall(english)):
            yield 'a seat must stay "Seat N", for clients to put a name to'
        for form in {form for _, form in used if form} - defined_forms:
            yield f"no entry has the form {form!r}"


def _translations(entry: polib.POEntry) -> list[str]:
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def _plural_forms(catalogue: polib.POFile) -> int:
    header = catalogue.metadata.get("Plural-Forms", "")
    if not (found := re.fullmatch(r"\s*nplurals=(\d+);\s*plural=([^;]+);?\s*", header)):
        raise ValueError(f"the header needs Plural-Forms, such as: {TWO_PLURAL_FORMS}")
    gettext.c2py(found[2])  # raises ValueError for a bad formula
    return int(found[1])


def _read(file: Path) -> polib.POFile:
    catalogue = polib.pofile(file.read_text("utf-8-sig"), encoding="utf-8", wrapwidth=100)
    if "charset=utf-8" not in catalogue.metadata.get("Content-Type", "").lower():
        raise ValueError("the header needs Content-Type: text/plain; charset=UTF-8")
    return catalogue


def _new_catalogue(language: str) -> polib.POFile:
    catalogue = polib.POFile(wrapwidth=100)
    catalogue.metadata = {
        "Language": language,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": TWO_PLURAL_FORMS,
    }
    return catalogue


def _new_entry(one: str, many: str, plural_forms: int) -> polib.POEntry:
    empty = dict.fromkeys(range(plural_forms), "") if many else {}
    return polib.POEntry(msgid=one, msgid_plural=many, msgstr_plural=empty)
