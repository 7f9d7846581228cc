"""Draws the city and the state of the game as plain text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import gcd
from textwrap import wrap

from google.protobuf.message import Message

from rapsheet.domain.chase.cards import read_card
from rapsheet.domain.chase.descriptions import (
    BUILDING_NAMES,
    COLOUR_NAMES,
    counted,
    name_card,
    name_routes,
    name_space,
)
from rapsheet.games.chase.v1 import chase_pb2 as pb

WIDTH, HEIGHT = 96, 29
LEGEND = (
    "[0] car   EDE Ede   ede his scene while he is in the pub   ### barrier   > < ^ v one way",
    "HQ headquarters   Pa Paule   ? news   ! roadworks   S start   o plain",
    "Scenes, as in rB: red blue green yellow white, and Bank Factory Museum Church Villa",
)
_MARKS = {
    pb.SPACE_KIND_HEADQUARTERS: "HQ",
    pb.SPACE_KIND_PAULE: "Pa",
    pb.SPACE_KIND_START: "S",
    pb.SPACE_KIND_NEWS: "?",
    pb.SPACE_KIND_ROADWORKS: "!",
}

Cell = tuple[int, int]


def draw(content: pb.Content, view: pb.View, max_rounds: int, moves: Sequence[Message] = ()) -> str:
    status = [part for line in _status(view, max_rounds) for part in wrap(line, WIDTH)]
    return "\n".join([*_city(content, view, moves), *LEGEND, *status])


def _city(content: pb.Content, view: pb.View, moves: Sequence[Message]) -> list[str]:
    columns = _fit([space.x for space in content.spaces], WIDTH - 3, 4)
    rows = _fit([space.y for space in content.spaces], HEIGHT, 2)
    cells = {space.id: (columns[space.x] + 1, rows[space.y]) for space in content.spaces}
    canvas = [[" "] * WIDTH for _ in range(max(rows.values()) + 1)]
    for street in content.streets:
        for here, there in pairwise(street.spaces):
            for (column, row), stroke in _strokes(cells[here], cells[there], street.one_way):
                canvas[row][column] = stroke
    # The pieces come last, so that nothing hides them where a crowded city overlaps.
    marks = [(space.id, _mark(space)) for space in content.spaces]
    for space, mark in [*marks, *_pieces(view), *_choices(moves)]:
        column, row = cells[space]
        start = column - (len(mark) - 1) // 2
        canvas[row][start : start + len(mark)] = mark
    return ["".join(line).rstrip() for line in canvas]


def _fit(values: list[int], room: int, pitch: int) -> dict[int, int]:
    """Maps coordinates to cells: a grid `pitch` cells apart, or scaled down to fit `room`."""
    least = min(values)
    span = max(values) - least or 1
    unit = gcd(*[value - least for value in values]) or 1
    scale = min(pitch / unit, (room - 1) / span)
    return {value: round((value - least) * scale) for value in values}


def _strokes(start: Cell, end: Cell, one_way: bool) -> Iterator[tuple[Cell, str]]:
    across, down = end[0] - start[0], end[1] - start[1]
    length = max(abs(across), abs(down))
    if abs(across) >= 4 * abs(down):
        stroke, arrow = "-", ">" if across > 0 else "<"
    else:
        stroke = "|" if abs(across) < abs(down) else "\\" if across * down > 0 else "/"
        arrow = "v" if down > 0 else "^"
    for step in range(1, length):
        cell = start[0] + round(across * step / length), start[1] + round(down * step / length)
        yield cell, arrow if one_way and step == length // 2 else stroke


def _mark(space: pb.Space) -> str:
    if space.kind == pb.SPACE_KIND_SCENE:
        return COLOUR_NAMES[space.colour][0] + BUILDING_NAMES[space.building][0].upper()
    return _MARKS.get(space.kind, "o")


def _pieces(view: pb.View) -> Iterator[tuple[str, str]]:
    for barrier in view.barriers:
        yield barrier, "###"
    if view.scene:
        yield view.scene, "ede" if view.HasField("pub_owner") else "EDE"
    for seat, player in enumerate(view.players):
        if player.space:
            yield player.space, f"[{seat}]"


def _choices(moves: Sequence[Message]) -> Iterator[tuple[str, str]]:
    """Each move's number on its space. Of several moves to one space, the first shows."""
    for number, move in reversed(list(enumerate(moves, start=1))):
        if space := getattr(move, "destination", "") or getattr(move, "space", ""):
            yield space, f"{number})"[:3]


def _status(view: pb.View, max_rounds: int) -> Iterator[str]:
    turn = f"Round {view.round} of {max_rounds}. Turn: Seat {view.turn}." if view.round else ""
    routes = f" Blocked: {name_routes(view.routes)}." if view.routes else ""
    roll = f" Roll: {view.roll}." if view.roll else ""
    yield f"{turn}{routes}{roll} Barriers in the depot: {view.barriers_in_depot}.".strip()
    yield _ede_status(view)
    for seat, player in enumerate(view.players):
        hand = Counter(name_card(read_card(card)) for card in player.cards)
        cards = ", ".join(
            name if count == 1 else f"{count} x {name}" for name, count in hand.items()
        )
        holds = cards or counted(player.card_count, "card")
        if player.space:
            yield f"[{seat}] Seat {seat} is at {name_space(player.space)}, and holds {holds}."
        else:
            yield f"[{seat}] Seat {seat} has left the city."


def _ede_status(view: pb.View) -> str:
    if not view.scene:
        building = BUILDING_NAMES.get(view.building, "ask at headquarters")
        return (
            f"Ede is hiding. Building: {building}. Van: {COLOUR_NAMES.get(view.van, 'ask Paule')}."
        )
    scene, changes = name_space(view.scene), counted(view.changes_left, "change")
    if view.HasField("arrested_by"):
        return f"Seat {view.arrested_by} has caught Ede at {scene}."
    if view.HasField("pub_owner"):
        return (
            f"Ede is in the pub, and returns to {scene} before the turn of seat {view.pub_owner}."
        )
    return f"Ede is at {scene}, with {changes} of scene left."
