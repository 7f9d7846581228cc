"""`rapsheet new`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from rapsheet.service.scaffold.project import BadProject, write_project
from rapsheet.support.terminal import USAGE_ERROR, fail, printable

NEXT_STEPS = """\
  rapsheet dev                     # play it, and see each change that you save
  pip install pytest && pytest     # test it
  pip install . && rapsheet serve  # host it"""


def register(app: typer.Typer) -> None:
    app.command()(new)


def new(
    name: Annotated[
        str, typer.Argument(help="The new folder, such as my-game. It names the game.")
    ],
) -> None:
    """Start a game of your own: write a small whole one, with a bot, a web table and tests."""
    if not name.strip():
        fail("Give the game a name, such as my-game.", USAGE_ERROR)
    folder = Path(name.strip())
    try:
        names = write_project(folder)
    except BadProject as problem:
        fail(str(problem), USAGE_ERROR)
    typer.echo(f"Wrote {names.title}, whose game type is {names.game_type}. Next:\n")
    typer.echo(f"  cd {printable(shlex.quote(str(folder)))}\n{NEXT_STEPS}")
