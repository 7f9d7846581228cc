"""Picks the move for a seat whose time is up, without giving a sealed move away."""

from collections.abc import Sequence

from google.protobuf.message import Message

from rapsheet.domain.rules import Item, WithSecrets
from rapsheet.domain.table.state import TableState


def moves_to_draw_from(table: TableState, seat: int) -> list[Message]:
    """The sealed moves among which a timeout must draw.

    Empty if the rules name a default move, or if the first legal move is public anyway.
    """
    if table.config.game_type.names_default_move:
        return []
    moves = [offer.move for offer in table.offers(seat)]
    if sealed_as(table, seat, moves[0]) is None:
        return []
    return [move for move in moves if sealed_as(table, seat, move) is not None]


def sealed_as(table: TableState, seat: int, move: Message) -> Message | None:
    """The public part of a sealed move's first event. None if the move is not sealed."""
    first = table.rules.decide(table.state, seat, move, _NoLuck())[0]
    return first.public if isinstance(first, WithSecrets) else None


class _NoLuck:
    """A `Chance` for trying a move out. It uses up no draw, and knows nothing of the seed."""

    def roll(self, count: int = 1) -> list[int]:
        return [1] * count

    def pick(self, items: Sequence[Item]) -> Item:
        return items[0]

    def pick_hidden(self, items: Sequence[Item]) -> Item:
        return items[0]
