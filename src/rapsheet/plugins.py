"""Finds the installed games, the built-in ones included."""

from functools import cache
from importlib.metadata import entry_points

from rapsheet.domain.catalog import Catalog

ENTRY_POINT_GROUP = "rapsheet.games"


@cache
def installed_games() -> Catalog:
    return Catalog(entry.load()() for entry in entry_points(group=ENTRY_POINT_GROUP))
