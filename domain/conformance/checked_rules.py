"""Checks each call that the table makes to `decide`, `proceed` and `resign`."""

from collections.abc import Sequence
from copy import copy
from typing import Any

from google.protobuf.message import Message

from rapsheet.domain.conformance.violation import Violation, format_message
from rapsheet.domain.rules import Chance, Events, Item, Rules, WithSecrets

MAX_STEPS_WITHOUT_A_DECISION = 10_000


def with_checks(rules: Rules[Any]) -> Rules[Any]:
    """A copy of the rules that raises `Violation` where the table would hang or record nonsense."""
    steps = 0

    def decide(state: Any, seat: int, move: Any, chance: Chance) -> Events:
        nonlocal steps
        steps, draws = 0, _Draws(chance)
        if not (events := rules.decide(state, seat, move, draws)):
            raise Violation("moves", f"decide returned no event for {format_message(move)}")
        return _checked(rules, events, draws)

    def proceed(state: Any, chance: Chance) -> Events:
        nonlocal steps
        steps, draws = steps + 1, _Draws(chance)
        if steps > MAX_STEPS_WITHOUT_A_DECISION:
            raise Violation("ending", f"proceed returned events {steps - 1:,} times in a row")
        return _checked(rules, rules.proceed(state, draws), draws)

    def resign(state: Any, seat: int) -> Events:
        return _declared(rules, rules.resign(state, seat))

    checked = copy(rules)
    vars(checked).update(decide=decide, proceed=proceed, resign=resign)
    return checked


class _Draws:
    """A `Chance` that remembers what one call took from it."""

    def __init__(self, chance: Chance) -> None:
        self._chance = chance
        self.rolled: list[int] = []
        self.picked = self.picked_hidden = False

    def roll(self, count: int = 1) -> list[int]:
        dice = self._chance.roll(count)
        self.rolled += dice
        return dice

    def pick(self, items: Sequence[Item]) -> Item:
        self.picked = True
        return self._chance.pick(items)

    def pick_hidden(self, items: Sequence[Item]) -> Item:
        self.picked_hidden = True
        return self._chance.pick_hidden(items)


def _checked(rules: Rules[Any], events: Events, draws: _Draws) -> Events:
    if not events and (draws.rolled or draws.picked or draws.picked_hidden):
        raise Violation("chance", "proceed drew, and returned no event to hold the outcome")
    for index, event in enumerate(_declared(rules, events)):
        public = _public(event)
        shown, thrown = list(getattr(public, "rolled", ())), [] if index else draws.rolled
        if shown != thrown:
            message = f"{format_message(public)} must have `rolled` equal to its own dice, {thrown}"
            raise Violation("chance", message)
        if draws.picked and not index:
            if hasattr(public, "rolled"):
                raise Violation(
                    "chance", f"{format_message(public)} has a field `rolled`, and holds a pick"
                )
            if isinstance(event, WithSecrets) and not draws.picked_hidden:
                message = f"{format_message(public)} has secrets, but all can check a pick"
                raise Violation("secrets", f"{message}: use pick_hidden")
    return events


def _declared(rules: Rules[Any], events: Events) -> Events:
    for public in map(_public, events):
        if type(public) not in rules.event_types:
            raise Violation("events", f"{type(public).__name__} is missing from event_types")
    return events


def _public(event: Message | WithSecrets) -> Message:
    return event.public if isinstance(event, WithSecrets) else event
