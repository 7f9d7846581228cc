"""The districts, the track around them, and the pieces that stand in them."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

from rapsheet.games.duel.v1 import duel_pb2 as pb

Item = TypeVar("Item")

DISTRICTS = range(1, 10)
CENTRE = 5
NEIGHBOURS = sorted([(d, d + 1) for d in DISTRICTS if d % 3] + [(d, d + 3) for d in range(1, 7)])

# D1: what each space of the track faces, near to far. One row is one side of the city.
LINES = {
    1: (1, 4, 7), 2: (2, 5, 8), 3: (3, 6, 9),
    4: (3, 2, 1), 5: (6, 5, 4), 6: (9, 8, 7),
    7: (9, 6, 3), 8: (8, 5, 2), 9: (7, 4, 1),
    10: (7, 8, 9), 11: (4, 5, 6), 12: (1, 2, 3),
}  # fmt: skip

# A party is a seat or the police. PARTIES[party] is its value in protobuf messages.
SEATS = (0, 1)
POLICE = 2
PARTIES = (pb.PARTY_SEAT_0, pb.PARTY_SEAT_1, pb.PARTY_POLICE)

Counts = tuple[int, ...]  # by party
Pieces = tuple[Counts, ...]  # by district, after the supply
Change = tuple[int, int, int]  # district, party, how many more
# The index of the pieces outside the city. The police are unlimited, so their count goes below 0.
SUPPLY = 0


def party_of(named: int) -> int:
    return named - 1


def walk(space: int, steps: int) -> int:
    return (space + steps - 1) % len(LINES) + 1


def side(space: int) -> int:
    return (space - 1) // 3


def put(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def without(items: tuple[Item, ...], item: Item) -> tuple[Item, ...]:
    index = items.index(item)
    return items[:index] + items[index + 1 :]


def shift(pieces: Pieces, changes: Iterable[Change]) -> Pieces:
    """Moves pieces from the supply into districts, or back for a negative count."""
    city, supply = list(pieces), list(pieces[SUPPLY])
    for district, party, count in changes:
        counts = list(city[district])
        counts[party] += count
        supply[party] -= count
        city[district] = tuple(counts)
    city[SUPPLY] = tuple(supply)
    return tuple(city)


def ration(wanted: tuple[int, ...], supply: int) -> tuple[int, ...]:
    """Cuts a placement down to the supply, serving the nearest district first (D8)."""
    if supply >= sum(wanted):
        return wanted
    return tuple(max(0, min(count, supply - sum(wanted[:i]))) for i, count in enumerate(wanted))


@lru_cache(maxsize=4096)
def ranking(counts: Counts, reverse: bool = False) -> tuple[int, ...]:
    """D12 to D15: the parties that have pieces, best first, as far as the first tie."""
    present = sorted(filter(None, counts), reverse=not reverse)
    places = []
    for count in present:
        if present.count(count) > 1:
            break
        places.append(counts.index(count))
    return tuple(places)


def leader(counts: Counts) -> int | None:
    """The party that alone ranks first."""
    places = ranking(counts)
    return places[0] if places else None


def ahead(first: int, second: int) -> int | None:
    """The seat whose number is the greater, or None on a tie."""
    return None if first == second else int(second > first)
