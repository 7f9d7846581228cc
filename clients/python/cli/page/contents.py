"""What a page holds of a game: the answers that a server would give to the web replay.

clients/web/src/saved/contents.ts reads these parts, in this order:

1. the facts, as JSON;
2. the export, or nothing;
3. for each language, the `DescribeGameTypeResponse`, and the analysis or nothing;
4. for each event and then each language, a `WatchGameResponse` with it and the game after it.

Neighbours are much alike in that order, which makes gzip's work easy.
"""

import json
from collections.abc import Iterator
from dataclasses import replace

import typer

from rapsheet.client.cli import report
from rapsheet.client.cli.story import CannotShow, Story, showing
from rapsheet.domain.analysis.analyse import Report, analyse
from rapsheet.domain.audit import export
from rapsheet.domain.audit.cheating import Cheating
from rapsheet.domain.audit.verify import Status, Verdict
from rapsheet.domain.language import known_languages
from rapsheet.domain.refusal import Refusal
from rapsheet.domain.rules import Sight
from rapsheet.domain.table.show.games import show_event, show_game
from rapsheet.support.game_types import describe_type
from rapsheet.support.plugins import installed_games
from rapsheet.support.terminal import printable
from rapsheet.v1.game_service_pb2 import WatchGameResponse


def page_contents(
    story: Story, verdict: Verdict, sight: Sight, *, at: int | None, trusted: bool
) -> list[bytes]:
    """An export that does not hold is shown as far as it can be. Else this raises `CannotShow`."""
    if verdict.failure and not sight.everything:  # what was expected or found may be a secret
        failure = Cheating(
            verdict.failure.version, verdict.failure.what, "(left out)", "(left out)"
        )
        verdict = replace(verdict, failure=failure)
    # The export and the analysis both tell of every secret.
    whole = sight.everything and verdict.status is Status.HOLDS
    facts = report.as_json(verdict, trusted) | {
        "report": [report.summary(verdict), *report.details(verdict, trusted)],
        "languages": known_languages(),
        "everything": sight.everything,
        "seat": sight.seat,
        "at": at,
    }
    parts = [json.dumps(facts).encode(), _export(story, verdict) if whole else b""]
    try:
        with showing():
            return [*parts, *_game(story, sight, whole)] if story.steps else parts
    except CannotShow:
        if verdict.failure:
            return parts
        raise


def _export(story: Story, verdict: Verdict) -> bytes:
    """Written anew, since the file may be gzipped, in an archive, or a pipe that has been read."""
    assert verdict.header and verdict.seal
    events = [export.event_line(entry) for entry, _ in story.steps]
    lines = [export.header_line(verdict.header), *events, export.seal_line(verdict.seal)]
    return "".join(f"{line}\n" for line in lines).encode()


def _game(story: Story, sight: Sight, analysed: bool) -> Iterator[bytes]:
    story.require_sight(sight)
    config, languages = story.steps[0][1].config, known_languages()
    found = _analysis(story) if analysed else None
    for language in languages:
        described = describe_type(config.game_type, config.options, config.content, language)
        yield described.SerializeToString()
        yield found.worded(language).SerializeToString() if found else b""
    for entry, table in story.steps:
        for language in languages:
            event = show_event(entry, table.rules, sight, language)
            game = show_game(table, "", sight, {}, language)
            yield WatchGameResponse(events=[event], game=game).SerializeToString()


def _analysis(story: Story) -> Report | None:
    """None if the game never started, or if its rules fail in a position that was not played."""
    _, table = story.steps[-1]
    if table.state is None:
        return None
    try:
        return analyse(installed_games(), table.id, [entry.record for entry, _ in story.steps])
    except Refusal as error:
        typer.echo(printable(f"The page has no analysis. {error.message}"), err=True)
        return None
