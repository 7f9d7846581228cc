"""Saves a game as a page, and says what the page gives away."""

from pathlib import Path

import typer

from rapsheet.client.cli import report
from rapsheet.client.cli.page.contents import page_contents
from rapsheet.client.cli.page.document import OPENING, write_document
from rapsheet.client.cli.page.tables import embed
from rapsheet.client.cli.saving import kept_note, save
from rapsheet.client.cli.story import Story
from rapsheet.domain.audit.verify import Status, Verdict
from rapsheet.domain.rules import EVERYTHING, SPECTATOR, Sight
from rapsheet.support.terminal import fail, printable
from rapsheet.support.web_tables import web_table_of


def save_page(
    page: Path,
    source: Path,
    story: Story,
    verdict: Verdict,
    sight: Sight | None,
    *,
    at: int | None,
    trusted: bool,
) -> None:
    """A page is for passing on. So without a `sight` it has secrets only if the game is over."""
    if page.is_dir():
        fail(f"{page} is a folder; give --html a file's name, such as game.html.")
    if page.is_file() and source.is_file() and page.samefile(source):
        fail(f"{page} is the export itself; give --html another name, such as game.html.")
    table = story.steps[-1][1] if story.steps else None
    over = bool(table and table.config.created.seed)  # only a finished game's export has the seed
    sight = sight or (EVERYTHING if over else SPECTATOR)
    web_table = web_table_of(table.rules) if table else None
    parts = page_contents(story, verdict, sight, at=at, trusted=trusted)
    files = embed(web_table) if web_table else {}
    document = write_document(parts, files, printable(report.summary(verdict)))

    has_secrets = not over and sight.seat is not None
    notes = []
    if page == Path("-"):
        typer.echo(document.encode(), nl=False)
    else:
        try:
            private = verdict.private or has_secrets
            kept = save(document, page, private=private, supersedes=_is_a_page(page))
        except OSError as error:
            fail(f"Cannot write {page}: {error.strerror or error}.")
        notes.append(f"Wrote {page}. {kept_note(kept)}".strip())
    if has_secrets:
        notes.append(f"The page shows seat {sight.seat}'s secrets: keep it from the rivals.")
    elif verdict.status is Status.UNFINISHED:
        notes.append("The game is running, so the page shows only what everyone saw.")
    if verdict.private:
        notes.append("The game is private, but anyone who gets the page can see it.")
    for note in notes:
        typer.echo(printable(note), err=True)


def _is_a_page(path: Path) -> bool:
    """Whether this command wrote the file. Any other is kept, as it may be someone's only copy."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(OPENING)) == OPENING.encode()
