"""`rapsheet content`: prints and checks content files (boards and mixes)."""

import textwrap
from pathlib import Path
from typing import Annotated

import typer

from rapsheet.client.cli.arguments import find_game_type, load_content
from rapsheet.support.terminal import FINDING, printable


def register(app: typer.Typer) -> None:
    group = typer.Typer(no_args_is_help=True, help="Write and check boards and mixes of your own.")
    group.command()(check)
    group.command()(show)
    app.add_typer(group, name="content")


def check(file: Annotated[Path, typer.Argument(help="A content file.", readable=False)]) -> None:
    """Name each problem in a content file, and where it is. Exits 1 if there is any."""
    game_type, content = load_content(file, FINDING)
    verdict = f"{file}: {content.pinned.name} is playable content for {game_type.rules.title}."
    typer.echo(printable(verdict))


def show(
    game_type: Annotated[str, typer.Argument(help="The game, such as chase or duel.")],
) -> None:
    """Print a game's built-in content, as a file to start from."""
    rules = find_game_type(game_type).rules
    text = textwrap.indent(next(iter(rules.builtin_content.values())), "  ").strip()
    typer.echo(f'{{\n  "game_type": "{rules.name}",\n  "name": "printed",\n  "content": {text}\n}}')
