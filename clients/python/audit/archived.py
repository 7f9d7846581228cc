"""Reads an archived game as if it were an export, so that one verifier checks both."""

import json
from collections.abc import Iterator

from rapsheet.domain.audit import export
from rapsheet.domain.audit.archive_format import BadObject, parse_game
from rapsheet.domain.table.entry import read_entry
from rapsheet.domain.table.evolve import read_opening
from rapsheet.plugins import installed_games


def lines_of_archived_game(unzipped: bytes) -> Iterator[object]:
    try:
        _, records, seal = parse_game(unzipped)
    except BadObject as error:
        raise export.NotAnExport(
            f"it is no archived game that this release reads: {error}"
        ) from None
    game_type, _, _ = read_opening(installed_games(), records[0])
    yield json.loads(export.header_line(export.Header(seal.game_id, game_type.rules.name)))
    for record in records:
        entry = read_entry(record, game_type.events)
        try:
            line = export.event_line(entry)
        except Exception as error:  # protobuf's JSON has many ways to refuse a forged `Any`
            raise export.Malformed("known messages", error) from None
        yield json.loads(line)
    yield json.loads(export.seal_line(seal))
