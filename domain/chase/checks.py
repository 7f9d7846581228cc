"""Checks an operator's city and news mix. Whatever passes can be played to the end."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, product

from rapsheet.domain.chase.board import BUILDINGS, COLOURS, Board
from rapsheet.domain.chase.cards import DRIVING_KINDS, copies
from rapsheet.domain.chase.graphs import distances, reverse
from rapsheet.domain.chase.names import BUILDING_NAMES, COLOUR_NAMES
from rapsheet.domain.refusal import quote
from rapsheet.domain.rules import Problem
from rapsheet.games.chase.v1 import chase_pb2 as pb

MAX_SPACES = 400
MAX_STREETS = 800
MAX_NEIGHBOURS = 6
MAX_CARDS = 200
MAX_STEPS = 6
MAX_COORDINATE = 10_000

_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}")
# Where a driving order may send a car. Not to a news space, where one order could lead to the next
# for ever, nor to a plain one, which may have a barrier.
_TARGET_KINDS = (pb.SPACE_KIND_HEADQUARTERS, pb.SPACE_KIND_PAULE, pb.SPACE_KIND_SCENE)


def check_content(content: pb.Content) -> list[Problem]:
    """Checks in stages. Each relies on the ones before, so it stops at the first that fails."""
    stages = (_check_size, _check_entries, _check_city)
    return next(filter(None, (list(stage(content)) for stage in stages)), [])


def _check_size(content: pb.Content) -> Iterator[Problem]:
    for where, count, most in (
        ("spaces", len(content.spaces), MAX_SPACES),
        ("streets", len(content.streets), MAX_STREETS),
        ("news", len(content.news), MAX_CARDS),
    ):
        if not 1 <= count <= most:
            yield Problem(where, f"must have 1 to {most} entries, and has {count}")


def _check_entries(content: pb.Content) -> Iterator[Problem]:
    kinds = {space.id: space.kind for space in content.spaces}
    yield from _check_spaces(content)
    yield from _check_counts(content)
    yield from _check_streets(content, kinds)
    yield from _check_news(content, kinds)


def _check_spaces(content: pb.Content) -> Iterator[Problem]:
    first: dict[object, int] = {}
    for index, space in enumerate(content.spaces):
        where = f"spaces[{index}]"
        if not _ID.fullmatch(space.id):
            rule = "1 to 40 of A-Z, a-z, 0-9, - and _, beginning with a letter or a digit"
            yield Problem(f"{where}.id", f"{quote(space.id)} must be {rule}")
        elif (other := first.setdefault(space.id, index)) != index:
            yield Problem(f"{where}.id", f"{quote(space.id)} is already the id of spaces[{other}]")
        if max(space.x, space.y) > MAX_COORDINATE:
            yield Problem(where, f"x and y must be at most {MAX_COORDINATE}")
        elif (other := first.setdefault((space.x, space.y), index)) != index:
            yield Problem(where, f"has the same x and y as spaces[{other}]")
        if space.kind != pb.SPACE_KIND_SCENE:
            if space.building or space.colour:
                yield Problem(where, "only a space of the kind scene has a building or a colour")
        elif space.building not in BUILDINGS or space.colour not in COLOURS:
            yield Problem(where, "a scene needs a building and a colour (C1)")
        elif (other := first.setdefault(("scene", space.building, space.colour), index)) != index:
            yield Problem(where, f"has the same building and colour as spaces[{other}] (C1)")


def _check_counts(content: pb.Content) -> Iterator[Problem]:
    scenes = {(space.building, space.colour) for space in content.spaces}
    for building, colour in product(BUILDINGS, COLOURS):
        if (building, colour) not in scenes:
            name = f"{COLOUR_NAMES[colour]} {BUILDING_NAMES[building]}"
            yield Problem("spaces", f"there is no {name} (C1)")
    counts = Counter(space.kind for space in content.spaces)
    for kind, name, needed in (
        (pb.SPACE_KIND_HEADQUARTERS, "headquarters", 2),
        (pb.SPACE_KIND_START, "start", 6),
    ):
        if counts[kind] != needed:
            yield Problem("spaces", f"needs {needed} {name} spaces, and has {counts[kind]} (C1)")
    for kind, name in (
        (pb.SPACE_KIND_PAULE, "paule"),
        (pb.SPACE_KIND_NEWS, "news"),
        (pb.SPACE_KIND_ROADWORKS, "roadworks"),
    ):
        if not counts[kind]:
            yield Problem("spaces", f"needs at least one {name} space (C1)")


def _check_streets(
    content: pb.Content, kinds: dict[str, pb.SpaceKind.ValueType]
) -> Iterator[Problem]:
    joined: dict[frozenset[str], int] = {}
    for index, street in enumerate(content.streets):
        where, shortest = f"streets[{index}].spaces", 3 if street.one_way else 2
        if not shortest <= len(street.spaces) <= MAX_SPACES + 1:
            yield Problem(where, f"must list {shortest} to {MAX_SPACES + 1} spaces")
            continue
        for place, space in enumerate(street.spaces):
            if space not in kinds:
                yield Problem(f"{where}[{place}]", f"no space has the id {quote(space)}")
        for place, (here, there) in enumerate(pairwise(street.spaces), start=1):
            if here == there:
                yield Problem(f"{where}[{place}]", f"joins {quote(here)} to itself")
            elif (pair := frozenset((here, there))) in joined:
                what = f"streets[{joined[pair]}] already joins {quote(here)} and {quote(there)}"
                yield Problem(f"{where}[{place}]", what)
            else:
                joined[pair] = index


def _check_news(content: pb.Content, kinds: dict[str, pb.SpaceKind.ValueType]) -> Iterator[Problem]:
    if not 1 <= (total := sum(map(copies, content.news))) <= MAX_CARDS:
        yield Problem("news", f"must come to 1 to {MAX_CARDS} cards, and comes to {total}")
    for index, news in enumerate(content.news):
        where = f"news[{index}]"
        if not news.kind or news.kind not in pb.CardKind.values():
            yield Problem(f"{where}.kind", "a card needs a kind")
        if news.kind in DRIVING_KINDS:
            if not 1 <= news.steps <= MAX_STEPS:
                yield Problem(f"{where}.steps", f"must be 1 to {MAX_STEPS}")
        elif news.steps:
            yield Problem(f"{where}.steps", "only a fingerprint or a blue light has steps")
        if news.kind == pb.CARD_KIND_DRIVING_ORDER:
            if kinds.get(news.target) not in _TARGET_KINDS:
                what = "is not the id of a headquarters space, a paule space or a scene (C12)"
                yield Problem(f"{where}.target", f"{quote(news.target)} {what}")
        elif news.target:
            yield Problem(f"{where}.target", "only a driving order has a target")


def _check_city(content: pb.Content) -> Iterator[Problem]:
    board = Board(content)
    for index, street in enumerate(content.streets):
        if street.one_way:
            yield from _check_one_way(board, list(street.spaces), f"streets[{index}].spaces")
    hub = board.spaces_of(pb.SPACE_KIND_HEADQUARTERS)[0]
    from_hub, to_hub = distances(board.exits, [hub]), distances(reverse(board.exits), [hub])
    for index, space in enumerate(board.kinds):
        where = f"spaces[{index}]"
        if len(board.neighbours[space]) > MAX_NEIGHBOURS:
            yield Problem(where, f"more than {MAX_NEIGHBOURS} ways meet at {quote(space)}")
        if space not in from_hub:
            yield Problem(where, f"no car can get from {quote(hub)} to {quote(space)}")
        elif space not in to_hub:
            yield Problem(where, f"no car can get from {quote(space)} to {quote(hub)}")


def _check_one_way(board: Board, street: list[str], where: str) -> Iterator[Problem]:
    if street[0] == street[-1]:
        yield Problem(where, "a one-way street must end at another junction than its first (C2)")
    for place, space in enumerate(street):
        is_junction = len(board.neighbours[space]) > 2
        if place in (0, len(street) - 1):
            fault = "" if is_junction else "must be a junction, to begin or end"
        elif is_junction:
            fault = "is a junction, so split the street there: none may lie in"
        else:
            fault = "" if board.kinds[space] == pb.SPACE_KIND_PLAIN else "must be plain, to lie in"
        if fault:
            yield Problem(f"{where}[{place}]", f"{quote(space)} {fault} a one-way street (C2)")
