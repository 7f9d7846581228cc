"""Where a barrier may be placed or removed without sealing off a street (C17, C18)."""

from collections.abc import Container, Sequence
from functools import lru_cache

from rapsheet.domain.chase.board import Barriers, Board, Graph
from rapsheet.domain.chase.graphs import distances, dominators, reverse

BARRIERS = 4


def placements(board: Board, barriers: Barriers, cars: Container[str]) -> list[str]:
    if len(barriers) == BARRIERS:
        return []
    return [site for site in _safe_sites(board, barriers) if site not in cars]


@lru_cache(maxsize=1024)
def removals(board: Board, barriers: Barriers) -> Sequence[str]:
    return [space for space in sorted(barriers) if seals_nothing(board, barriers - {space})]


def seals_nothing(board: Board, barriers: Barriers) -> bool:
    """Whether these barriers obey C18: every space can reach every marked space.

    It is enough to check that every space reaches one marked space, the hub, and that the hub
    reaches the other marked ones.
    """
    hub, drivable = board.marked[:1], open_streets(board, barriers)
    return (
        len(distances(_unbarred(board, board.neighbours, barriers), hub)) == len(drivable)
        and len(distances(reverse(drivable), hub)) == len(drivable)
        and distances(drivable, hub).keys() >= set(board.marked)
    )


def open_streets(board: Board, barriers: Barriers) -> Graph:
    """The graph of where a car can go next from each unbarred space, backing out included."""
    exits = _unbarred(board, board.exits, barriers)
    for barrier in barriers & board.way_back.keys():
        for space in board.way_back[barrier][1:-1]:
            if space in exits and (behind := board.way_back[space][1]) in exits:
                exits[space] = [*exits[space], behind]
    return exits


@lru_cache(maxsize=1024)
def _safe_sites(board: Board, barriers: Barriers) -> Sequence[str]:
    """The sites where one more barrier would pass `seals_nothing`.

    Three dominator searches replace one test for each site: a site fails exactly if it lies on
    every path between the hub and a space that needs such a path.
    """
    hub, drivable = board.marked[0], open_streets(board, barriers)
    bits = _bits(board)
    vital = 0
    for passed in dominators(_unbarred(board, board.neighbours, barriers), hub, bits).values():
        vital |= passed
    from_hub = dominators(drivable, hub, bits)
    for space in board.marked:
        vital |= from_hub[space]
    for space, passed in dominators(reverse(drivable), hub, bits).items():
        # A car does not depend on the rest of its own one-way street: it would back out.
        for ahead in board.ahead.get(space, ()):
            passed &= ~bits[ahead]
        vital |= passed
    return [site for site in board.sites if site in drivable and not vital & bits[site]]


@lru_cache(maxsize=32)
def _bits(board: Board) -> dict[str, int]:
    return {space: 1 << index for index, space in enumerate(board.kinds)}


def _unbarred(board: Board, graph: Graph, barriers: Barriers) -> dict[str, Sequence[str]]:
    unbarred = dict(graph)
    for barrier in barriers:
        del unbarred[barrier]
        for space in board.neighbours[barrier]:
            if space not in barriers:
                unbarred[space] = [there for there in graph[space] if there not in barriers]
    return unbarred
