"""A sentence for each event and result."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from google.protobuf.message import Message

from rapsheet.domain.chase.cards import Card, played_card, read_card
from rapsheet.domain.chase.locales import plural, text
from rapsheet.domain.chase.names import (
    BUILDING_NAMES,
    COLOUR_NAMES,
    name_card,
    name_routes,
    name_space,
    with_card,
)
from rapsheet.domain.language import mark, values_in
from rapsheet.games.chase.v1 import chase_pb2 as pb

# These two are hashed: never reword them, nor the names of spaces.
ARRESTED = mark("Seat {seat} arrests Ede at {scene}, and wins.")
ESCAPED = text("Ede has escaped, and nobody wins.")


def describe(event: Any) -> str:
    return _SENTENCES[type(event)](event)


def describe_result(stored: str) -> str:
    if values := values_in(ARRESTED, stored):
        scene = name_space(values["scene"].removeprefix("the "))
        return text(ARRESTED, seat=values["seat"], scene=scene)
    return ESCAPED if stored == ESCAPED else stored


def _rolled(event: pb.DieRolled) -> str:
    seat, roll = event.seat, event.rolled[0]
    if event.purpose == pb.PURPOSE_OPENING:
        return text("Seat {seat} rolls a {roll} to see who begins.", seat=seat, roll=roll)
    if event.purpose == pb.PURPOSE_DRIVE_AWAY:
        return text("Seat {seat} rolls a {roll} to drive away.", seat=seat, roll=roll)
    return text("Seat {seat} rolls a {roll}.", seat=seat, roll=roll)


@lru_cache(maxsize=4096)
def _drove(seat: int, destination: str, card: Card | None) -> str:
    """The sentence for a drive. It is cached by destination, since whole routes seldom recur."""
    space, played = name_space(destination), with_card(card)
    return text("Seat {seat} drives to {space}{card}.", seat=seat, space=space, card=played)


def _backed_out(event: pb.CarBackedOut) -> str:
    seat, space, card = event.seat, name_space(event.route[-1]), with_card(played_card(event))
    return text("Seat {seat} backs out to {space}{card}.", seat=seat, space=space, card=card)


def _drew(event: pb.NewsDrawn) -> str:
    card = name_card(read_card(event.card)) if event.card.kind else text("news card")
    if event.kept:
        return text("Seat {seat} draws a {card}, and keeps it.", seat=event.seat, card=card)
    return text("Seat {seat} draws a {card}.", seat=event.seat, card=card)


def _tried_arrest(event: pb.ArrestRolled) -> str:
    seat, roll = event.seat, event.rolled[0]
    if event.caught:
        return text("Seat {seat} rolls a {roll} and catches Ede.", seat=seat, roll=roll)
    return text("Seat {seat} rolls a {roll} and misses Ede.", seat=seat, roll=roll)


def _changed_scene(event: pb.SceneChanged) -> str:
    if event.changes_left:
        return text("Ede changes scene to {scene}.", scene=name_space(event.scene))
    return text("Ede changes scene to {scene}, his last.", scene=name_space(event.scene))


_SENTENCES: dict[type[Message], Callable[[Any], str]] = {
    pb.DieRolled: _rolled,
    pb.StarterChosen: lambda e: text("Seat {seat} begins.", seat=e.seat),
    pb.CarDriven: lambda e: _drove(e.seat, e.route[-1], played_card(e)),
    pb.CarTrapped: lambda e: text(
        "Seat {seat} faces a barrier in a one-way street, and must back out.", seat=e.seat
    ),
    pb.CarBackedOut: _backed_out,
    pb.CarStayed: lambda e: text("Seat {seat} is blocked, and stays.", seat=e.seat),
    pb.CarDispatched: lambda e: text(
        "Seat {seat} follows the order to {space}.", seat=e.seat, space=name_space(e.destination)
    ),
    pb.CarWithdrawn: lambda e: plural(
        "Seat {seat} leaves the city and discards {count} card.",
        "Seat {seat} leaves the city and discards {count} cards.",
        e.cards_discarded,
        seat=e.seat,
    ),
    pb.BuildingTurnedUp: lambda e: text(
        "Seat {seat} learns that Ede has picked a {building}.",
        seat=e.seat,
        building=BUILDING_NAMES[e.building],
    ),
    pb.VanTurnedUp: lambda e: text(
        "Seat {seat} learns that Ede drives a {colour} van.",
        seat=e.seat,
        colour=COLOUR_NAMES[e.van],
    ),
    pb.NewsDrawn: _drew,
    pb.BarrierPlaced: lambda e: text(
        "Seat {seat} places a barrier on {space}.", seat=e.seat, space=name_space(e.space)
    ),
    pb.BarrierRemoved: lambda e: text(
        "Seat {seat} removes the barrier from {space}.", seat=e.seat, space=name_space(e.space)
    ),
    pb.BarrierDeclined: lambda e: text("Seat {seat} places no barrier.", seat=e.seat),
    pb.EdeCornered: lambda e: text(
        "Seat {seat} corners Ede at {scene}.", seat=e.seat, scene=name_space(e.scene)
    ),
    pb.ArrestAnnounced: lambda e: text(
        "Seat {seat} announces an arrest, and blocks {routes}.",
        seat=e.seat,
        routes=name_routes(e.routes),
    ),
    pb.PubPlayed: lambda e: text(
        "Seat {seat} plays a pub card: Ede slips off to the pub.", seat=e.seat
    ),
    pb.PubDeclined: lambda e: text("Seat {seat} plays no pub card.", seat=e.seat),
    pb.ArrestRolled: _tried_arrest,
    pb.EdeAppeared: lambda e: text("Ede appears at {scene}.", scene=name_space(e.scene)),
    pb.SceneChanged: _changed_scene,
    pb.NewsLapsed: lambda e: text("The {card} lapses.", card=name_card(read_card(e.card))),
    pb.NewsRefilled: lambda e: plural(
        "The news pile is refilled with {count} discard.",
        "The news pile is refilled with {count} discards.",
        e.cards,
    ),
    pb.EdeReturned: lambda e: text(
        "Ede returns from the pub to {scene}.", scene=name_space(e.scene)
    ),
    pb.EdeEscaped: lambda e: plural(
        "After {count} round, Ede gets away for good.",
        "After {count} rounds, Ede gets away for good.",
        e.rounds,
    ),
}
