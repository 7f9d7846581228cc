"""`rapsheet new`. tests/browser/test_new_game.py installs its project, and plays it."""

import sys

import pytest

from rapsheet.service.scaffold.project import PLACEHOLDERS, names_for
from tests.frontends.node import run
from tests.support.commands import output_of, rapsheet


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("my-game", PLACEHOLDERS),
        ("My Game", PLACEHOLDERS),
        ("my_game", ("My Game", "my_game", "rapsheet_my_game")),
        ("class", ("Class", "class", "rapsheet_class")),
        ("7 Wonders: Duel!", ("7 Wonders: Duel!", "7-wonders-duel", "rapsheet_7_wonders_duel")),
        ("Liar's Dice", ("Liar's Dice", "liars-dice", "rapsheet_liars_dice")),
        ("Wu\u0308rfelspaß", ("Würfelspaß", "wurfelspass", "rapsheet_wurfelspass")),
    ],
)
def test_a_name_as_it_is_typed(typed, names):
    assert names_for(typed) == names


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Chase", "rapsheet itself uses"),
        ("client", "rapsheet itself uses"),
        (" ", "Give the game a name"),
        ("将棋", "Latin letters"),
        ('say "go"', "cannot hold"),
        ("a" * 41, "40 characters"),
        ("taken", "already exists"),
        ("taken/notes", "already exists"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(tmp_path, typed, cause):
    notes = tmp_path / "taken" / "notes"
    notes.parent.mkdir()
    notes.write_text("mine")

    done = rapsheet("new", typed, cwd=tmp_path)

    assert done.exit_code == 2 and cause in done.stderr
    assert sorted(tmp_path.rglob("*")) == [notes.parent, notes]
    assert notes.read_text() == "mine"


@pytest.mark.slow
def test_the_project_passes_its_tests_and_our_linters(tmp_path):
    project = tmp_path / "7 Liar's Würfel"
    project.mkdir()

    assert "7-liars-wurfel" in output_of("new", ".", cwd=project)

    package = "rapsheet_7_liars_wurfel"
    assert "5 passed" in run(sys.executable, "-m", "pytest", cwd=project)
    run(sys.executable, "-m", "mypy", "--strict", "--allow-any-generics", package, cwd=project)
    output_of("catalogues", "check", package, cwd=project)
