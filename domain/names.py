"""Matches a name as a person typed or pasted it against the names that exist."""

import re
import unicodedata
from collections.abc import Collection

GAME_LINK = re.compile(r"#/games/(\w+)")  # in the web table's address


def match_name(typed: str, names: Collection[str]) -> str | None:
    """The name that `typed` spells, or None if there is none or more than one.

    An exact match wins, so that two names which differ only in case can both be chosen.
    """
    if typed in names:
        return typed
    wanted = normalise(typed)
    matches = [name for name in names if normalise(name) == wanted]
    return matches[0] if len(matches) == 1 else None


def normalise(name: str) -> str:
    """Drops letter case and width, spaces, dashes, underscores and invisible characters."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in folded if not (c.isspace() or unicodedata.category(c) in _IGNORED))


_IGNORED = ("Pd", "Pc", "Cf")  # Unicode's dashes, connectors and format characters
