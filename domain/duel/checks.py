"""Checks a game's options and an operator's content."""

import re
from collections.abc import Iterator

from rapsheet.domain.duel.city import CENTRE, DISTRICTS
from rapsheet.domain.duel.potions import POTIONS
from rapsheet.domain.duel.shadows import SHADOWS
from rapsheet.domain.duel.state import HENCHMEN, ROUNDS
from rapsheet.domain.duel.tiles import BUSINESSES, KIND_NAMES, LOOT, ROOM
from rapsheet.domain.refusal import Invalid
from rapsheet.domain.rules import Problem
from rapsheet.games.duel.v1 import duel_pb2 as pb

MIN_TILES = sum(ROOM.values())
MAX_TILES = 500
MAX_POINTS = 100
MAX_POLICE = 20
MAX_POTIONS = 9
MAX_WANTED_LEVEL = 24
MAX_SCENARIOS = 50


def complete_options(options: pb.Options) -> pb.Options:
    for where, what in _check_options(options, "options"):
        raise Invalid("BAD_OPTIONS", f"The field {where} {what}.")
    return pb.Options(shadow=options.shadow, recipe=options.recipe, lair=options.lair or CENTRE)


def check_content(content: pb.Content) -> Iterator[Problem]:
    for index, stack in enumerate(content.tiles):
        yield from _check_stack(stack, f"tiles[{index}]")
    total = sum(stack.count for stack in content.tiles)
    if not MIN_TILES <= total <= MAX_TILES:
        yield Problem("tiles", f"must add up to {MIN_TILES} to {MAX_TILES} tiles, not {total}")
    yield from _within("bonus", content.bonus, 1, MAX_POINTS)
    if len(content.scenarios) > MAX_SCENARIOS:
        yield Problem("scenarios", f"must be at most {MAX_SCENARIOS}")
        return
    ids = [scenario.id for scenario in content.scenarios]
    for index, scenario in enumerate(content.scenarios):
        if scenario.id in ids[:index]:
            yield Problem(f"scenarios[{index}].id", "is that of an earlier scenario")
        yield from _check_scenario(scenario, f"scenarios[{index}]")


def _check_stack(stack: pb.TileStack, path: str) -> Iterator[Problem]:
    if stack.kind not in KIND_NAMES:
        yield Problem(f"{path}.kind", f"must be one of {', '.join(KIND_NAMES.values())}")
    elif stack.kind == LOOT:
        yield from _within(f"{path}.value", stack.value, 1, MAX_POINTS)
    elif stack.value:
        yield Problem(f"{path}.value", "must be left out: only loot has a value")
    yield from _within(f"{path}.police", stack.police, 0, MAX_POLICE)
    yield from _within(f"{path}.count", stack.count, 1, MAX_TILES)


def _check_options(options: pb.Options, path: str) -> Iterator[Problem]:
    if options.shadow and options.shadow not in SHADOWS:
        yield Problem(f"{path}.shadow", f"must be one of the {len(SHADOWS)} Shadows, or left out")
    if options.recipe and options.recipe not in POTIONS:
        yield Problem(f"{path}.recipe", f"must be one of the {len(POTIONS)} recipes, or left out")
    yield from _within(f"{path}.lair", options.lair or CENTRE, 1, len(DISTRICTS))


def _check_scenario(scenario: pb.Scenario, path: str) -> Iterator[Problem]:
    if not re.fullmatch(r"[a-z0-9-]{1,40}", scenario.id):
        yield Problem(f"{path}.id", "must be 1 to 40 lower-case letters, digits or hyphens")
    yield from _check_options(scenario.options, f"{path}.options")
    yield from _check_head_start(scenario.player, f"{path}.player")
    yield from _check_head_start(scenario.syndicate, f"{path}.syndicate")
    asked, path = scenario.objective, f"{path}.objective"
    yield from _within(f"{path}.margin", asked.margin, 0, MAX_POINTS)
    yield from _within(f"{path}.monopolies", asked.monopolies, 0, len(BUSINESSES))
    yield from _within(f"{path}.wanted_limit", asked.wanted_limit, 0, MAX_WANTED_LEVEL)
    yield from _within(f"{path}.centre_wins", asked.centre_wins, 0, ROUNDS)


def _check_head_start(head_start: pb.HeadStart, path: str) -> Iterator[Problem]:
    yield from _within(f"{path}.points", head_start.points, 0, MAX_POINTS)
    yield from _within(f"{path}.potions", head_start.potions, 0, MAX_POTIONS)
    if len(head_start.henchmen) > HENCHMEN:
        yield Problem(f"{path}.henchmen", f"must be at most {HENCHMEN}")
        return
    for index, district in enumerate(head_start.henchmen):
        yield from _within(f"{path}.henchmen[{index}]", district, 1, len(DISTRICTS))


def _within(where: str, number: int, least: int, most: int) -> Iterator[Problem]:
    if not least <= number <= most:
        yield Problem(where, f"must be from {least} to {most}, not {number}")
