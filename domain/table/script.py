"""Draws whose outcomes a test has chosen. No server uses them, and no verifier accepts them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from rapsheet.domain.rules import Item
from rapsheet.domain.table.recorder import DIE_FACES, Recorder


@dataclass
class Script:
    """The dice and the picked items that are still to come."""

    rolls: tuple[int, ...] = ()
    picks: tuple[Any, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.rolls or self.picks)

    def extended(self, rolls: Iterable[int], picks: Iterable[object]) -> "Script":
        script = Script((*self.rolls, *rolls), (*self.picks, *picks))
        for roll in script.rolls:
            if type(roll) is not int or not 1 <= roll <= DIE_FACES:
                raise ValueError(f"A die shows 1 to {DIE_FACES}, not {roll!r}.")
        return script

    def roll(self, drawn: Sequence[int]) -> list[int]:
        """The next scripted dice, and those that were `drawn` where the script has run out."""
        dice, self.rolls = self.rolls[: len(drawn)], self.rolls[len(drawn) :]
        return [*dice, *drawn[len(dice) :]]

    def pick(self, items: Sequence[Item], drawn: Item) -> Item:
        """The next scripted item, or the one that was `drawn` if the script has run out."""
        if not self.picks:
            return drawn
        wanted, self.picks = self.picks[0], self.picks[1:]
        if wanted not in items:
            raise ValueError(f"The script picks {wanted!r}, but the rules offer {list(items)}.")
        return items[items.index(wanted)]


class ScriptedRecorder(Recorder):
    """Makes and records each draw as usual, but hands the rules the script's outcome."""

    def __init__(self, script: Script, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._script = script

    def roll(self, count: int = 1) -> list[int]:
        return self._script.roll(super().roll(count))

    def pick(self, items: Sequence[Item]) -> Item:
        return self._script.pick(items, super().pick(items))

    def pick_hidden(self, items: Sequence[Item]) -> Item:
        return self._script.pick(items, super().pick_hidden(items))
