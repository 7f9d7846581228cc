"""The city as a graph (C1, C2), with the look-up tables that the rules need."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from rapsheet.domain.chase.cards import news_pile
from rapsheet.games.chase.v1 import chase_pb2 as pb

Route = tuple[str, ...]
Graph = Mapping[str, Sequence[str]]
Barriers = frozenset[str]

BUILDINGS = tuple(filter(None, pb.Building.values()))
COLOURS = tuple(filter(None, pb.Colour.values()))


class Board:
    """A compiled city. Immutable and compared by identity, so that it is a cheap cache key."""

    def __init__(self, content: pb.Content) -> None:
        spaces = content.spaces
        self.news = news_pile(content.news)
        self.kinds = {space.id: space.kind or pb.SPACE_KIND_PLAIN for space in spaces}
        self.scenes = {(space.building, space.colour): space.id for space in spaces if space.colour}
        self.starts = self.spaces_of(pb.SPACE_KIND_START)
        self.marked = [space for space, kind in self.kinds.items() if kind != pb.SPACE_KIND_PLAIN]

        self.exits: dict[str, list[str]] = {space: [] for space in self.kinds}
        self.neighbours: dict[str, list[str]] = {space: [] for space in self.kinds}
        # For each space of a one-way street: the spaces ahead of it in that street, and the way
        # back from it to the junction.
        self.ahead: dict[str, Route] = {}
        self.way_back: dict[str, Route] = {}
        for street in content.streets:
            self._add_street(tuple(street.spaces), street.one_way)

        self.dead_ends = list(self._dead_ends())
        kept_clear = {space for dead_end in self.dead_ends for space in dead_end}
        kept_clear.update(*[self.neighbours[start] for start in self.starts])
        # Where C17 allows a barrier, cars aside.
        self.sites = tuple(s for s in self.spaces_of(pb.SPACE_KIND_PLAIN) if s not in kept_clear)

    def spaces_of(self, kind: pb.SpaceKind.ValueType) -> list[str]:
        return [space for space in self.kinds if self.kinds[space] == kind]

    def is_trapped(self, space: str, barriers: Barriers) -> bool:
        """Whether a car here must back out (C19)."""
        return space in self.ahead and not barriers.isdisjoint(self.ahead[space])

    def _add_street(self, street: Route, one_way: bool) -> None:
        for here, there in pairwise(street):
            self.neighbours[here].append(there)
            self.neighbours[there].append(here)
            self.exits[here].append(there)
            if not one_way:
                self.exits[there].append(here)
        if one_way:
            for index, space in enumerate(street[1:-1], start=1):
                self.ahead[space] = street[index + 1 : -1]
                self.way_back[space] = street[index::-1]

    def _dead_ends(self) -> Iterator[Route]:
        """Yields each dead end's spaces, from its far end to its junction, both included."""
        for space, neighbours in self.neighbours.items():
            if len(neighbours) == 1:
                chain = [space, *neighbours]
                while len(onward := [n for n in self.neighbours[chain[-1]] if n != chain[-2]]) == 1:
                    chain += onward
                yield tuple(chain)


def board_of(content: pb.Content) -> Board:
    return _compiled(content.SerializeToString())


@lru_cache(maxsize=32)
def _compiled(content: bytes) -> Board:
    return Board(pb.Content.FromString(content))
