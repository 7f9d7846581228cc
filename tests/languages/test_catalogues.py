"""The check that CI makes of the catalogues, and what a plug-in's author does with them."""

import shutil
import subprocess
import sys

import pytest

from rapsheet.support.catalogues import check_catalogues, update_catalogues
from tests.languages.english import PACKAGE
from tests.support.commands import rapsheet
from tests.support.plugins import EXAMPLES

PIG = EXAMPLES / "pig" / "rapsheet_pig"
ROLL = "Seat {seat} würfelt eine {roll}."


@pytest.fixture
def pig(tmp_path):
    return shutil.copytree(PIG, tmp_path / "rapsheet_pig")


def replace(file, old, new):
    source = file.read_text("utf-8")
    assert old in source
    file.write_text(source.replace(old, new), "utf-8")


def said(package, expression, language):
    """What a fresh process makes of a text of that copy of the example."""
    program = (
        "from rapsheet_pig import *; from rapsheet.domain.language import *; "
        f"print(ascii(translate({expression}, choose_language({language!r}))))"
    )
    return subprocess.check_output([sys.executable, "-c", program], cwd=package.parent, text=True)


@pytest.mark.parametrize("package", [PACKAGE, PIG], ids=["rapsheet", "pig"])
def test_every_sentence_is_translated_into_every_language(package):
    assert check_catalogues(package) == []


@pytest.mark.parametrize(
    ("file", "old", "new", "problem"),
    [
        ("__init__.py", '"Roll the die"', '"Roll"', "not translated: 'Roll'"),
        ("__init__.py", '"Roll the die"', '"Roll"', "stale: 'Roll the die'"),
        ("__init__.py", '"Roll the die"', 'f"Roll {state}"', "an f-string cannot be translated"),
        ("locales/de.po", ROLL, "", "not translated"),
        ("locales/de.po", 'msgid "nothing"', '#, fuzzy\nmsgid "nothing"', "not translated"),
        ("locales/de.po", ROLL, "Seat {seat} würfelt.", "the placeholders differ"),
        ("locales/de.po", ROLL, f"{ROLL}|short={{wurf}}", "the placeholders differ"),
        ("locales/de.po", ROLL, "Platz {seat} würfelt eine {roll}.", 'must stay "Seat N"'),
        ("locales/de.po", ROLL, "Seat {seat} würfelt {roll:acc}.", "no entry has the form 'acc'"),
        ("locales/de.po", "(n != 1)", "(n !=", "end of plural form"),
        ("locales/de.po", 'msgid "nothing"', "nothing", "Syntax error"),
    ],
)
def test_the_check_names_what_is_wrong(pig, file, old, new, problem):
    replace(pig / file, old, new)

    done = rapsheet("catalogues", "check", pig)

    assert done.exit_code == 1
    assert problem in done.stderr


def test_a_language_that_one_catalogue_has_is_missed_in_the_others(pig):
    shutil.copytree(PIG, pig / "inner")
    update_catalogues(pig / "inner", "fr")

    assert f"{pig / 'locales' / 'fr.po'}: the file is missing" in check_catalogues(pig)


def test_an_update_keeps_translations_and_drops_what_is_stale(pig):
    replace(pig / "__init__.py", '"Roll the die"', '"Roll"')

    assert rapsheet("catalogues", "update", pig).exit_code == 0

    assert check_catalogues(pig) == [f"{pig / 'locales' / 'de.po'}: not translated: 'Roll'"]


def test_a_language_is_added_with_a_catalogue_alone_and_its_gaps_are_english(pig):
    assert rapsheet("catalogues", "update", pig, "--add", "pt_BR").exit_code == 0
    entry = 'msgid "Seat {seat} banks {points}."\nmsgstr "'
    replace(pig / "locales" / "pt_BR.po", entry, entry + "Seat {seat} guarda {points}.")

    banked = said(pig, "Pig().describe(pb.TurnEnded(seat=1))", "PT-br")

    assert banked == "'Seat 1 guarda nothing.'\n"


def test_a_broken_catalogue_gives_english(pig):
    replace(pig / "locales" / "de.po", 'msgid "nothing"', "nothing")

    assert said(pig, "Pig.title", "de") == "'Pig in a Poke'\n"
