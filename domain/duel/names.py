"""The names of actions and pieces, and counted things."""

from functools import lru_cache

from rapsheet.domain.duel.city import POLICE
from rapsheet.domain.duel.locales import plural, text

ACTIONS = {
    1: text("add a policeman"),
    2: text("move a henchman"),
    3: text("move a henchman"),
    4: text("remove a piece"),
    5: text("remove a piece"),
    6: text("add a henchman each to two neighbouring districts"),
}


@lru_cache(maxsize=256)
def count_points(count: int) -> str:
    return plural("{count} point", "{count} points", count)


@lru_cache(maxsize=256)
def count_tiles(count: int) -> str:
    return plural("{count} tile", "{count} tiles", count)


@lru_cache(maxsize=256)
def count_henchmen(count: int) -> str:
    return plural("{count} henchman", "{count} henchmen", count)


@lru_cache(maxsize=256)
def name_party(party: int) -> str:
    return text("the police") if party == POLICE else text("seat {seat}", seat=party)


@lru_cache(maxsize=256)
def pieces_of(party: int, count: int, subject: int | None = None) -> str:
    """`subject` is the seat that the sentence has named already, and need not name again."""
    if party == POLICE:
        return plural("a policeman", "{count} police", count)
    if party == subject:
        return plural("a henchman of their own", "{count} henchmen of their own", count)
    return plural("a henchman of seat {seat}", "{count} henchmen of seat {seat}", count, seat=party)
