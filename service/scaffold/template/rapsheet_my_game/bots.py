"""A bot picks one of the legal moves. It knows only what a person in its seat would."""

from random import Random

from google.protobuf.message import Message
from rapsheet.domain.rules import Position

from . import game_pb2 as pb


def thrifty(position: Position[pb.View], random: Random) -> Message:
    """Leads any card. Answers with the lowest card that takes the trick, or else its lowest."""
    own, other = position.view.hands[position.seat], position.view.hands[1 - position.seat]
    if len(own.cards) == len(other.cards):
        return random.choice(position.moves)
    higher = [card for card in own.cards if card > other.played]
    return pb.PlayCard(card=min(higher or own.cards))
