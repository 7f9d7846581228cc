"""The tiles that lie in the districts: businesses and loot."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rapsheet.domain.duel.city import CENTRE, DISTRICTS
from rapsheet.domain.duel.locales import plural, text
from rapsheet.games.duel.v1 import duel_pb2 as pb

LOOT = pb.TILE_KIND_LOOT
BUSINESSES = (pb.TILE_KIND_GAMBLING, pb.TILE_KIND_WEAPONS, pb.TILE_KIND_SMUGGLING)
KIND_NAMES = {
    pb.TILE_KIND_GAMBLING: text("gambling"),
    pb.TILE_KIND_WEAPONS: text("weapons"),
    pb.TILE_KIND_SMUGGLING: text("smuggling"),
    LOOT: text("loot"),
}
CASH_POINTS = 1
ROOM = {district: 3 if district == CENTRE else 2 for district in DISTRICTS}  # D6


class Tile(NamedTuple):
    """A tile. Tiles sort by how much the police prefer them (D17)."""

    kind: pb.TileKind.ValueType
    value: int = 0
    police: int = 0

    @property
    def face(self) -> tuple[int, int]:
        return self.kind, self.value

    @property
    def points(self) -> int:
        """D18: what it scores if it is not kept."""
        return self.value if self.kind == LOOT else CASH_POINTS

    @property
    def name(self) -> str:
        return _name_loot(self.value) if self.kind == LOOT else KIND_NAMES[self.kind]


Tiles = tuple[Tile, ...]  # sorted, wherever they are chosen or drawn from


_shared_tile = lru_cache(maxsize=1024)(Tile)


@lru_cache(maxsize=128)
def _name_loot(value: int) -> str:
    return text("loot worth {value}", value=value)


def read_tile(message: pb.Tile | pb.TileStack) -> Tile:
    return _shared_tile(message.kind, message.value, message.police)


@lru_cache(maxsize=1024)
def tile_message(tile: Tile) -> pb.Tile:
    return pb.Tile(kind=tile.kind, value=tile.value, police=tile.police)


def fill_bag(stacks: Iterable[pb.TileStack]) -> Tiles:
    return tuple(sorted(tile for stack in stacks for tile in [read_tile(stack)] * stack.count))


def with_tile(tiles: Tiles, tile: Tile) -> Tiles:
    return tuple(sorted((*tiles, tile)))


def label(tile: Tile, among: Tiles) -> str:
    """A tile's name, with its police only where another tile in `among` has the same name."""
    if any(other != tile and other.face == tile.face for other in among):
        return plural(
            "{tile} ({count} police)", "{tile} ({count} police)", tile.police, tile=tile.name
        )
    return tile.name
