"""Finds English in what should be German."""

import re
from pathlib import Path

import polib

import rapsheet
from rapsheet.support.catalogues import find_folders

PACKAGE = Path(rapsheet.__file__).parent
# Placeholders, forms, commands, ids such as `(first-night)` and the marks on Duel's track.
CODE = re.compile(
    r"\{.*?\}|\|\w+=|--[a-z-]+|rapsheet \w+|\(\w+(?:-\w+)*\)$|\w*\d\w*|\bAS\b", re.MULTILINE
)


def words(*lines):
    return {word for line in lines for word in re.findall(r"\w{2,}", CODE.sub(" ", line).lower())}


ENTRIES = [entry for folder in find_folders(PACKAGE) for entry in polib.pofile(folder / "de.po")]
ENGLISH = words(*(text for each in ENTRIES for text in (each.msgid, each.msgid_plural)))
GERMAN = words(*(text for each in ENTRIES for text in (each.msgstr, *each.msgstr_plural.values())))


def english_in(*lines):
    """The words that only the English sentences have, and any placeholder left unfilled."""
    unfilled = {each for line in lines for each in re.findall(r"\{\w+.*?\}|\|\w+=", line)}
    return words(*lines) & ENGLISH - GERMAN | unfilled
