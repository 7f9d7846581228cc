"""Draws a Chase city as SVG: the built-in one, or the content file given.

python scripts/draw_city.py [FILE] > docs/images/city.svg
"""

from collections.abc import Iterator
from itertools import pairwise
from math import atan2, degrees, dist
from pathlib import Path
from statistics import median
from typing import Annotated

import typer

from rapsheet.client.cli.arguments import load_content
from rapsheet.domain.catalog import GameType
from rapsheet.domain.chase import Chase
from rapsheet.domain.chase.names import BUILDING_NAMES, COLOUR_NAMES
from rapsheet.games.chase.v1 import chase_pb2 as pb
from rapsheet.support.terminal import fail

STEP = 44  # pixels between neighbours
INK, PAPER, ROAD, LAND = "#26292e", "#fbfaf5", "#6b7079", "#dde6cf"
PAINT = {
    pb.COLOUR_RED: "#e5675c",
    pb.COLOUR_BLUE: "#74a9ea",
    pb.COLOUR_GREEN: "#66bb74",
    pb.COLOUR_YELLOW: "#f3d250",
    pb.COLOUR_WHITE: "#ffffff",
}
# Fill, sign, the sign's colour, and the name in the legend.
MARKS = {
    pb.SPACE_KIND_HEADQUARTERS: ("#1f4fa8", "HQ", PAPER, "headquarters"),
    pb.SPACE_KIND_PAULE: ("#7d4e26", "P", PAPER, "Paule"),
    pb.SPACE_KIND_NEWS: ("#cdb4f0", "?", INK, "news"),
    pb.SPACE_KIND_ROADWORKS: ("#f59a3c", "!", INK, "roadworks"),
    pb.SPACE_KIND_START: (INK, "S", PAPER, "start"),
}
OUTLINES = {
    pb.BUILDING_BANK: "M-16 8v-3h3v-13h-3l16-9 16 9h-3v13h3v3zM-5-7v11M5-7v11",
    pb.BUILDING_FACTORY: "M-16 8v-11l8-6v6l8-6v6h7v-14h6v14h3v11z",
    pb.BUILDING_MUSEUM: "M-17 8v-13h7a10 11 0 0 1 20 0h7v13zM-10-5h20",
    pb.BUILDING_CHURCH: "M-14 8v-15l6-11 6 11v3h12l5 5v7z",
    pb.BUILDING_VILLA: "M-11 8v-12h-4l15-11 15 11h-4v12zM-3 8v-7h6v7",
}
SIDES = {pb.SIDE_EAST: (1, 0), pb.SIDE_SOUTH: (0, 1), pb.SIDE_WEST: (-1, 0)}

Point = tuple[float, float]


def draw(city: pb.Content) -> Iterator[str]:
    at = points(city)
    width, height = (round(max(axis) + 1.5 * STEP) for axis in zip(*at.values(), strict=True))
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        'font-family="sans-serif" text-anchor="middle" stroke-linejoin="round">'
    )
    yield f'<rect width="{width}" height="{height}" rx="12" fill="{LAND}"/>'
    lines = [" ".join("{:g},{:g}".format(*at[s]) for s in each.spaces) for each in city.streets]
    for colour, breadth in ((PAPER, 34), (ROAD, 28)):
        yield f'<g fill="none" stroke="{colour}" stroke-width="{breadth}" stroke-linecap="round">'
        yield from (f'<polyline points="{line}"/>' for line in lines)
        yield "</g>"
    for street in city.streets:
        if street.one_way:
            yield from (arrow(at[here], at[there]) for here, there in pairwise(street.spaces))
    yield from (placed(at[space.id], figure(space)) for space in city.spaces)
    for index, (fill, sign, ink, name) in enumerate(MARKS.values()):
        label = f'<text x="20" y="5" font-size="14" text-anchor="start">{name}</text>'
        yield placed((width / 2 + (index - 2.3) * 140, height - 22), disc(fill, sign, ink) + label)
    yield "</svg>"


def points(city: pb.Content) -> dict[str, Point]:
    at = {space.id: (space.x, space.y) for space in city.spaces}
    unit = median(dist(at[a], at[b]) for each in city.streets for a, b in pairwise(each.spaces))
    return {id: ((x / unit + 1) * STEP, (y / unit + 1) * STEP) for id, (x, y) in at.items()}


def figure(space: pb.Space) -> str:
    if space.kind in MARKS:
        return disc(*MARKS[space.kind][:3])
    if space.kind != pb.SPACE_KIND_SCENE:
        return '<circle r="6" fill="#c3c7cd"/>'
    paint, (across, down) = PAINT[space.colour], SIDES.get(space.side, (0, -1))
    name = BUILDING_NAMES[space.building]
    building = (
        f"<title>{COLOUR_NAMES[space.colour]} {name}</title>"
        f'<path d="{OUTLINES[space.building]}" fill="{paint}" stroke="{INK}" stroke-width="1.4"/>'
        f'<text y="20" font-size="11">{name}</text>'
    )
    return disc(paint, name[0].upper(), INK) + placed((across * 40, down * 40), building)


def disc(fill: str, sign: str, ink: str) -> str:
    return (
        f'<circle r="13" fill="{fill}" stroke="{INK}"/>'
        f'<text y="4.5" font-size="13" font-weight="bold" fill="{ink}">{sign}</text>'
    )


def arrow(here: Point, there: Point) -> str:
    angle = degrees(atan2(there[1] - here[1], there[0] - here[0]))
    head = f'<path d="M-5-7l11 7-11 7z" fill="{PAPER}" transform="rotate({angle:g})"/>'
    return placed(((here[0] + there[0]) / 2, (here[1] + there[1]) / 2), head)


def placed(point: Point, shapes: str) -> str:
    return f'<g transform="translate({point[0]:g} {point[1]:g})">{shapes}</g>'


def main(file: Annotated[Path | None, typer.Argument()] = None) -> None:
    city = (load_content(file)[1] if file else GameType(Chase()).default_content).message
    if not isinstance(city, pb.Content):
        fail(f"{file} is not content for Chase.")
    print(*draw(city), sep="\n")


if __name__ == "__main__":
    typer.run(main)
