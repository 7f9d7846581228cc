"""News cards, as values that can be sorted, counted and compared."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, TypeVar

from rapsheet.games.chase.v1 import chase_pb2 as pb

Item = TypeVar("Item")

DRIVING_KINDS = frozenset({pb.CARD_KIND_FINGERPRINT, pb.CARD_KIND_BLUE_LIGHT})
KEPT_KINDS = DRIVING_KINDS | {pb.CARD_KIND_REINFORCEMENT, pb.CARD_KIND_PUB}


class Card(NamedTuple):
    """A news card. Its kind is unspecified if it was kept and the log's reader may not see it."""

    kind: pb.CardKind.ValueType
    steps: int = 0
    target: str = ""


Cards = tuple[Card, ...]

REINFORCEMENT = Card(pb.CARD_KIND_REINFORCEMENT)
PUB = Card(pb.CARD_KIND_PUB)


def read_card(message: pb.Card | pb.News) -> Card:
    return Card(message.kind, message.steps, message.target)


def played_card(message: pb.Drive | pb.BackOut | pb.CarDriven | pb.CarBackedOut) -> Card | None:
    return read_card(message.card) if message.HasField("card") else None


@lru_cache(maxsize=1024)
def card_message(card: Card | None) -> pb.Card | None:
    return card and pb.Card(kind=card.kind, steps=card.steps, target=card.target)


def copies(news: pb.News) -> int:
    return news.count if news.HasField("count") else 1


def news_pile(mix: Iterable[pb.News]) -> Cards:
    return tuple(sorted(read_card(news) for news in mix for _ in range(copies(news))))


def without(cards: tuple[Item, ...], card: Item) -> tuple[Item, ...]:
    """Removes one card. In a redacted log the card may be unknown; then any one is removed."""
    index = cards.index(card) if card in cards else 0
    return cards[:index] + cards[index + 1 :]
