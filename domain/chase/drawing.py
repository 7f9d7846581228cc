"""Draws the city and the state of the game as plain text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import gcd
from textwrap import wrap

from google.protobuf.message import Message

from rapsheet.domain.chase.cards import read_card
from rapsheet.domain.chase.locales import plural, text
from rapsheet.domain.chase.names import (
    BUILDING_NAMES,
    COLOUR_NAMES,
    name_card,
    name_routes,
    name_space,
)
from rapsheet.domain.language import Say, composed
from rapsheet.domain.phrases import joined
from rapsheet.games.chase.v1 import chase_pb2 as pb

WIDTH, HEIGHT = 96, 29
LEGEND = (
    text(
        "[0] car   EDE Ede   ede his scene while he is in the pub   ### barrier   > < ^ v one way"
    ),
    text("HQ headquarters   Pa Paule   ? news   ! roadworks   S start   o plain"),
    text("Scenes, as in rB: red blue green yellow white, and Bank Factory Museum Church Villa"),
)
_MARKS = {
    pb.SPACE_KIND_HEADQUARTERS: text("HQ"),
    pb.SPACE_KIND_PAULE: "Pa",
    pb.SPACE_KIND_START: "S",
    pb.SPACE_KIND_NEWS: "?",
    pb.SPACE_KIND_ROADWORKS: "!",
}
_COLOUR_LETTERS, _BUILDING_LETTERS = text("r b g y w"), text("B F M C V")

Cell = tuple[int, int]


def draw(content: pb.Content, view: pb.View, max_rounds: int, moves: Sequence[Message] = ()) -> str:
    def lay_out(say: Say) -> str:
        status = [part for line in _status(view, max_rounds) for part in wrap(say(line), WIDTH)]
        return "\n".join([*_city(content, view, moves, say), *map(say, LEGEND), *status])

    return composed(lay_out)


def _city(content: pb.Content, view: pb.View, moves: Sequence[Message], say: Say) -> list[str]:
    columns = _fit([space.x for space in content.spaces], WIDTH - 3, 4)
    rows = _fit([space.y for space in content.spaces], HEIGHT, 2)
    cells = {space.id: (columns[space.x] + 1, rows[space.y]) for space in content.spaces}
    canvas = [[" "] * WIDTH for _ in range(max(rows.values()) + 1)]
    for street in content.streets:
        for here, there in pairwise(street.spaces):
            for (column, row), stroke in _strokes(cells[here], cells[there], street.one_way):
                canvas[row][column] = stroke
    # The pieces come last, so that nothing hides them where a crowded city overlaps.
    marks = [(space.id, _mark(space, say)) for space in content.spaces]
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


def _mark(space: pb.Space, say: Say) -> str:
    if space.kind != pb.SPACE_KIND_SCENE:
        return say(_MARKS.get(space.kind, "o"))
    colours = dict(zip(COLOUR_NAMES, say(_COLOUR_LETTERS).split(), strict=False))
    buildings = dict(zip(BUILDING_NAMES, say(_BUILDING_LETTERS).split(), strict=False))
    return colours.get(space.colour, "?") + buildings.get(space.building, "?")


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
    yield joined(" ", _turn_status(view, max_rounds))
    yield _ede_status(view)
    for seat, player in enumerate(view.players):
        if player.space:
            yield text(
                "[{seat}] Seat {seat} is at {space}, and holds {cards}.",
                seat=seat,
                space=name_space(player.space),
                cards=_hand(player),
            )
        else:
            yield text("[{seat}] Seat {seat} has left the city.", seat=seat)


def _turn_status(view: pb.View, max_rounds: int) -> Iterator[str]:
    if view.round:
        yield text("Round {round} of {rounds}.", round=view.round, rounds=max_rounds)
        yield text("Turn: Seat {seat}.", seat=view.turn)
    if view.routes:
        yield text("Blocked: {routes}.", routes=name_routes(view.routes))
    if view.roll:
        yield text("Roll: {roll}.", roll=view.roll)
    yield text("Barriers in the depot: {barriers}.", barriers=view.barriers_in_depot)


def _hand(player: pb.Player) -> str:
    hand = Counter(name_card(read_card(card)) for card in player.cards)
    cards = [name if n == 1 else joined(" x ", [n, name]) for name, n in hand.items()]
    return joined(", ", cards) or plural("{count} card", "{count} cards", player.card_count)


def _ede_status(view: pb.View) -> str:
    if not view.scene:
        return text(
            "Ede is hiding. Building: {building}. Van: {colour}.",
            building=BUILDING_NAMES.get(view.building, text("ask at headquarters")),
            colour=COLOUR_NAMES.get(view.van, text("ask Paule")),
        )
    scene = name_space(view.scene)
    if view.HasField("arrested_by"):
        return text("Seat {seat} has caught Ede at {scene}.", seat=view.arrested_by, scene=scene)
    if view.HasField("pub_owner"):
        return text(
            "Ede is in the pub, and returns to {scene} before the turn of seat {seat}.",
            scene=scene,
            seat=view.pub_owner,
        )
    return plural(
        "Ede is at {scene}, with {count} change of scene left.",
        "Ede is at {scene}, with {count} changes of scene left.",
        view.changes_left,
        scene=scene,
    )
