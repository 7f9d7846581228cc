"""Searches in a directed graph of spaces."""

from collections.abc import Iterable, Mapping

from rapsheet.domain.chase.board import Graph


def reverse(graph: Graph) -> Graph:
    entrances: dict[str, list[str]] = {space: [] for space in graph}
    for space, exits in graph.items():
        for there in exits:
            entrances[there].append(space)
    return entrances


def distances(graph: Graph, origins: Iterable[str]) -> dict[str, int]:
    """The steps from the nearest origin to each space that can be reached."""
    steps = dict.fromkeys(origins, 0)
    queue = list(steps)
    for here in queue:
        for there in graph[here]:
            if there not in steps:
                steps[there] = steps[here] + 1
                queue.append(there)
    return steps


def dominators(graph: Graph, origin: str, bits: Mapping[str, int]) -> dict[str, int]:
    """For each space in reach, the other spaces that every way to it passes, as a union of bits."""
    passed = {origin: 0}
    queue = [origin]
    for here in queue:
        through = passed[here] | bits[here]
        for there in graph[here]:
            known = passed.get(there)
            if known is None or known & ~through:
                passed[there] = through if known is None else known & through
                queue.append(there)
    return passed
