"""What a finished game adds to the statistics."""

from collections.abc import Iterator, Sequence

from google.protobuf.message import Message

from rapsheet.domain.chase.cards import PUB, REINFORCEMENT, Card, read_card
from rapsheet.domain.chase.names import name_card
from rapsheet.domain.rules import Tally
from rapsheet.games.chase.v1 import chase_pb2 as pb


def tally(events: Sequence[Message]) -> Iterator[Tally]:
    """Counts scenes, arrests and cards. `attempts` are rolls, to compare with the odds."""
    scene = routes = ""
    for event in events:
        match event:
            case pb.EdeAppeared() | pb.SceneChanged():
                scene = event.scene
                yield Tally("scenes", scene, "appearances")
            case pb.ArrestAnnounced():
                routes = str(len(event.routes))
                if reinforcements := len(event.routes) - 1:
                    yield _card(REINFORCEMENT, "played", reinforcements)
            case pb.PubPlayed():
                yield Tally("arrests_by_routes", routes, "foiled")
                yield _card(PUB, "played")
            case pb.ArrestRolled():
                for column in ("attempts", "successes") if event.caught else ("attempts",):
                    yield Tally("arrests_by_routes", routes, column)
                    yield Tally("scenes", scene, column)
            case pb.NewsDrawn():
                yield _card(read_card(event.card), "drawn")
            case pb.NewsLapsed():
                yield _card(read_card(event.card), "lapsed")
            case pb.CarDriven() | pb.CarBackedOut() if event.HasField("card"):
                yield _card(read_card(event.card), "played")


def _card(card: Card, column: str, amount: int = 1) -> Tally:
    return Tally("cards", name_card(card._replace(target="")), column, amount)
