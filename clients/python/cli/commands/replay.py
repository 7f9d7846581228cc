"""`rapsheet replay`: prints an exported game or its board at one version, or saves it as a page."""

from pathlib import Path
from typing import Annotated

import typer

from rapsheet.client.audit import verify_file
from rapsheet.client.cli import report
from rapsheet.client.cli.archive import ArchiveOption, fetch_games
from rapsheet.client.cli.options import LanguageOption, PublicKeysOption, read_public_keys
from rapsheet.client.cli.page.saving import save_page
from rapsheet.client.cli.story import CannotShow, Story, showing
from rapsheet.client.locales import text
from rapsheet.domain.audit.verify import Status, exit_code
from rapsheet.domain.rules import Sight
from rapsheet.support.terminal import fail, printable, worded


def register(app: typer.Typer) -> None:
    app.command()(replay)


def replay(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="An export, or - for standard input.")],
    at: Annotated[
        int | None, typer.Option(min=1, metavar="VERSION", help="Show the board after this event.")
    ] = None,
    seat: Annotated[int | None, typer.Option(min=0, help="Show only what this seat saw.")] = None,
    spectator: Annotated[
        bool, typer.Option("--spectator", help="Show only what everyone saw.")
    ] = False,
    html: Annotated[
        Path | None,
        typer.Option(
            metavar="PAGE", help="Write one file that shows the game in a browser, with no server."
        ),
    ] = None,
    public_key: PublicKeysOption = None,
    archive: ArchiveOption = None,
    language: LanguageOption = "",
) -> None:
    """Print an exported game turn by turn, with every secret that the file holds.

    The file is verified on the way; the output stops before an event that does not hold.
    A page of a running game has no secrets, unless you give --seat.
    """
    if spectator and seat is not None:
        fail("Give --seat or --spectator, not both.")
    keys = read_public_keys(public_key)
    path, story = file, Story(None if html else at)
    if archive:
        path, *others = urls = fetch_games(context, archive, [file])
        if others:
            typer.echo(f"The game has {len(urls)} objects; showing {urls[path]}", err=True)
    verdict = verify_file(path, public_keys=keys, observe=story.observe)
    holds = verdict.status in (Status.HOLDS, Status.UNFINISHED)
    if holds and verdict.version < (at or 1):
        fail(f"{file}: it has versions 1 to {verdict.version}.")
    sight = Sight(seat) if spectator or seat is not None else None
    try:
        if html:
            if story.steps or verdict.failure:
                save_page(html, path, story, verdict, sight, at=at, trusted=bool(keys))
        elif verdict.version >= (at or 1):
            with showing():
                lines = list(story.lines(sight or story.widest_sight()))
            typer.echo("\n".join(printable(worded(line)) for line in lines))
    except CannotShow as error:
        if not verdict.failure:
            fail(f"{file}: {error}.")
    if not holds:
        fail(f"{file}: {report.summary(verdict)}", exit_code([verdict.status]))
    if verdict.rules_checked_to < min(at or verdict.version, verdict.version):
        unchecked = text(
            "The rules were not checked after event {version}, as the game still has secrets.",
            version=verdict.rules_checked_to,
        )
        typer.echo(worded(unchecked), err=True)
