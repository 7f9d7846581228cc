"""Whose turn a commit begins: what notices and webhooks announce."""

from rapsheet.projections.model import players_on_turn
from rapsheet.storage.v1.storage_pb2 import FeedPointer


def new_turns(pointer: FeedPointer) -> list[str]:
    """The players. Several decisions in a row are one turn, and a bot's is none."""
    game = pointer.summary
    earlier = pointer.still_waited_for if game.simultaneous else [pointer.previous_turn]
    return [player for player in players_on_turn(game) if player not in earlier]
