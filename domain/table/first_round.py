"""Follows the first round of a game, in which it can be aborted without anybody's consent."""

from collections.abc import Collection

from msgspec import Struct


class FirstRound(Struct, frozen=True):
    """It never begins again: no takeback or change of seats makes a seat unmoved."""

    unmoved: frozenset[int]
    last_mover: int | None = None

    def after_move(self, seat: int, waited_for: Collection[int]) -> "FirstRound | None":
        """None once every seat has moved, or been moved for.

        The round also ends when a seat begins a second turn while no unmoved seat is waited for.
        Otherwise, a seat that the rules bring in late would let a loser abort in mid-game.
        """
        is_second_turn = seat not in self.unmoved and seat != self.last_mover
        if is_second_turn and self.unmoved.isdisjoint(waited_for):
            return None
        return FirstRound(unmoved, seat) if (unmoved := self.unmoved - {seat}) else None
