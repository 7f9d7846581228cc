"""Checks each call that the table makes to `decide`, `proceed` and `resign`."""

from collections.abc import Callable, Sequence
from copy import copy
from random import Random
from typing import Any

from google.protobuf.message import Message

from rapsheet.domain.conformance.violation import Violation, format_message
from rapsheet.domain.rules import Chance, Events, Item, Rules, WithSecrets
from rapsheet.domain.table.recorder import DIE_FACES

MAX_STEPS_WITHOUT_A_DECISION = 10_000


def with_checks(rules: Rules[Any]) -> Rules[Any]:
    """A copy of the rules that raises `Violation` where the table would hang or record nonsense."""
    steps = 0

    def decide(state: Any, seat: int, move: Any, chance: Chance) -> Events:
        nonlocal steps
        steps, draws = 0, _Draws(chance)
        if not (events := rules.decide(state, seat, move, draws)):
            raise Violation("moves", f"decide returned no event for {format_message(move)}")
        _check_picks(events, draws, lambda other: rules.decide(state, seat, move, other))
        return _checked(rules, events, draws)

    def proceed(state: Any, chance: Chance) -> Events:
        nonlocal steps
        steps, draws = steps + 1, _Draws(chance)
        if steps > MAX_STEPS_WITHOUT_A_DECISION:
            raise Violation("ending", f"proceed returned events {steps - 1:,} times in a row")
        events = rules.proceed(state, draws)
        _check_picks(events, draws, lambda other: rules.proceed(state, other))
        return _checked(rules, events, draws)

    def resign(state: Any, seat: int) -> Events:
        return _declared(rules, rules.resign(state, seat))

    checked = copy(rules)
    vars(checked).update(decide=decide, proceed=proceed, resign=resign, describe=rules.describe)
    return checked


class _Draws:
    """A `Chance` that remembers what one call took from it."""

    def __init__(self, chance: Chance) -> None:
        self._chance = chance
        self.rolled: list[int] = []
        self.picked: list[int] = []  # the index of each item
        self.picked_hidden: list[int] = []

    def roll(self, count: int = 1) -> list[int]:
        dice = self._chance.roll(count)
        self.rolled += dice
        return dice

    def pick(self, items: Sequence[Item]) -> Item:
        self.picked.append(self._chance.pick(range(len(items))))
        return items[self.picked[-1]]

    def pick_hidden(self, items: Sequence[Item]) -> Item:
        self.picked_hidden.append(self._chance.pick_hidden(range(len(items))))
        return items[self.picked_hidden[-1]]


class _OtherPicks:
    """A `Chance` that repeats a call's draws, except that each public pick takes the next item."""

    def __init__(self, draws: _Draws) -> None:
        self._rolled, self._picked = iter(draws.rolled), iter(draws.picked)
        self._picked_hidden = iter(draws.picked_hidden)
        self._random = Random(0)  # for draws that the first call did not make

    def roll(self, count: int = 1) -> list[int]:
        return [next(self._rolled, self._random.randint(1, DIE_FACES)) for _ in range(count)]

    def pick(self, items: Sequence[Item]) -> Item:
        return items[(next(self._picked, self._random.randrange(len(items))) + 1) % len(items)]

    def pick_hidden(self, items: Sequence[Item]) -> Item:
        return items[next(self._picked_hidden, self._random.randrange(len(items))) % len(items)]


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


def _check_picks(events: Events, draws: _Draws, call: Callable[[Chance], Events]) -> None:
    """Checks that a public pick does not give a secret away, by repeating it with other picks."""
    secret = next((event for event in events if isinstance(event, WithSecrets)), None)
    if secret is None or not draws.picked:
        return
    others = list(call(_OtherPicks(draws)))
    if list(map(_public, others)) == list(map(_public, events)) and others != list(events):
        message = f"a secret of {format_message(secret.public)} comes from a pick"
        raise Violation("secrets", f"{message}, which all can check: use pick_hidden")


def _declared(rules: Rules[Any], events: Events) -> Events:
    for public in map(_public, events):
        if type(public) not in rules.event_types:
            raise Violation("events", f"{type(public).__name__} is missing from event_types")
    return events


def _public(event: Message | WithSecrets) -> Message:
    return event.public if isinstance(event, WithSecrets) else event
