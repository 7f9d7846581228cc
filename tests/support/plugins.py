"""Makes games count as installed, in a process that is given the variables that these return."""

import os

from tests.support.processes import ROOT

EXAMPLES = ROOT / "examples"


def with_games(folder, *paths, **entry_points):
    """`paths` are the folders that hold the games' modules, besides `folder` and the examples."""
    (info := folder / "games-1.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Name: games\nVersion: 1\n")
    entries = (f"{name} = {value}" for name, value in entry_points.items())
    (info / "entry_points.txt").write_text("\n".join(["[rapsheet.games]", *entries]))
    folders = folder, *paths, EXAMPLES / "pig", EXAMPLES / "gavel"
    return {"PYTHONPATH": os.pathsep.join(map(str, folders))}


def with_projections(folder, **entry_points):
    """Adds read models to what `with_games` has installed in the folder."""
    (info := folder / "projections-1.dist-info").mkdir(exist_ok=True)
    (info / "METADATA").write_text("Name: projections\nVersion: 1\n")
    entries = (f"{name} = {value}" for name, value in entry_points.items())
    (info / "entry_points.txt").write_text("\n".join(["[rapsheet.projections]", *entries]))


def with_pig(folder):
    return with_games(folder, pig="rapsheet_pig:Pig")


def with_gavel(folder):
    return with_games(folder, gavel="rapsheet_gavel:Gavel")


def with_plain(folder, name):
    """One of the examples, without its web table."""
    source = (
        f"from rapsheet_{name} import {name.title()}\nclass Plain({name.title()}): web_table = ''"
    )
    (folder / "plain_game.py").write_text(source)
    return with_games(folder, **{name: "plain_game:Plain"})
