"""Each game type's tables, summed over its public games that were played out.

A cell is a counter, and an index entry of the same name by which a query finds it.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache

from rapsheet.domain.audit.fairness import dice_of
from rapsheet.projections.model import Add, Change, Index, Projection, Update, on_record
from rapsheet.v1.game_pb2 import GameSummary
from rapsheet.v1.query_service_pb2 import GetStatisticsResponse


def counts(game: GameSummary) -> bool:
    return on_record(game) and not game.private


def fold(update: Update) -> Iterator[Change]:
    game, log = update.game, update.log
    if log is None:
        return
    cells = Counter({("endings", game.result.reason, "games"): 1})
    for table, row, column, amount in log.rules.tally(log.events, game.result):
        cells[table, row, column] += amount
    for face, rolls in Counter(face for event in log.events for face in dice_of(event)).items():
        cells["dice", str(face), "rolls"] += rolls
    for cell, amount in cells.items():
        name = _name(game.game_type, cell)
        yield Index(name)
        yield Add(name, amount)


PROJECTION = Projection("statistics", 1, fold, needs_log=counts)


def index_prefix(game_type: str) -> str:
    return f"{game_type}/"


def tabulate(cells: Mapping[str, int]) -> GetStatisticsResponse:
    """Arranges one game type's counters, given by their sort keys, into tables."""
    tables: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for sort_key, count in cells.items():
        name, row, column = json.loads(sort_key)
        tables[name][row, column] = count
    response = GetStatisticsResponse(games=tables.get("endings", Counter()).total())
    for name, table in sorted(tables.items()):
        columns = sorted({column for _, column in table})
        shown = response.tables.add(name=name, columns=columns)
        for row in sorted({row for row, _ in table}, key=_with_numbers_in_order):
            shown.rows.add(name=row, counts=[table[row, column] for column in columns])
    return response


@lru_cache(4096)
def _name(game_type: str, cell: tuple[str, str, str]) -> str:
    return index_prefix(game_type) + json.dumps(cell)


def _with_numbers_in_order(name: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name)
