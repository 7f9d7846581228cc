"""`rapsheet catalogues`: checks and updates the translations of a package."""

import re
from pathlib import Path
from typing import Annotated

import typer

from rapsheet.domain.refusal import quote
from rapsheet.support.catalogues import (
    UntranslatableCode,
    check_catalogues,
    find_folders,
    update_catalogues,
)
from rapsheet.support.terminal import FINDING, fail

Package = Annotated[
    Path, typer.Argument(help="A Python package's folder.", exists=True, file_okay=False)
]


def register(app: typer.Typer) -> None:
    group = typer.Typer(no_args_is_help=True, help="Check and update translations.")
    group.command()(check)
    group.command()(update)
    app.add_typer(group, name="catalogues")


def check(package: Package) -> None:
    """Name each sentence that is missing, stale or mismatched. Exits 1 if there is any."""
    _require_catalogues(package)
    try:
        problems = check_catalogues(package)
    except UntranslatableCode as error:
        problems = [str(error)]
    except (SyntaxError, ValueError) as error:
        fail(str(error))
    if problems:
        fail("\n".join(problems), FINDING)
    typer.echo("Every sentence is translated.")


def update(
    package: Package,
    add: Annotated[str, typer.Option(metavar="LANGUAGE", help="Such as fr or pt_BR.")] = "",
) -> None:
    """Add an empty entry for each new sentence, and drop the stale ones."""
    _require_catalogues(package)
    if add and not re.fullmatch(r"[a-z]{2,3}([_-][A-Za-z0-9]{2,8})?", add):
        fail(f"--add takes a language such as fr or pt_BR, not {quote(add)}.")
    try:
        update_catalogues(package, add)
    except (SyntaxError, ValueError) as error:
        fail(str(error))


def _require_catalogues(package: Path) -> None:
    if not find_folders(package):
        fail(f"{package} has no folder `locales` with an __init__.py.")
