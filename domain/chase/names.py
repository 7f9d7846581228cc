"""The names of spaces, cards and escape routes."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rapsheet.domain.chase.cards import Card
from rapsheet.domain.chase.locales import plural, text
from rapsheet.domain.language import mark
from rapsheet.domain.phrases import listing
from rapsheet.games.chase.v1 import chase_pb2 as pb

BUILDING_NAMES = {
    pb.BUILDING_BANK: text("bank"),
    pb.BUILDING_FACTORY: text("factory"),
    pb.BUILDING_MUSEUM: text("museum"),
    pb.BUILDING_CHURCH: text("church"),
    pb.BUILDING_VILLA: text("villa"),
}
COLOUR_NAMES = {
    pb.COLOUR_RED: text("red"),
    pb.COLOUR_BLUE: text("blue"),
    pb.COLOUR_GREEN: text("green"),
    pb.COLOUR_YELLOW: text("yellow"),
    pb.COLOUR_WHITE: text("white"),
}
KIND_NAMES = {
    pb.CARD_KIND_BUILDING_CHANGE: text("building change"),
    pb.CARD_KIND_VAN_CHANGE: text("van change"),
    pb.CARD_KIND_DRIVING_ORDER: text("driving order"),
    pb.CARD_KIND_BACK_TO_START: text("driving order to the start"),
    pb.CARD_KIND_PLACE_BARRIER: text("roadworks card to place a barrier"),
    pb.CARD_KIND_MOVE_BARRIER: text("roadworks card to move a barrier"),
    pb.CARD_KIND_REMOVE_BARRIER: text("roadworks card to remove a barrier"),
    pb.CARD_KIND_FINGERPRINT: text("fingerprint"),
    pb.CARD_KIND_BLUE_LIGHT: text("blue light"),
    pb.CARD_KIND_REINFORCEMENT: text("reinforcement"),
    pb.CARD_KIND_PUB: text("pub card"),
}
# One template for each building, since in other languages its gender decides the words around it.
_SCENES = {
    scene.removeprefix("the "): scene
    for colour in COLOUR_NAMES.values()
    for scene in (
        text("the {colour} bank", colour=colour),
        text("the {colour} factory", colour=colour),
        text("the {colour} museum", colour=colour),
        text("the {colour} church", colour=colour),
        text("the {colour} villa", colour=colour),
    )
}
_STANDARD_PLACES = {
    mark("Headquarters West"),
    mark("Headquarters East"),
    mark("Paule North"),
    mark("Paule South"),
    mark("Start {number}"),
    mark("Baker Row {number}"),
    mark("Canal Street {number}"),
    mark("Castle Street {number}"),
    mark("Garden Lane {number}"),
    mark("Harbour Pier {number}"),
    mark("High Street {number}"),
    mark("Market Street {number}"),
    mark("Mill Lane {number}"),
    mark("North Road {number}"),
    mark("Orchard Close {number}"),
    mark("Park Lane {number}"),
    mark("Quarry Track {number}"),
    mark("School Row {number}"),
    mark("South Road {number}"),
    mark("Station Avenue {number}"),
    mark("Tanner Row {number}"),
    mark("Theatre Row {number}"),
    mark("Weaver Row {number}"),
}


@lru_cache(maxsize=2048)
def name_space(space: str) -> str:
    """`red-bank` is "the red bank", and `high-street-7` is "High Street 7"."""
    words = re.sub("[-_]", " ", space).lower()
    if words in _SCENES:
        return _SCENES[words]
    name = words.title()
    street, _, number = name.rpartition(" ")
    template = f"{street} {{number}}" if number.isdigit() else name
    if template in _STANDARD_PLACES:
        return text(template, number=number)
    return text("{space}", space=name)  # a space in an operator's own city has no translation


@lru_cache(maxsize=2048)
def name_card(card: Card) -> str:
    name = KIND_NAMES.get(card.kind) or text("card")
    if card.target:
        return text("{card} to {space}", card=name, space=name_space(card.target))
    return text("{card} +{steps}", card=name, steps=card.steps) if card.steps else name


def with_card(card: Card | None) -> str:
    return text(" with a {card}", card=name_card(card)) if card else ""


def name_routes(routes: Sequence[int]) -> str:
    numbers = listing(routes)
    return plural("escape route {numbers}", "escape routes {numbers}", len(routes), numbers=numbers)
