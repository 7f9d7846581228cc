"""English names for spaces and cards, and a sentence for each event."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from google.protobuf.message import Message

from rapsheet.domain.chase.cards import Card, played_card, read_card
from rapsheet.games.chase.v1 import chase_pb2 as pb

BUILDING_NAMES = {n: name.removeprefix("BUILDING_").lower() for name, n in pb.Building.items() if n}
COLOUR_NAMES = {n: name.removeprefix("COLOUR_").lower() for name, n in pb.Colour.items() if n}
KIND_NAMES = {
    pb.CARD_KIND_BUILDING_CHANGE: "building change",
    pb.CARD_KIND_VAN_CHANGE: "van change",
    pb.CARD_KIND_DRIVING_ORDER: "driving order",
    pb.CARD_KIND_BACK_TO_START: "driving order to the start",
    pb.CARD_KIND_PLACE_BARRIER: "roadworks card to place a barrier",
    pb.CARD_KIND_MOVE_BARRIER: "roadworks card to move a barrier",
    pb.CARD_KIND_REMOVE_BARRIER: "roadworks card to remove a barrier",
    pb.CARD_KIND_FINGERPRINT: "fingerprint",
    pb.CARD_KIND_BLUE_LIGHT: "blue light",
    pb.CARD_KIND_REINFORCEMENT: "reinforcement",
    pb.CARD_KIND_PUB: "pub card",
}
_SCENES = {f"{c} {b}" for c in COLOUR_NAMES.values() for b in BUILDING_NAMES.values()}
_PURPOSES = {pb.PURPOSE_OPENING: " to see who begins", pb.PURPOSE_DRIVE_AWAY: " to drive away"}


@lru_cache(maxsize=2048)
def name_space(space: str) -> str:
    """`red-bank` is "the red bank", and `high-street-7` is "High Street 7"."""
    words = re.sub("[-_]", " ", space).lower()
    return f"the {words}" if words in _SCENES else words.title()


def name_card(card: Card) -> str:
    name = KIND_NAMES.get(card.kind, "card")
    if card.target:
        return f"{name} to {name_space(card.target)}"
    return f"{name} +{card.steps}" if card.steps else name


def with_card(card: Card | None) -> str:
    return f" with a {name_card(card)}" if card else ""


def name_routes(routes: Sequence[int]) -> str:
    *first, last = map(str, routes)
    return f"escape routes {', '.join(first)} and {last}" if first else f"escape route {last}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def describe(event: Any) -> str:
    if predicate := _WHAT_THE_SEAT_DOES.get(type(event)):
        return f"Seat {event.seat} {predicate(event)}."
    return _SENTENCES[type(event)](event)


def _goes(event: pb.CarDriven | pb.CarBackedOut) -> str:
    return f"to {name_space(event.route[-1])}{with_card(played_card(event))}"


def _draws(event: pb.NewsDrawn) -> str:
    card = name_card(read_card(event.card)) if event.card.kind else "news card"
    return f"draws a {card}{', and keeps it' if event.kept else ''}"


_Phrases = dict[type[Message], Callable[[Any], str]]

_WHAT_THE_SEAT_DOES: _Phrases = {
    pb.DieRolled: lambda e: f"rolls a {e.rolled[0]}{_PURPOSES.get(e.purpose, '')}",
    pb.StarterChosen: lambda e: "begins",
    pb.CarDriven: lambda e: f"drives {_goes(e)}",
    pb.CarTrapped: lambda e: "faces a barrier in a one-way street, and must back out",
    pb.CarBackedOut: lambda e: f"backs out {_goes(e)}",
    pb.CarStayed: lambda e: "is blocked, and stays",
    pb.CarDispatched: lambda e: f"follows the order to {name_space(e.destination)}",
    pb.CarWithdrawn: lambda e: f"leaves the city and discards {counted(e.cards_discarded, 'card')}",
    pb.BuildingTurnedUp: lambda e: f"learns that Ede has picked a {BUILDING_NAMES[e.building]}",
    pb.VanTurnedUp: lambda e: f"learns that Ede drives a {COLOUR_NAMES[e.van]} van",
    pb.NewsDrawn: _draws,
    pb.BarrierPlaced: lambda e: f"places a barrier on {name_space(e.space)}",
    pb.BarrierRemoved: lambda e: f"removes the barrier from {name_space(e.space)}",
    pb.BarrierDeclined: lambda e: "places no barrier",
    pb.EdeCornered: lambda e: f"corners Ede at {name_space(e.scene)}",
    pb.ArrestAnnounced: lambda e: f"announces an arrest, and blocks {name_routes(e.routes)}",
    pb.PubPlayed: lambda e: "plays a pub card: Ede slips off to the pub",
    pb.PubDeclined: lambda e: "plays no pub card",
    pb.ArrestRolled: lambda e: (
        f"rolls a {e.rolled[0]} and {'catches' if e.caught else 'misses'} Ede"
    ),
}
_SENTENCES: _Phrases = {
    pb.EdeAppeared: lambda e: f"Ede appears at {name_space(e.scene)}.",
    pb.SceneChanged: lambda e: (
        f"Ede changes scene to {name_space(e.scene)}{'' if e.changes_left else ', his last'}."
    ),
    pb.NewsLapsed: lambda e: f"The {name_card(read_card(e.card))} lapses.",
    pb.NewsRefilled: lambda e: f"The news pile is refilled with {counted(e.cards, 'discard')}.",
    pb.EdeReturned: lambda e: f"Ede returns from the pub to {name_space(e.scene)}.",
    pb.EdeEscaped: lambda e: f"After {counted(e.rounds, 'round')}, Ede gets away for good.",
}
